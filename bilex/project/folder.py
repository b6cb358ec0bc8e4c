"""A project's folder and its database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock

from bilex import __version__
from bilex.errors import BadInput, BadProject, DamagedProject
from bilex.failures import DAMAGED, explained
from bilex.text.languages import language_code, language_name

FORMAT_VERSION = 1
DATABASE = "project.sqlite"
LOCK = "work.lock"
BACKUPS = "backups"


def is_project(path: Path) -> bool:
    """A project that has lost its database is still one, as long as it can be restored."""
    return (path / DATABASE).is_file() or any(path.glob(f"{BACKUPS}/*-decisions.sqlite"))


def schema(part: str = "*") -> str:
    scripts = sorted((Path(__file__).parent / "schema").glob(f"{part}.sql"))
    return "\n".join(script.read_text(encoding="utf-8") for script in scripts)


def require_known_format(database: sqlite3.Connection, path: Path) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > FORMAT_VERSION:
        raise BadProject(
            f"{path} has project format {version}, and bilex {__version__} reads "
            f"format {FORMAT_VERSION}: install a newer bilex."
        )
    if version < 1:
        raise DamagedProject(DAMAGED)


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
        if len(set(folder.languages)) < 3:
            raise BadInput("Source, pivot and target must differ: name three languages.")
        if path.is_file():
            raise BadInput(f"{path} is a file, and a project is a folder: choose another name.")
        if is_project(path):
            raise BadProject(f"{path} is a project already: open it, or choose another name.")
        draft = path / f"{DATABASE}.new"  # a project appears whole or not at all
        with explained():
            path.mkdir(parents=True, exist_ok=True)
            draft.unlink(missing_ok=True)
        with connect(draft) as database:
            database.executescript(f"BEGIN; {schema()}\nPRAGMA user_version = {FORMAT_VERSION};")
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
        if not (path / DATABASE).is_file():
            raise DamagedProject(DAMAGED)
        with connect(path / DATABASE) as database:
            require_known_format(database, path)
            return cls(path.resolve(), *database.execute("SELECT * FROM languages").fetchone())

    @property
    def languages(self) -> tuple[str, str, str]:
        return self.source, self.pivot, self.target

    def ends(self, reverse: bool = False) -> tuple[str, str]:
        """Return the languages of the headwords and of their translations."""
        return (self.target, self.source) if reverse else (self.source, self.target)

    @property
    def title(self) -> str:
        source, pivot, target = map(language_name, self.languages)
        return f"{source} to {target}, through {pivot}"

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
