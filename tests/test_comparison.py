"""The figures behind the Method and Evaluate pages."""

import csv
import io
from pathlib import Path

import pandas as pd
import pytest

from bilex.project.decisions import record_verdicts, undo
from bilex.project.dictionaries import imported_pairs, list_imports, undo_import
from bilex.project.extraction import extract
from bilex.project.run import RunInfo
from bilex.project.settings import Settings
from bilex.review import comparison, papers, walkthrough
from bilex.ui.downloads import as_csv


def headwords(evaluation):
    return {word for band in evaluation.answers.values() for word in band}


def listed(*settings):
    """Make runs, newest first, from settings that come oldest first."""
    return [RunInfo(n, each, "gold", "", 1, 0, Path()) for n, each in enumerate(settings, 1)][::-1]


def test_the_written_out_product_adds_up_to_the_scores_of_the_run(demo):
    run = extract(demo, Settings("iterative", epochs=6, preset="published"))
    assert walkthrough.runs_to_follow(demo)[0] == run.info
    last, words = run.checkpoints[-1], walkthrough.telling_words(run)
    assert (last, len(words)) == (6, 6)
    for word in words:
        stored = [found.score for found in run.candidates(word, 3)]
        part = walkthrough.product(run, word, last, synonyms=2, targets=3)
        whole = walkthrough.product(run, word, last, synonyms=1000, targets=3)
        assert [y for _, y in part.targets] == pytest.approx(stored, rel=1e-4)
        assert whole.rest == pytest.approx([0, 0, 0], abs=1e-6)
        assert min(part.rest) > -1e-6
        path = walkthrough.trajectories(run, word, [part.targets[0][0]])
        assert [epoch for epoch, _, _ in path] == run.checkpoints
        assert path[-1][2] == pytest.approx(stored[0], rel=1e-4)
        assert path[0][2] != pytest.approx(stored[0], rel=1e-4)


def test_a_ranking_obeys_the_verdicts(demo):
    run = extract(demo, Settings("iterative", epochs=0))
    word = walkthrough.telling_words(run)[0]
    first, second, third = (target for target, _ in walkthrough.ranking(run, word, 0, (), ())[:3])
    judged = walkthrough.ranking(run, word, 0, {third.lower()}, {first.lower()})
    assert [target for target, _ in judged[:2]] == [third, second]


def test_scores_agree_with_a_plain_count(demo):
    run = extract(demo, Settings("pivot"))
    answers = {}
    for source, target, band in imported_pairs(demo, "gold"):
        if band == "LOW":
            answers.setdefault(source, set()).add(target.lower())
    counted = [
        sum(
            any(found.target.lower() in right for found in run.candidates(word, k))
            for word, right in answers.items()
        )
        / len(answers)
        for k in range(1, 21)
    ]
    evaluations = comparison.side_by_side(demo, [run.info])
    depths = comparison.by_depth(evaluations).query("band == 'LOW'")
    (row,) = comparison.scores(evaluations).query("band == 'LOW'").to_dict("records")
    assert depths["accuracy"].tolist() == pytest.approx(counted)
    assert (row["headwords"], row["ACC@1"], row["ACC@10"]) == (len(answers), counted[0], counted[9])


def test_an_evaluation_follows_decisions_and_imports(demo):
    run = extract(demo, Settings("pivot")).info
    word, target, _ = imported_pairs(demo, "gold")[0]
    assert word in headwords(comparison.evaluation_of(demo, run))
    record_verdicts(demo, [(word, target, "accepted")], "ana")
    assert word not in headwords(comparison.evaluation_of(demo, run))
    undo_import(demo, next(done.id for done in list_imports(demo) if done.id.startswith("L")))
    assert comparison.evaluation_of(demo, run).measured_on == "convergence"


def test_no_run_is_judged_by_an_answer_that_one_of_them_was_given(demo):
    word, target, _ = imported_pairs(demo, "gold")[0]
    action = record_verdicts(demo, [(word, target, "accepted")], "ana")
    told = extract(demo, Settings("pivot")).info
    undo(demo, action)
    untold = extract(demo, Settings("pivot")).info
    alone = comparison.evaluation_of(demo, untold)
    for each in comparison.side_by_side(demo, [untold, told]):
        assert headwords(each) == headwords(alone) - {word} != headwords(alone)
        assert sum(band.n for band in each.bands.values()) == len(headwords(each))


def test_without_gold_runs_are_compared_on_the_pairs_that_they_set_aside(demo):
    pairs = [(source, target, "accepted") for source, target, _ in imported_pairs(demo, "gold")]
    undo_import(demo, list_imports(demo)[0].id)
    blind = extract(demo, Settings("pivot")).info
    assert comparison.side_by_side(demo, [blind]) == []
    record_verdicts(demo, pairs[:100], "ana")
    early = extract(demo, Settings("pivot"))
    record_verdicts(demo, pairs[100:], "ana")
    late = extract(demo, Settings("pivot"))
    found = comparison.side_by_side(demo, [late.info, early.info, blind])
    shared = {word for word, *_ in early.set_aside} & {word for word, *_ in late.set_aside}
    assert [(each.measured_on, headwords(each)) for each in found] == [("set-aside", shared)] * 2


def test_the_newest_run_of_each_kind_is_compared():
    runs = listed(
        Settings(epochs=2), Settings("pivot"), Settings(), Settings("pivot", "chi-square")
    )
    assert [run.id for run in comparison.newest_of_each_kind(runs)] == [4, 3, 2]


def test_a_published_run_stands_for_its_experiment_before_a_newer_one():
    runs = listed(
        Settings("iterative", preset="published"),
        Settings("iterative"),
        Settings("standard"),
        Settings("standard", reverse=True, preset="published"),
    )
    found, missing = papers.experiments(runs, papers.ITERATIVE_EXPERIMENTS)
    assert [run.id for run in found] == [3, 1]
    assert missing == [Settings("standard", preset="published")]


def test_downloaded_data_opens_in_a_spreadsheet_as_text_and_numbers():
    table = pd.DataFrame({"word": ["=1+1", "배, 梨"], "rank": pd.array([2, None], "Int64")})
    content = as_csv(table)
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert rows == [["word", "rank"], ["'=1+1", "2"], ["배, 梨", ""]]
