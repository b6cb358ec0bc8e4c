"""A project's folder and its database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Self

from bilex.errors import BadInput, BadProject
from bilex.text.languages import language_code

FORMAT_VERSION = 1
DATABASE = "project.sqlite"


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
        if (path / DATABASE).exists():
            raise BadProject(f"{path} is a project already: open it, or choose another name.")
        path.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path / DATABASE)) as database, database:
            database.execute("PRAGMA journal_mode = WAL")
            for script in (resources.files(__package__) / "schema").iterdir():
                database.executescript(script.read_text(encoding="utf-8"))
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            database.execute(
                "INSERT INTO languages VALUES (?, ?, ?)",
                (folder.source, folder.target, folder.pivot),
            )
        return folder

    @classmethod
    def open(cls, path: Path) -> Self:
        if not (path / DATABASE).is_file():
            raise BadProject(f"{path} is not a project: create it with `bilex init`.")
        with closing(sqlite3.connect(path / DATABASE)) as database:
            return cls(path.resolve(), *database.execute("SELECT * FROM languages").fetchone())

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.path / DATABASE, timeout=60)) as database:
            database.row_factory = sqlite3.Row
            yield database

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on disk when the block ends."""
        with self.reading() as database, database:
            database.execute("PRAGMA foreign_keys = ON")
            database.execute("PRAGMA synchronous = FULL")
            database.execute("BEGIN IMMEDIATE")
            yield database
