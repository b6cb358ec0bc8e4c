"""Which of a project's runs repeat the experiments of the published papers."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from bilex.project.folder import Folder
from bilex.project.run import RunInfo
from bilex.project.settings import WEIGHTINGS, Settings
from bilex.review.comparison import by_epoch

PIVOT_EXPERIMENTS = tuple(
    Settings("pivot", weighting, reverse=reverse, preset="published")
    for reverse in (False, True)
    for weighting in WEIGHTINGS
)
ITERATIVE_EXPERIMENTS = tuple(
    Settings(method, preset="published") for method in ("standard", "iterative")
)


class Experiments(NamedTuple):
    runs: list[RunInfo]
    """For each experiment, its newest run as published, or failing that with other settings."""
    missing: list[Settings]
    """The experiments that have not been run as published."""


def experiments(runs: Sequence[RunInfo], wanted: Sequence[Settings]) -> Experiments:
    """`runs` come newest first."""
    found = Experiments([], [])
    for settings in wanted:
        alike = [run for run in runs if _experiment(run.settings) == _experiment(settings)]
        published = [run for run in alike if run.settings.preset == "published"]
        found.runs.extend((published or alike)[:1])
        if not published:
            found.missing.append(settings)
    return found


def _experiment(settings: Settings) -> tuple[str, bool, bool]:
    by_chi_square = settings.method == "pivot" and settings.weighting == "chi-square"
    return settings.method, settings.reverse, by_chi_square


def before_and_after(folder: Folder, runs: Sequence[RunInfo]) -> pd.DataFrame:
    """Return ACC@1 and MRR by band, at each run's first epoch and at its last."""
    figures = by_epoch(folder, runs)
    last = figures.groupby("run")["epoch"].transform("max")
    ends = figures[(figures["epoch"] == 0) | (figures["epoch"] == last)]
    return ends[["run", "epoch", "band", "n", "acc1", "mrr"]]
