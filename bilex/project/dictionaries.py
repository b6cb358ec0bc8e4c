"""Importing dictionaries, as a seed, as gold or as decisions. Each import is one undo."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from bilex.errors import BadInput
from bilex.formats.dictionary import read_dictionary
from bilex.formats.dictionary.reading import Reading
from bilex.formats.entry import Entry
from bilex.formats.files import InputFile
from bilex.formats.unpacking import unpack
from bilex.project import decisions
from bilex.project.additions import add_entries
from bilex.project.folder import Folder
from bilex.project.garbage import without_collecting_garbage
from bilex.project.history import recent_actions
from bilex.project.times import now
from bilex.text.languages import language_name
from bilex.text.plural import counted, tallied
from bilex.text.tokens import fold

KINDS = ("seed", "gold", "accepted", "rejected")
LONGEST_WORD = 500
MOST_SENSES = 1000

Pair = tuple[str, str, str]
"""Source, target and band."""


class Import(NamedTuple):
    id: str
    """L and the number of a seed or gold list, or D and the number of an action in the log."""
    made_at: str
    reviewer: str
    summary: str


@dataclass(frozen=True)
class ImportReport:
    id: str
    """What `undo_import` takes."""
    pairs: int
    description: str
    skipped: Counter[str]
    layout: str

    def summary(self) -> str:
        layout = f" ({self.layout})" if self.layout else ""
        skipped = f" Skipped: {tallied(self.skipped)}." if self.skipped else ""
        return f"Imported {self.description}{layout}.{skipped}"


@without_collecting_garbage()
def import_dictionary(
    folder: Folder, path: Path, kind: str, reviewer: str = "import"
) -> ImportReport:
    if kind not in KINDS:
        raise BadInput(f"A file cannot be imported as {kind!r}: choose one of {', '.join(KINDS)}.")
    with reading_of(folder, path) as reading:
        entries = _usable(read_dictionary(reading), kind, reading.skipped)
    listed = [
        (e.headword, t.text, t.band) for e in entries for s in e.senses for t in s.translations
    ]
    pairs = list(dict.fromkeys(_with_even_bands(listed)))
    reading.skipped["repeated"] += len(listed) - len(pairs)
    if not pairs:
        skipped = f" (skipped: {tallied(reading.skipped)})" if +reading.skipped else ""
        raise BadInput(
            f"{path.name} holds no {language_name(folder.source)}–{language_name(folder.target)} "
            f"pairs{skipped}: choose a dictionary of these two languages."
        )
    description = f"{counted(len(pairs), 'pair')} as {kind} from {path.name}"
    if kind == "accepted":
        id_ = f"D{add_entries(folder, entries, reviewer, summary=description)}"
    elif kind == "rejected":
        verdicts = [(source, target, kind) for source, target, _ in pairs]
        id_ = record_imported(folder, verdicts, reviewer, description)
    else:
        id_ = _add_list(folder, kind, pairs, reviewer, description)
    return ImportReport(id_, len(pairs), description, +reading.skipped, reading.layout)


@contextmanager
def reading_of(folder: Folder, path: Path) -> Iterator[Reading]:
    """Open a dictionary or review sheet, which may be packed, in the project's languages."""
    with unpack([path], folder.languages) as files:
        yield Reading(_dictionary_among(files, path), folder.ends(), folder.pivot)


def imported_pairs(folder: Folder, kind: str) -> list[Pair]:
    """Return the distinct pairs of every "seed" or every "gold" file."""
    with folder.reading() as database:
        database.row_factory = None
        rows = database.execute(
            "SELECT source, target, band FROM word_lists JOIN listed_pairs ON list = id"
            " WHERE kind = ? ORDER BY id, listed_pairs.rowid",
            (kind,),
        )
        return list(dict.fromkeys(rows))


def list_imports(folder: Folder) -> list[Import]:
    """Return the imports that stand, newest first."""
    with folder.reading() as database:
        lists = database.execute(
            "SELECT 'L' || id, made_at, reviewer, summary FROM word_lists ORDER BY id DESC"
        )
        found = [Import(*row) for row in lists]
    found += [
        Import(f"D{action.id}", action.made_at, action.reviewer, action.summary)
        for action in recent_actions(folder, limit=-1, kind="import")
        if not action.undone_by
    ]
    return sorted(found, key=lambda done: done.made_at, reverse=True)


def undo_import(folder: Folder, id_: str, reviewer: str | None = None) -> Import:
    done = next((done for done in list_imports(folder) if done.id == id_.upper()), None)
    if done is None:
        raise BadInput(f"There is no import {id_} to undo: choose one from the list of imports.")
    if done.id.startswith("D"):
        decisions.undo(folder, int(done.id[1:]), reviewer)
    else:
        with folder.writing() as database:
            database.execute("DELETE FROM word_lists WHERE id = ?", (int(done.id[1:]),))
    return done


def record_imported(
    folder: Folder, verdicts: list[tuple[str, str, str]], reviewer: str, summary: str
) -> str:
    action = decisions.record_verdicts(folder, verdicts, reviewer, summary=summary, kind="import")
    return f"D{action}"


def _dictionary_among(files: list[InputFile], path: Path) -> InputFile:
    """FLEx and The Combine zip a LIFT file with its ranges, pictures and writing systems."""
    chosen = [file for file in files if file.suffix == ".lift"] or files
    if len(chosen) > 1:
        raise BadInput(f"{path.name} holds {len(chosen)} files: import one dictionary at a time.")
    return chosen[0]


def _usable(entries: list[Entry], kind: str, skipped: Counter[str]) -> list[Entry]:
    """Leave out what the file itself marks otherwise, and what is too long to be a word."""
    statuses = {t.status for entry in entries for s in entry.senses for t in s.translations}
    if kind != "rejected":
        wanted = {"accepted", "bulk"}
    else:
        wanted = statuses & {"rejected"} or statuses & {"candidate"} or statuses
    usable = []
    for entry in entries:
        if len(entry.senses) > MOST_SENSES:
            raise BadInput(
                f"“{entry.headword[:40]}” has more than {MOST_SENSES:,} senses: check that the "
                "headwords are in the right column."
            )
        senses = []
        for sense in entry.senses:
            kept = []
            for translation in sense.translations:
                if max(len(entry.headword), len(translation.text)) > LONGEST_WORD:
                    skipped[f"longer than {LONGEST_WORD} characters"] += 1
                elif translation.status not in wanted:
                    skipped[f"marked {translation.status}"] += 1
                else:
                    kept.append(translation)
            if kept:
                whole = len(kept) == len(sense.translations)
                senses.append(sense if whole else replace(sense, translations=tuple(kept)))
        if senses:
            usable.append(
                entry if tuple(senses) == entry.senses else replace(entry, senses=tuple(senses))
            )
    return usable


def _with_even_bands(pairs: list[Pair]) -> list[Pair]:
    """Spell each band as most rows do, so that "low" and "LOW" are one."""
    bands = [band for band, _ in Counter(band for _, _, band in pairs).most_common()]
    keys = {band: fold(normalize("NFKC", band)).rstrip(".") for band in bands}
    usual = {keys[band]: band for band in reversed(bands)}
    return [(source, target, usual[keys[band]]) for source, target, band in pairs]


def _add_list(folder: Folder, kind: str, pairs: list[Pair], reviewer: str, summary: str) -> str:
    with folder.writing() as database:
        number = database.execute(
            "INSERT INTO word_lists VALUES (NULL, ?, ?, ?, ?)", (kind, now(), reviewer, summary)
        ).lastrowid
        database.executemany(
            "INSERT INTO listed_pairs VALUES (?, ?, ?, ?)", ((number, *pair) for pair in pairs)
        )
    return f"L{number}"
