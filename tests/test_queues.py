"""Queues, cards, the bulk table and feedback, on the demo project."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import numpy as np
import pytest
from job_work import ended
from live import eventually
from reviewing import in_bulk, judged, post, review

from bilex import Project
from bilex.progress import silent
from bilex.project.decisions import entries, undo
from bilex.project.extraction import extract
from bilex.project.feedback import feedback
from bilex.project.history import recent_actions
from bilex.project.runs import latest_run, list_runs
from bilex.project.settings import Settings
from bilex.review import bulk, claims
from bilex.review.changes import apply_decisions
from bilex.review.desk import Desk
from bilex.review.queues import Choice


def deal(folder, by="first", **choice):
    """Deal as to a new tab, after choosing a queue if one is given."""
    return Desk(folder, by).deal(None, None, asdict(Choice(**choice)) if choice else None)


def hand(folder, by="first", **choice):
    return deal(folder, by, **choice)["hand"]


def card(folder, word):
    return deal(folder, queue="list", words=word)["cards"][0]


def offered(card):
    return [candidate["word"] for candidate in card["candidates"]]


def first_score(card):
    return card["candidates"][0]["score"]


@pytest.mark.parametrize(
    ("queue", "measure"), [("frequent", lambda card: card["count"]), ("surest", first_score)]
)
def test_a_queue_is_in_its_order(demo, queue, measure):
    values = list(map(measure, deal(demo, queue=queue)["cards"]))
    assert values == sorted(values, reverse=True)
    assert values[0] > values[-1]


def test_the_useful_queue_prefers_doubt_to_certainty(demo):
    def doubt(queue):
        return sum(abs(first_score(card) - 0.5) for card in deal(demo, queue=queue)["cards"])

    assert doubt("useful") < min(doubt("surest"), doubt("frequent"))


def test_a_word_helps_those_whose_synonym_it_is(built_demo):
    run = Project(built_demo.path).run()
    amounts = np.array([2.0 * (word == "학교") for word in run.headwords.words])
    helped = dict(zip(run.headwords.words, run.likeness_to(amounts), strict=True))
    expected = {word: 2 * x**2 for word, x in run.synonyms("학교") if word != "학교"}
    assert {word: x for word, x in helped.items() if x} == pytest.approx(expected)


def test_the_sample_is_steady_and_ignores_frequency_and_confidence(demo):
    sample = deal(demo, queue="sample")
    assert hand(demo, queue="sample", least_score=0.9) == sample["hand"]
    assert len(set(sample["hand"]) & set(hand(demo, queue="frequent"))) < 30


def test_filters_and_the_queue_of_names(demo):
    verbs = deal(demo, classes=[2], least_count=3, most_count=9, most_score=0.8)["cards"]
    assert {card["wordClass"] for card in verbs} == {"verb"}
    assert all(3 <= card["count"] <= 9 and first_score(card) <= 0.8 for card in verbs)
    assert {card["wordClass"] for card in deal(demo, queue="names")["cards"]} == {"name"}
    assert "name" not in {card["wordClass"] for card in deal(demo, queue="sample")["cards"]}


def test_a_pasted_list_keeps_its_order_and_finds_lemmas(demo):
    review(demo, "물", ["agua"])
    pasted = "\ufeff학교에\r\n\r\n 먹었다 ,물\t쀍쀍;학교"
    assert hand(demo, queue="list", words=pasted) == ["학교", "먹다", "쀍쀍"]


def test_the_place_survives_a_new_tab_and_a_skipped_word_comes_last(demo):
    words = hand(demo)
    post(demo, "skip", words[0])
    review(demo, words[1], rejected=["nada"])
    post(demo, "flag", words[2], note="a particle?")
    assert hand(demo)[:50] == words[3:53]
    assert feedback(demo).rejected == [(words[1], "nada")]
    assert hand(demo, queue="list", words="\n".join(words[:4])) == [words[3], words[0]]
    (flagged,) = deal(demo, queue="flagged")["cards"]
    assert (flagged["word"], flagged["flag"]["note"]) == (words[2], "a particle?")
    review(demo, words[2], ["algo"])
    assert hand(demo) == []


def test_reviewers_get_different_words_until_a_claim_lapses(demo, monkeypatch):
    first = hand(demo)
    assert set(first).isdisjoint(hand(demo, "second"))
    monkeypatch.setattr(claims, "LAPSE_SECONDS", -1)
    assert hand(demo, "third") == first


def test_a_second_opinion_is_blind_and_never_ones_own(demo):
    review(demo, "은행", ["orilla"], ["banco"])
    assert hand(demo, queue="second") == []
    (blind,) = deal(demo, "second", queue="second")["cards"]
    assert blind["candidates"][:2] == [{"word": w, "judged": True} for w in ("banco", "orilla")]


def test_cards_respect_rejections_and_mended_candidates_before_any_new_run(demo):
    wrong, no_word, rejected, fourth = offered(card(demo, "은행"))[:4]
    post(demo, "merge", wrong, side="target", into="mended")
    post(demo, "no-word", no_word, side="target")
    post(demo, "edit", "은행", verdicts=judged("은행", rejected=[rejected]))
    assert offered(card(demo, "은행"))[:2] == ["mended", fourth]


def test_a_new_run_respects_the_decisions_keeps_the_place_and_says_what_changed(demo):
    before = extract(demo, Settings(method="pivot"))
    words = hand(demo, method="pivot")
    common = before.candidates(words[5])[0].target
    review(demo, words[0], rejected=[found.target for found in before.candidates(words[0], 3)])
    post(demo, "merge", words[1], into=words[3])
    post(demo, "no-word", words[2])
    post(demo, "no-word", common, side="target")
    said = apply_decisions(demo, silent, before.info.id)
    after = latest_run(demo)
    assert after.candidates(words[1]) == after.candidates(words[2]) == []
    assert common not in set(after.table().target)
    assert "have a new first candidate" in said
    assert f": {common} → " in said
    dealt = Desk(demo, "first").deal(words[3:], before.info.id)
    assert dealt["hand"][:20] == [card["word"] for card in dealt["cards"][:20]] == words[3:23]


def test_a_reverse_run_is_reviewed_from_the_other_side(demo):
    run = extract(demo, Settings(method="pivot", reverse=True))
    bulk.decide(
        demo,
        run,
        bulk.undecided(demo, run, Choice()).query("headword == 'agua'"),
        "accepted",
        "first",
    )
    assert feedback(demo).accepted == [("물", "agua")]
    assert hand(demo, queue="list", words="agua, casas", reverse=True) == ["casa"]


def test_bulk_work_spares_judged_pairs_is_marked_and_is_one_undo(demo):
    run = latest_run(demo)
    rows = bulk.undecided(demo, run, Choice()).head(30)
    pairs = list(zip(rows.headword, rows.candidate, strict=True))
    assert pairs == [(card["word"], offered(card)[0]) for card in deal(demo)["cards"][:30]]
    review(demo, pairs[0][0], rejected=[pairs[0][1]], by="second")
    bulk.decide(demo, run, rows, "accepted", "first")
    assert in_bulk(demo) == set(pairs[1:])
    assert set(rows.headword).isdisjoint(bulk.undecided(demo, run, Choice(), top=3).headword)
    assert hand(demo, queue="bulk") == list(rows.headword[1:11])
    review(demo, pairs[1][0], [pairs[1][1]])
    assert in_bulk(demo) == set(pairs[2:])
    undo(demo, recent_actions(demo, kind="bulk")[0].id)
    assert feedback(demo).accepted == [pairs[1]]


def test_a_pair_rejected_in_bulk_leaves_the_table_and_its_headword_stays(demo):
    run = latest_run(demo)

    def table():
        return bulk.undecided(demo, run, Choice(), 3, "은행").query("headword == '은행'")

    rows = table()
    bulk.decide(demo, run, rows.head(1), "rejected", "first")
    assert list(table().candidate) == list(rows.candidate[1:]) == offered(card(demo, "은행"))[:2]


def test_eight_reviewers_during_an_extraction_lose_no_verdict_and_share_no_word(demo):
    def work(name):
        desk, pairs, waiting = Desk(demo, name), [], []
        while len(pairs) < 12:
            questions = {"deal": {"held": None, "run_id": None}}
            reply = desk.reply({"id": 0, "outbox": waiting, "questions": questions})
            assert "failure" not in reply
            assert reply["saved"] == {item["token"]: "" for item in waiting}
            pairs += [(item["word"], name) for item in waiting]
            waiting = [
                {"token": name + word, "kind": "review", "word": word, "side": "source"}
                | {"verdicts": judged(word, [name])}
                for word in reply["answers"]["deal"]["hand"][:2]
            ]
            if len(pairs) == 6:  # the second half meets the run as it is being written
                eventually(lambda: len(list_runs(demo)) > runs)
        return pairs

    runs, job = len(list_runs(demo)), Desk(demo, "a").apply()
    with ThreadPoolExecutor(8) as pool:
        given = sorted(pair for pairs in pool.map(work, "abcdefgh") for pair in pairs)
    assert ended(demo, job["id"]).state == "done"
    assert len(entries(demo)) == len(given) == 96
    assert sorted(feedback(demo).accepted) == given
