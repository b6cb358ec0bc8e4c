"""Failures of the machine (disk, permissions, memory), said as a user can act on them."""

import errno
import sqlite3
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager

from bilex.errors import BadInput, BadProject, BilexError, DamagedProject

DISK_FULL = "The disk is full: free some space and try again, as all that was saved is intact."
OUT_OF_MEMORY = "Memory ran out: close other programs or use smaller corpora, and try again."
READ_ONLY = "The project cannot be written: allow writing to its folder, or work on a copy of it."
DAMAGED = "The project's database is damaged: restore a backup, on Home or with `bilex restore`."

SQLITE_MESSAGES = {
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_IOERR: "The disk refused a write: check that it is connected and not full.",
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: READ_ONLY,
    sqlite3.SQLITE_BUSY: "Another program holds the project's database: close it and try again.",
}


def foreseen(error: BaseException) -> BilexError | None:
    """Return the failure in the user's words, or None if it is a fault in bilex itself."""
    match error:
        case BilexError():
            return error
        case MemoryError() | OSError(errno=errno.ENOMEM) | BrokenExecutor():  # a worker was killed
            return BilexError(OUT_OF_MEMORY)
        case OSError(errno=errno.ENOSPC | errno.EDQUOT):
            return BilexError(DISK_FULL)
        case OSError(errno=errno.EACCES | errno.EPERM | errno.EROFS):
            return BadInput(
                f"{error.filename or 'The file'} is read-only or not yours: "
                "allow access to it, or choose another place."
            )
        case OSError(strerror=str(cause)):
            return BadInput(
                f"{error.filename or 'A file'} cannot be used ({cause.lower()}): "
                "check its name and place."
            )
        case sqlite3.Error(sqlite_errorcode=code):
            if (primary := code & 0xFF) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                return DamagedProject(DAMAGED)
            if primary in SQLITE_MESSAGES:
                return BadProject(SQLITE_MESSAGES[primary])
    return None


def describe(error: BaseException) -> str:
    """Return one sentence for any failure."""
    fault = f"bilex met a fault of its own ({type(error).__name__}): please report what you did."
    return str(foreseen(error) or fault)


@contextmanager
def explained() -> Iterator[None]:
    """Raise the machine's failures as `BilexError`."""
    try:
        yield
    except (MemoryError, BrokenExecutor, OSError, sqlite3.Error) as error:
        if failure := foreseen(error):
            raise failure from error
        raise
