"""The figures of the Progress view, against cases worked by hand."""

import pytest
from reviewing import judged, post, review
from scipy.stats import binomtest

from bilex.project.corpora import list_corpora
from bilex.project.runs import latest_run
from bilex.review.progress import agreement, pace, precision, progress
from bilex.review.standing import Standing
from bilex.text.tokens import WordClass


def measured(folder, measure, *arguments):
    with folder.reading() as database:
        return measure(database, *arguments)


def test_precision_counts_first_candidates_of_the_sample_alone(folder):
    review(folder, "집", ["casa"])
    assert measured(folder, precision) is None
    for number in range(11):
        word, verdict = f"말{number}", "rejected" if number < 3 else "accepted"
        first = judged(word, **{verdict: ["uno"]}, rank=1, score=number / 10)
        verdicts = first + judged(word, ["dos"], rank=2)
        token = post(folder, "review", word, verdicts=verdicts, sample=True)
    post(folder, "undo", undoes=token)
    interval = binomtest(7, 10).proportion_ci(method="wilson")
    assert measured(folder, precision) == pytest.approx((7, 10, *interval), abs=1e-4)
    assert measured(folder, precision, 0.2)[:2] == (7, 8)


def test_agreement_is_that_before_settling(folder):
    review(folder, "말", list("abcdef"), list("ghij"))
    assert measured(folder, agreement) is None
    review(folder, "말", list("abcdeg"), list("fhij"), by="second")
    post(folder, "settle", "말", "third", verdicts=judged("말", ["f", "g"]))
    by_chance = 0.6**2 + 0.4**2
    assert measured(folder, agreement) == pytest.approx((10, 0.8, (0.8 - by_chance) / 0.48))


def test_pace_leaves_out_breaks_and_other_reviewers(folder):
    minutes = [0, 1, 2, 3, 40, 41, 42]
    with folder.writing() as database:
        database.executemany(
            "INSERT INTO actions (kind, reviewer, made_at, summary) VALUES ('review', ?, ?, '')",
            [
                (reviewer, f"2020-01-01T10:{minute:02}:{second}+00:00")
                for minute in minutes
                for reviewer, second in (("first", "00"), ("second", "30"))
            ],
        )
    assert measured(folder, pace, "first") == 60
    assert measured(folder, pace, "third") is None


def test_coverage_is_the_share_of_running_words_with_an_entry(demo):
    review(demo, "물", ["agua"])
    review(demo, "집", ["casa", "hogar"])
    review(demo, "학교", rejected=["perro"])
    sides = [corpus.side("ko") for corpus in list_corpora(demo) if "ko" in corpus.languages]
    lemmas = [
        token.lemma
        for side in sides
        for number in range(len(side.lengths))
        for token in side.tokens(number)
        if token.word_class != WordClass.NO_WORD
    ]
    with demo.reading() as database:
        done = progress(demo, latest_run(demo), Standing(database, "source"), "first")
    assert done.entries == 2
    assert done.coverage == pytest.approx((lemmas.count("물") + lemmas.count("집")) / len(lemmas))
