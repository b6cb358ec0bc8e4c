"""One file that moves a project to another machine.

An archive may come from anyone. Only files of known names and of plain data are unpacked, and its
database gives nothing but rows: the tables, triggers and views are made anew.
"""

import re
import shutil
import sqlite3
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bilex.errors import BadInput, DamagedProject
from bilex.failures import explained
from bilex.formats.files import InputFile, check_unpacked_size, reporting_damage
from bilex.formats.unpacking import MAX_MEMBERS
from bilex.progress import Progress, silent
from bilex.project.atomic import replacing
from bilex.project.demo import MARKER
from bilex.project.directories import directory
from bilex.project.folder import DATABASE, Folder, connect, require_known_format

SUFFIXES = (".bilex", ".zip")

_DATA_FILE = re.compile(r"(corpora|runs)/[0-9a-f]{32}(/\d)?/\w{1,60}\.(npy|npz|txt|json)", re.ASCII)


def write_archive(
    folder: Folder, path: Path, *, corpora: bool = True, progress: Progress = silent
) -> str:
    """Pack the decisions, seed, gold and finished runs, with or without the corpora."""
    if path.suffix.lower() not in SUFFIXES:
        raise BadInput(f"{path.name} is no name for an archive: end it in .bilex or .zip.")
    with (
        replacing(path) as draft,
        TemporaryDirectory(dir=draft.parent) as scratch,
        ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        directories = _snapshot(folder, Path(scratch, DATABASE), corpora)
        archive.write(Path(scratch, DATABASE), DATABASE)
        files = [file for place in directories for file in place.rglob("*") if file.is_file()]
        files += folder.path.glob(MARKER)
        for done, file in enumerate(sorted(files)):
            progress("Packing", done / len(files))
            archive.write(file, file.relative_to(folder.path))
    contents, megabytes = "with" if corpora else "without", path.stat().st_size / 1e6
    return f"Archived the project, {contents} its corpora, in {path} ({megabytes:.1f} MB)."


def _snapshot(folder: Folder, path: Path, corpora: bool) -> list[Path]:
    """Copy the live database, and return the directories that the copy names."""
    with folder.reading() as database, connect(path) as copy:
        database.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        copy.execute("PRAGMA foreign_keys = ON")
        with copy:
            copy.execute("DELETE FROM runs WHERE seconds IS NULL")
            if not corpora:
                copy.execute("DELETE FROM corpora")
        return [
            directory(folder, table, name)
            for table in ("corpora", "runs")
            for (name,) in copy.execute(f"SELECT directory FROM {table}")
        ]


def open_archive(path: Path, destination: Path, progress: Progress = silent) -> Folder:
    """Make a new project of an archive. It appears whole, and checked, or not at all."""
    from bilex.project.checking import check

    packed = InputFile.at(path)
    with explained():
        if destination.exists() and (destination.is_file() or any(destination.iterdir())):
            raise BadInput(f"{destination} exists already: open the archive into a new folder.")
        destination = destination.resolve()
        destination.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".bilex-", dir=destination.parent) as scratch:
            draft, foreign = Path(scratch, "project"), Path(scratch, DATABASE)
            _unpack(packed, draft, foreign, progress)
            progress("Checking", 0)
            try:
                faults = check(_rebuild(foreign, draft, path))
            except (DamagedProject, sqlite3.Error, ValueError, TypeError, LookupError) as error:
                raise _damaged(path.name) from error
            if faults:
                raise _damaged(path.name)
            if destination.exists():
                destination.rmdir()
            draft.rename(destination)
    return Folder.open(destination)


def _unpack(packed: InputFile, project: Path, database: Path, progress: Progress) -> None:
    with packed.open() as file:
        with reporting_damage(packed.name):
            archive = ZipFile(file)
        members = _members(archive, packed)
        size = sum(member.file_size for member in members)
        check_unpacked_size(packed.name, size, packed.size)
        if size > shutil.disk_usage(project.parent).free:
            raise BadInput(f"{packed.name} needs {size / 1e6:,.0f} MB of disk: free some space.")
        for done, member in enumerate(members):
            progress("Unpacking", done / len(members))
            place = database if member.filename == DATABASE else project / member.filename
            place.parent.mkdir(parents=True, exist_ok=True)
            content = InputFile(packed.name, partial(archive.open, member), 0, packed.size)
            with place.open("wb") as copy:
                copy.writelines(content.chunks())
            if place.suffix == ".npz":
                with reporting_damage(packed.name), ZipFile(place) as arrays:
                    size += sum(array.file_size for array in arrays.infolist()) - member.file_size
                check_unpacked_size(packed.name, size, packed.size)


def _members(archive: ZipFile, packed: InputFile) -> list[ZipInfo]:
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    if DATABASE not in archive.namelist() or len(members) > MAX_MEMBERS:
        raise BadInput(f"{packed.name} is no project archive: make one with `bilex archive`.")
    for name in (member.filename for member in members):
        if name not in (DATABASE, MARKER) and not _DATA_FILE.fullmatch(name):
            raise BadInput(
                f"{packed.name} holds {name[:80]!r}, which is no part of a project: "
                "ask for an archive as bilex made it."
            )
    return members


def _rebuild(foreign: Path, project: Path, archive: Path) -> Folder:
    with connect(foreign) as theirs:
        theirs.execute("PRAGMA trusted_schema = OFF")
        require_known_format(theirs, archive)
        folder = Folder.create(project, *next(_rows(theirs, "languages"), ()))
        with folder.writing() as ours:
            ours.execute("PRAGMA defer_foreign_keys = ON")
            for (table,) in ours.execute(
                "SELECT name FROM sqlite_schema WHERE type = 'table'"
                " AND name != 'languages' AND name NOT LIKE 'sqlite%'"
            ).fetchall():
                marks = ", ".join("?" for _ in ours.execute(f"PRAGMA table_info({table})"))
                ours.executemany(f"INSERT INTO {table} VALUES ({marks})", _rows(theirs, table))
    return folder


def _rows(database: sqlite3.Connection, table: str) -> sqlite3.Cursor:
    """Read stored values only: a view, virtual table or generated column would compute."""
    kinds = [row["type"] for row in database.execute(f"PRAGMA table_list({table})")]
    if kinds != ["table"] or any(
        column["hidden"] for column in database.execute(f"PRAGMA table_xinfo({table})")
    ):
        raise sqlite3.DatabaseError(f"{table} is not a plain table")
    return database.execute(f"SELECT * FROM {table}")


def _damaged(name: str) -> BadInput:
    return BadInput(f"The project in {name} is damaged: ask for a new archive of it.")
