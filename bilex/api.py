"""`bilex.Project`: every verb of the command line, for Python."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from filelock import Timeout

from bilex.errors import MissingInput
from bilex.failures import explained
from bilex.formats.entry import Entry
from bilex.progress import Progress, silent
from bilex.project import backups, checking, corpora, decisions, demo, dictionaries, history, runs
from bilex.project.archive import open_archive, write_archive
from bilex.project.export import ExportReport, export_dictionary
from bilex.project.folder import Folder
from bilex.project.loading import LoadReport, load_corpus
from bilex.project.opus import download_opus
from bilex.project.preview import Preview, preview
from bilex.project.run import Run, RunInfo
from bilex.project.settings import Settings
from bilex.project.workspace import local_user
from bilex.review.sheet import export_sheet, import_sheet

if TYPE_CHECKING:
    import pandas as pd

    from bilex.project.measurement import Evaluation

File = str | PathLike[str]


def _paths(files: File | Iterable[File]) -> list[Path]:
    return [Path(files)] if isinstance(files, str | PathLike) else list(map(Path, files))


def _names(languages: str | Sequence[str]) -> Sequence[str]:
    return [languages] if isinstance(languages, str) else languages


class Project:
    """A project folder. Whatever a user can mend raises `BilexError` with one sentence.

    `reviewer` signs the decisions, and `progress(stage, share)` hears about long work.
    """

    def __init__(self, path: File, *, reviewer: str | None = None, progress: Progress = silent):
        with explained():
            self.folder = Folder.open(Path(path))
        self.reviewer = reviewer or local_user()
        self.progress = progress

    @classmethod
    def init(cls, path: File, source: str, target: str, pivot: str = "en", **options: Any) -> Self:
        return cls(Folder.create(Path(path), source, target, pivot).path, **options)

    @classmethod
    def demo(cls, path: File, **options: Any) -> Self:
        """Create a project of the model-written demo corpus, and extract from it."""
        project = cls(demo.create_demo(Path(path)).path, **options)
        with project._turn():
            demo.fill_demo(project.folder, project.progress)
        return project

    @classmethod
    def unarchive(cls, archive: File, path: File, **options: Any) -> Self:
        with explained():
            folder = open_archive(Path(archive), Path(path), options.get("progress", silent))
        return cls(folder.path, **options)

    @staticmethod
    def restore(path: File, backup: str | None = None) -> str:
        """Go back to a backup, by default the newest sound one. The project may be damaged."""
        with explained():
            return backups.restore(Path(path), backups.find_backup(Path(path), backup))

    def add(
        self, files: File | Iterable[File], languages: str | Sequence[str], **options: Any
    ) -> LoadReport:
        """Load a corpus. The options are `name`, `columns` and `trust_languages`."""
        with self._turn():
            return load_corpus(
                self.folder, _paths(files), _names(languages), progress=self.progress, **options
            )

    @explained()
    def preview(
        self, files: File | Iterable[File], languages: str | Sequence[str] = (), **options: Any
    ) -> Preview:
        return preview(self.folder, _paths(files), _names(languages) or None, **options)

    def download(self, name: str, languages: Sequence[str]) -> LoadReport:
        """Download a corpus from OPUS and load it."""
        with self._turn():
            return download_opus(self.folder, name, languages, progress=self.progress)

    def corpora(self) -> list[corpora.Corpus]:
        return corpora.list_corpora(self.folder)

    def remove_corpus(self, number: int) -> None:
        with self._turn():
            corpora.remove_corpus(self.folder, number)

    def extract(self, method: str = "best", **settings: Any) -> Run:
        """Rank candidates. The settings are the fields of `bilex.project.settings.Settings`."""
        from bilex.project.extraction import extract  # the kernels take a second to load

        with self._turn():
            return extract(self.folder, Settings(method, **settings), self.progress)

    def runs(self) -> list[RunInfo]:
        return runs.list_runs(self.folder)

    def run(self, number: int | None = None) -> Run:
        """Return a finished run, by default the latest."""
        run = runs.latest_run(self.folder) if number is None else runs.open_run(self.folder, number)
        if run is None:
            raise MissingInput("The project has no run yet: extract candidates first.")
        return run

    @explained()
    def remove_run(self, number: int) -> None:
        runs.remove_run(self.folder, number)

    @explained()
    def candidates(
        self, out: File | None = None, *, top: int = 20, run: int | None = None
    ) -> "pd.DataFrame":
        """Return source, target, rank and score for every headword, and write them if asked."""
        chosen = self.run(run)
        if out is not None:
            chosen.write_candidates(Path(out), top)
        return chosen.table(top)

    @explained()
    def evaluate(self, run: int | None = None) -> "Evaluation":
        from bilex.project.measurement import evaluate

        return evaluate(self.folder, self.run(run))

    def accept(self, source: str, *targets: str) -> int:
        """Record one action, and return its number for `undo`."""
        return self.decide((source, target, "accepted") for target in targets)

    def reject(self, source: str, *targets: str) -> int:
        return self.decide((source, target, "rejected") for target in targets)

    def decide(self, verdicts: Iterable[tuple[str, str, str]]) -> int:
        """Record (source, target, "accepted" or "rejected") triples as one action."""
        with self._backed_up():
            return decisions.record_verdicts(self.folder, verdicts, self.reviewer)

    def undo(self, action: int) -> None:
        with self._backed_up():
            decisions.undo(self.folder, action, self.reviewer)

    def history(self, word: str | None = None) -> list[history.Action]:
        """Return the actions on a source word, or the latest on any, newest first."""
        return history.history(self.folder, word) if word else history.recent_actions(self.folder)

    def entries(self) -> list[Entry]:
        return decisions.entries(self.folder)

    def import_(self, file: File, as_: str) -> dictionaries.ImportReport:
        """Read a dictionary as "seed", "gold", "accepted" or "rejected"."""
        with self._backed_up(timedelta(0)):
            return dictionaries.import_dictionary(self.folder, Path(file), as_, self.reviewer)

    def imports(self) -> list[dictionaries.Import]:
        return dictionaries.list_imports(self.folder)

    def undo_import(self, name: str) -> dictionaries.Import:
        with self._backed_up(timedelta(0)):
            return dictionaries.undo_import(self.folder, name, self.reviewer)

    @explained()
    def export(self, out: File, *, reverse: bool = False, candidates: int = 0) -> ExportReport:
        return export_dictionary(self.folder, Path(out), reverse=reverse, candidates=candidates)

    @explained()
    def sheet(self, out: File, **options: Any) -> str:
        """Write a review sheet. The options are `headwords`, `skip`, `top` and `reverse`."""
        return export_sheet(self.folder, Path(out), progress=self.progress, **options)

    def import_sheet(self, file: File, reviewer: str) -> dictionaries.ImportReport:
        with self._backed_up(timedelta(0)):
            return import_sheet(self.folder, Path(file), reviewer)

    @explained()
    def archive(self, out: File, *, corpora: bool = True) -> str:
        return write_archive(self.folder, Path(out), corpora=corpora, progress=self.progress)

    @explained()
    def back_up(self) -> backups.Backup:
        return backups.back_up(self.folder)

    def check(self) -> list[str]:
        """Return a sentence for each fault in the project; none means that it is sound."""
        return checking.check(self.folder)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Wait for the project's other long work, such as a job that the app started."""
        lock = self.folder.exclusive()
        with self._backed_up(timedelta(0)):
            while True:
                with suppress(Timeout):
                    lock.acquire(timeout=1)
                    break
                self.progress("Waiting for another job in this project", 0)
            try:
                yield
            finally:
                lock.release()

    @contextmanager
    def _backed_up(self, interval: timedelta = backups.INTERVAL) -> Iterator[None]:
        with explained():
            yield
        backups.try_backing_up(self.folder.path, interval)
