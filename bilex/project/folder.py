"""A project's folder and its database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Self

from filelock import FileLock

from bilex import __version__
from bilex.errors import BadInput, BadProject
from bilex.failures import DAMAGED, explained
from bilex.text.languages import language_code

FORMAT_VERSION = 1
DATABASE = "project.sqlite"
LOCK = "work.lock"


def is_project(path: Path) -> bool:
    return (path / DATABASE).is_file()


@contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    with explained(), closing(sqlite3.connect(path, timeout=60)) as database:
        database.row_factory = sqlite3.Row
        yield database


@dataclass(frozen=True)
class Folder:
    """Holds no connection, so threads and processes may share it."""

    path: Path
    source: str
    target: str
    pivot: str

    @classmethod
    def create(cls, path: Path, source: str, target: str, pivot: str = "en") -> Self:
        folder = cls(path.resolve(), *map(language_code, (source, target, pivot)))
        if len({folder.source, folder.target, folder.pivot}) < 3:
            raise BadInput("Source, pivot and target must differ: name three languages.")
        if is_project(path):
            raise BadProject(f"{path} is a project already: open it, or choose another name.")
        draft = path / f"{DATABASE}.new"  # a project appears whole or not at all
        with explained():
            path.mkdir(parents=True, exist_ok=True)
            draft.unlink(missing_ok=True)
        with connect(draft) as database:
            scripts = (resources.files(__package__) / "schema").iterdir()
            tables = "\n".join(sorted(script.read_text(encoding="utf-8") for script in scripts))
            database.executescript(f"BEGIN; {tables}\nPRAGMA user_version = {FORMAT_VERSION};")
            database.execute(
                "INSERT INTO languages VALUES (?, ?, ?)",
                (folder.source, folder.target, folder.pivot),
            )
            database.commit()
            database.execute("PRAGMA journal_mode = WAL")
        draft.replace(path / DATABASE)
        return folder

    @classmethod
    def open(cls, path: Path) -> Self:
        if not is_project(path):
            raise BadProject(f"{path} is not a project: create it with `bilex init`.")
        with connect(path / DATABASE) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise BadProject(
                    f"{path} has project format {version}, and bilex {__version__} reads "
                    f"format {FORMAT_VERSION}: install a newer bilex."
                )
            if version < 1:
                raise BadProject(DAMAGED)
            return cls(path.resolve(), *database.execute("SELECT * FROM languages").fetchone())

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with connect(self.path / DATABASE) as database:
            yield database

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on disk when the block ends."""
        with self.reading() as database, database:
            database.execute("PRAGMA foreign_keys = ON")
            database.execute("PRAGMA synchronous = FULL")
            database.execute("BEGIN IMMEDIATE")
            yield database

    def exclusive(self) -> FileLock:
        """Return the lock that long work holds, so that a project does one such thing at a time."""
        return FileLock(self.path / LOCK, is_singleton=True)
