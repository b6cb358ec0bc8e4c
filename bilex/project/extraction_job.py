"""Extraction as a background job."""

from dataclasses import asdict
from typing import Any

from bilex.progress import Progress
from bilex.project import jobs
from bilex.project.folder import Folder
from bilex.project.run import Run
from bilex.project.settings import Settings
from bilex.text.plural import counted


def start_extraction(folder: Folder, settings: Settings) -> int:
    title = f"Extracting with the {settings.method} method"
    return jobs.start(folder, title, run_extraction, **asdict(settings))


def run_extraction(folder: Folder, progress: Progress, **settings: Any) -> str:
    from bilex.project.extraction import extract  # the server itself never loads the kernels

    return outcome_of(extract(folder, Settings(**settings), progress))


def outcome_of(run: Run) -> str:
    headwords = int((run.targets[:, 0] >= 0).sum())
    return f"Run {run.info.id} has candidates for {counted(headwords, 'headword')}."
