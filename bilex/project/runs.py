"""The list of a project's runs."""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bilex.errors import BadInput
from bilex.evaluation import Figures
from bilex.project.arrays import save_arrays
from bilex.project.directories import directory, flush, is_being_written, new_directory, sweep
from bilex.project.folder import Folder
from bilex.project.run import ARRAYS, Run, RunInfo
from bilex.project.settings import Settings
from bilex.project.times import now

if TYPE_CHECKING:
    import pandas as pd


def list_runs(folder: Folder) -> list[RunInfo]:
    """Return the finished runs and any that is under way, newest first."""
    with folder.reading() as database:
        rows = database.execute("SELECT * FROM runs ORDER BY id DESC").fetchall()
    runs = (
        RunInfo(n, Settings(**json.loads(s)), on, at, took, kept, directory(folder, "runs", place))
        for n, s, on, at, took, kept, place in rows
    )
    return [run for run in runs if run.finished or is_being_written(run.path)]


def finished_runs(folder: Folder) -> list[RunInfo]:
    return [run for run in list_runs(folder) if run.finished]


def open_run(folder: Folder, run_id: int) -> Run:
    for info in finished_runs(folder):
        if info.id == run_id:
            return _open(folder, info)
    raise BadInput(f"The project has no finished run {run_id}: list the runs to see the numbers.")


_open = lru_cache(maxsize=16)(Run)


def latest_run(
    folder: Folder, reverse: bool | None = None, method: str | None = None
) -> Run | None:
    for info in finished_runs(folder):
        if reverse in (None, info.settings.reverse) and method in (None, info.settings.method):
            return _open(folder, info)
    return None


def remove_run(folder: Folder, run_id: int) -> None:
    open_run(folder, run_id)
    with folder.writing() as database:
        database.execute("DELETE FROM runs WHERE id = ?", (run_id,))
    sweep(folder, "runs")


def epoch_figures(folder: Folder, run_id: int) -> "pd.DataFrame":
    """Return a row for each epoch and band, or for each epoch where nothing was measured."""
    import pandas as pd

    with folder.reading() as database:
        query = "SELECT epoch, change, bands FROM epochs WHERE run = ? ORDER BY epoch"
        epochs = database.execute(query, (run_id,)).fetchall()
    rows = [
        {"epoch": epoch, "change": change, **figures}
        for epoch, change, bands in epochs
        for figures in json.loads(bands) or [{}]
    ]
    return pd.DataFrame(rows or {"epoch": [], "change": []}).astype({"change": float})


@dataclass
class RunWriter:
    folder: Folder
    id: int
    path: Path
    began: float = field(default_factory=time.monotonic)

    def add_epoch(self, epoch: int, change: float | None, bands: Mapping[str, Figures]) -> None:
        figures = json.dumps([{"band": band, **found.headline()} for band, found in bands.items()])
        with self.folder.writing() as database:
            database.execute(
                "INSERT INTO epochs VALUES (?, ?, ?, ?)", (self.id, epoch, change, figures)
            )

    def finish(self, kept_epoch: int, arrays: Mapping[str, Any]) -> Run:
        save_arrays(self.path / ARRAYS, arrays)
        flush(self.path)
        with self.folder.writing() as database:
            update = "UPDATE runs SET seconds = ?, kept_epoch = ? WHERE id = ?"
            database.execute(update, (time.monotonic() - self.began, kept_epoch, self.id))
        return open_run(self.folder, self.id)


@contextmanager
def new_run(folder: Folder, settings: Settings, measured_on: str) -> Iterator[RunWriter]:
    """Start a run, which leaves no trace unless it finishes."""
    with folder.exclusive(), new_directory(folder, "runs") as path:
        with folder.writing() as database:
            insert = "INSERT INTO runs VALUES (NULL, ?, ?, ?, NULL, NULL, ?) RETURNING id"
            row = (json.dumps(asdict(settings)), measured_on, now(), path.name)
            (number,) = database.execute(insert, row).fetchone()
        try:
            yield RunWriter(folder, number, path)
        finally:
            with folder.writing() as database:
                database.execute("DELETE FROM runs WHERE seconds IS NULL")
