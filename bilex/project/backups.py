"""Copies of the database, which holds all that cannot be computed again, and the way back."""

import logging
import re
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bilex.errors import BadInput, DamagedProject, MissingInput
from bilex.failures import DAMAGED, describe, explained
from bilex.project.atomic import replacing
from bilex.project.folder import (
    BACKUPS,
    DATABASE,
    Folder,
    connect,
    require_known_format,
    schema,
)
from bilex.text.plural import counted

INTERVAL = timedelta(minutes=5)
KEPT_RECENT, KEPT_DAYS = 12, 30
STAMP = "%Y%m%d-%H%M%S.%f"
NAME = re.compile(r"(\d{8}-\d{6}\.\d{6})(-before-restore)?-(\d+)-decisions")
RESTORED_SCHEMAS = ("decisions", "dictionaries")
TABLES_OF_DIRECTORIES = ("corpora", "runs")


@dataclass(frozen=True)
class Backup:
    path: Path
    made_at: datetime
    decisions: int
    before_restore: bool

    @property
    def name(self) -> str:
        return self.path.stem

    def summary(self) -> str:
        occasion = ", just before a restore" if self.before_restore else ""
        when = f"{self.made_at.astimezone():%Y-%m-%d %H:%M:%S}"
        return f"{when}, {counted(self.decisions, 'decision')}{occasion}"


def list_backups(project: Path) -> list[Backup]:
    """Return the newest first. This needs no database, since a damaged one may be the reason."""
    paths = sorted((project / BACKUPS).glob("*.sqlite"), reverse=True)
    return [
        Backup(path, datetime.strptime(m[1], STAMP).replace(tzinfo=UTC), int(m[3]), bool(m[2]))
        for path in paths
        if (m := NAME.fullmatch(path.stem))
    ]


def back_up(folder: Folder, *, before_restore: bool = False) -> Backup:
    with folder.reading() as database:
        database.execute("BEGIN")
        _require_sound(database)  # or damaged copies would push the good ones out
        (count,) = database.execute("SELECT count(*) FROM decisions").fetchone()
        occasion = "-before-restore" if before_restore else ""
        name = f"{datetime.now(UTC):{STAMP}}{occasion}-{count}-decisions.sqlite"
        (folder.path / BACKUPS).mkdir(exist_ok=True)
        with replacing(folder.path / BACKUPS / name) as draft, connect(draft) as copy:
            database.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
    backups = list_backups(folder.path)
    for backup in superfluous(backups):
        backup.path.unlink(missing_ok=True)
    return next(backup for backup in backups if backup.path.name == name)


def back_up_if_changed(folder: Folder, interval: timedelta) -> Backup | None:
    """Make a backup, unless the last one is younger than `interval` or still up to date."""
    if backups := list_backups(folder.path):
        if abs(datetime.now(UTC) - backups[0].made_at) < interval:
            return None
        with suppress(DamagedProject), folder.reading() as now, connect(backups[0].path) as then:
            require_known_format(then, backups[0].path)
            if _extent(now) == _extent(then):
                return None
    return back_up(folder)


def try_backing_up(project: Path, interval: timedelta) -> None:
    """An automatic backup that fails is worth a warning, but must not fail the work before it."""
    try:
        back_up_if_changed(Folder.open(project), interval)
    except Exception as error:
        logging.getLogger(__name__).warning(f"No backup of {project} was made. {describe(error)}")


def superfluous(backups: list[Backup]) -> list[Backup]:
    """Keep the newest few, the last of each recent day and of every month, and restore points."""
    automatic = [backup for backup in backups if not backup.before_restore]
    days = {backup.made_at.date(): backup for backup in reversed(automatic)}
    months = {(day.year, day.month): backup for day, backup in days.items()}
    kept = {*automatic[:KEPT_RECENT], *list(days.values())[-KEPT_DAYS:], *months.values()}
    return [backup for backup in automatic if backup not in kept]


def find_backup(project: Path, name: str | None = None) -> Backup:
    """Return the backup of that name, or else the newest one that is sound."""
    for backup in list_backups(project):
        if name in (None, backup.name, backup.path.name):
            try:
                with connect(backup.path) as database:
                    require_known_format(database, backup.path)
                    _require_sound(database)
                return backup
            except DamagedProject as error:
                if name:
                    raise BadInput(f"The backup {name} is damaged: choose another.") from error
    wanted = f"backup called {name}" if name else "sound backup"
    raise MissingInput(f"{project} has no {wanted}: see `bilex backups` for those it has.")


def restore(project: Path, backup: Backup) -> str:
    """Bring back a backup's decisions, seed and gold, and keep the present ones as a new backup."""
    try:
        kept = _restore_decisions(Folder.open(project), backup)
        aftermath = f"What the project held until now is the backup {kept.name}."
    except DamagedProject:
        aftermath = f"The damaged database is kept in {_replace_database(project, backup)}."
    return f"Restored the backup of {backup.summary()}. {aftermath}"


def _restore_decisions(folder: Folder, backup: Backup) -> Backup:
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript("\n".join(map(schema, RESTORED_SCHEMAS)))
        parts = model.execute("SELECT type, name, sql FROM sqlite_schema").fetchall()
    triggers = {name: sql for kind, name, sql in parts if kind == "trigger"}
    with folder.reading() as database, database:
        database.execute("ATTACH ? AS backup", (str(backup.path),))
        database.execute("BEGIN IMMEDIATE")  # no verdict can come between the copy and the change
        kept = back_up(folder, before_restore=True)
        for name in triggers:
            database.execute(f"DROP TRIGGER main.{name}")
        for table in (name for kind, name, _ in parts if kind == "table"):
            database.execute(f"DELETE FROM main.{table}")
            database.execute(f"INSERT INTO main.{table} SELECT * FROM backup.{table}")
        for sql in triggers.values():
            database.execute(sql)
    return kept


def _replace_database(project: Path, backup: Backup) -> Path:
    aside = project / BACKUPS / f"damaged-{datetime.now(UTC):{STAMP}}"
    with explained(), replacing(project / DATABASE) as draft:
        with connect(backup.path) as source, connect(draft) as copy:
            source.backup(copy)
            copy.execute("PRAGMA foreign_keys = ON")
            for table in TABLES_OF_DIRECTORIES:
                for (name,) in copy.execute(f"SELECT directory FROM {table}").fetchall():
                    if not (project / table / name).is_dir():
                        copy.execute(f"DELETE FROM {table} WHERE directory = ?", (name,))
            copy.commit()
            copy.execute("PRAGMA journal_mode = WAL")
        aside.mkdir()
        for file in project.glob(f"{DATABASE}*"):
            file.rename(aside / file.name)
    return aside


def _require_sound(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise DamagedProject(DAMAGED)


def _extent(database: sqlite3.Connection) -> list[tuple[object, ...]]:
    """Return something that differs whenever decisions, word lists, corpora or runs do."""
    queries = ["SELECT * FROM actions ORDER BY id DESC LIMIT 1"]
    queries += [f"SELECT * FROM {table}" for table in (*TABLES_OF_DIRECTORIES, "word_lists")]
    return [tuple(row) for query in queries for row in database.execute(query)]
