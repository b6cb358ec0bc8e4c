"""Accuracy, MRR and coverage, and what they are measured on."""

import json
import subprocess
import sys

import pytest

from bilex import Project
from bilex.evaluation import score
from bilex.resources import shipped

GOLD = shipped("data/demo/gold.tsv")


def test_figures_by_hand():
    candidates = {"a": ["X"], "b": ["no", "No", "y"], "c": [*map(str, range(20)), "z"], "d": []}
    answers = {"a": {"x", "w"}, "b": {"y"}, "c": {"z"}, "d": {"z"}}
    figures = score(candidates, {"LOW": answers})["LOW"]
    assert figures.accuracy == (0.25, *[0.5] * 19)
    assert (figures.n, figures.coverage, figures.mrr) == (4, 0.75, (1 + 1 / 2) / 4)


@pytest.mark.parametrize("method", ["best", "standard"])
def test_it_agrees_with_the_benchmarks_scorer(shared, demo, tmp_path, method):
    project, out = Project(demo.path), tmp_path / "candidates.tsv"
    project.extract(method)
    project.candidates(out)
    command = [sys.executable, shared / "bench" / "score.py", out, GOLD, "--json"]
    theirs, ours = json.loads(subprocess.check_output(command)), project.evaluate().bands
    assert ours.keys() == theirs.keys()
    assert all(ours[band].headline() == pytest.approx(theirs[band]) for band in ours)


def test_decided_headwords_are_left_out_and_every_epoch_is_measured(demo):
    project = Project(demo.path)
    total = sum(band.n for band in project.evaluate().bands.values())
    project.accept("학교", "escuela")
    project.reject("맥주", "vino")
    project.extract("iterative", epochs=3)
    evaluation = project.evaluate()
    assert (evaluation.left_out, sum(b.n for b in evaluation.bands.values())) == (2, total - 2)
    epochs = [row for row in evaluation.as_dict()["epochs"] if row["band"] == "LOW"]
    assert [row["epoch"] for row in epochs] == [0, 1, 2, 3]
    assert epochs[-1]["mrr"] == pytest.approx(evaluation.bands["LOW"].mrr)


def test_without_gold_it_measures_on_pairs_set_aside_or_charts_convergence(demo, tmp_path):
    project = Project(demo.path)
    project.undo_import(project.imports()[0].id)
    run = project.extract("iterative", epochs=2)
    assert run.info.measured_on == "convergence"
    assert [row["change"] is None for row in project.evaluate().as_dict()["epochs"]] == [1, 0, 0]

    # No run can guess these pairs, so any that is found was not really set aside.
    words = run.headwords.words[:100]
    project.decide((word, f"inventada{'a' * n}", "accepted") for n, word in enumerate(words))
    for method in ("iterative", "best"):
        run, evaluation = project.extract(method), project.evaluate()
        assert evaluation.measured_on == "set-aside"
        assert sum(band.n for band in evaluation.bands.values()) == 20
        assert not any(band.mrr for band in evaluation.bands.values())
        assert all(run.candidates(word)[0].target.startswith("inventada") for word in words)
