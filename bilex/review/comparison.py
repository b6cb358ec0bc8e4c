"""Runs side by side, each measured on the same headwords."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import pandas as pd

from bilex.evaluation import score
from bilex.project.folder import Folder
from bilex.project.measurement import Evaluation, evaluate
from bilex.project.run import RunInfo
from bilex.project.runs import epoch_figures, open_run

MOST_COMPARED = 8
DEPTHS = (1, 5, 10, 20)


def evaluation_of(folder: Folder, run: RunInfo) -> Evaluation:
    """Evaluate a run, again only after a decision or an import."""
    with folder.reading() as database:
        state = database.execute(
            "SELECT (SELECT id || made_at FROM actions ORDER BY id DESC LIMIT 1),"
            " (SELECT group_concat(id || made_at) FROM word_lists)"
        ).fetchone()
    return _evaluated(folder, run, tuple(state))


@lru_cache(maxsize=2 * MOST_COMPARED)
def _evaluated(folder: Folder, run: RunInfo, _state: tuple) -> Evaluation:
    return evaluate(folder, open_run(folder, run.id))


def newest_of_each_kind(runs: Sequence[RunInfo]) -> list[RunInfo]:
    """Of runs that come newest first, keep one for each method and choice of its settings."""
    kinds = {replace(run.settings, epochs=None): run for run in reversed(runs)}
    return sorted(kinds.values(), key=lambda run: -run.id)


def side_by_side(folder: Folder, runs: Sequence[RunInfo]) -> list[Evaluation]:
    """Evaluate runs of one direction on the headwords that every one of them can be judged by.

    A run that can be judged by none is left out. The bands and answers are the first run's.
    """
    found = [each for run in runs if (each := evaluation_of(folder, run)).answers]
    if not found:
        return []
    shared = set.intersection(*(set[str]().union(*each.answers.values()) for each in found))
    answers = {
        band: {word: right for word, right in headwords.items() if word in shared}
        for band, headwords in found[0].answers.items()
        if not shared.isdisjoint(headwords)
    }
    return [
        each
        if each.answers == answers
        else replace(each, answers=answers, bands=score(each.candidates, answers))
        for each in (found if answers else ())
    ]


def scores(evaluations: Sequence[Evaluation]) -> pd.DataFrame:
    """Return a row for each run and band."""
    return pd.DataFrame(
        {"run": each.run.info.label, "band": band, "headwords": found.n, "coverage": found.coverage}
        | {f"ACC@{k}": found.accuracy[k - 1] for k in DEPTHS}
        | {"MRR": found.mrr}
        for each in evaluations
        for band, found in each.bands.items()
    )


def by_depth(evaluations: Sequence[Evaluation]) -> pd.DataFrame:
    """Return accuracy at top k, in a row for each run, band and k."""
    rows = [
        (each.run.info.label, band, k, accuracy)
        for each in evaluations
        for band, found in each.bands.items()
        for k, accuracy in enumerate(found.accuracy, 1)
    ]
    return pd.DataFrame(rows, columns=["run", "band", "k", "accuracy"])


def by_epoch(folder: Folder, runs: Sequence[RunInfo]) -> pd.DataFrame:
    """Return what each run measured of itself as it went, and which epoch it kept."""
    tables = []
    for run in runs:
        table = epoch_figures(folder, run.id)
        table.insert(0, "run", run.label)
        tables.append(table.assign(kept=table["epoch"] == run.kept_epoch))
    return pd.concat(tables, ignore_index=True)
