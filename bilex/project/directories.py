"""Directories that count only once the database names them, so that each is whole or absent."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bilex.errors import BadProject
from bilex.project.folder import Folder


def directory(folder: Folder, table: str, name: str) -> Path:
    if not name.isalnum():
        raise BadProject(f"The project's list of {table} is damaged: restore it from an archive.")
    return folder.path / table / name


@contextmanager
def new_directory(folder: Folder, table: str) -> Iterator[Path]:
    """Give a directory to fill. It goes again unless a row of the table names it by the end."""
    path = directory(folder, table, uuid.uuid4().hex)
    path.parent.mkdir(exist_ok=True)
    try:
        with _lock(path):
            path.mkdir()
            yield path
    finally:
        _lock_path(path).unlink(missing_ok=True)
        sweep(folder, table)


def flush(path: Path) -> None:
    """Make sure that the directory's files are on disk before the database points at them."""
    for file in filter(Path.is_file, path.rglob("*")):
        with file.open("rb+") as opened:
            os.fsync(opened.fileno())


def is_being_written(path: Path) -> bool:
    if not _lock_path(path).exists():
        return False
    with suppress(Timeout), _lock(path).acquire(blocking=False):
        return False
    return True


def sweep(folder: Folder, table: str) -> None:
    """Delete what was removed from the table, or left behind by a process that died."""
    idle = [p for p in (folder.path / table).glob("*/") if p.is_dir() and not is_being_written(p)]
    with folder.reading() as database:
        kept = {name for (name,) in database.execute(f"SELECT directory FROM {table}")}
    for path in idle:
        if path.name not in kept:
            # Windows keeps files that a page has mapped; the next sweep gets them.
            shutil.rmtree(path, ignore_errors=True)
            _lock_path(path).unlink(missing_ok=True)


def _lock_path(path: Path) -> Path:
    return path.with_suffix(".lock")


def _lock(path: Path) -> FileLock:
    return FileLock(_lock_path(path))
