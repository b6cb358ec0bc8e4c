"""Verify a project: its database, its log of decisions, and the files of its corpora and runs."""

import sqlite3
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from bilex.errors import BilexError
from bilex.failures import DAMAGED
from bilex.project import log
from bilex.project.corpora import Corpus, list_corpora
from bilex.project.folder import Folder
from bilex.project.garbage import without_collecting_garbage
from bilex.project.runs import finished_runs, open_run

SOUND = "The project is sound: its database, decisions, corpora and runs all read back."
UNREADABLE = (OSError, ValueError, EOFError, LookupError, zipfile.BadZipFile, BilexError)


@without_collecting_garbage()
def check(folder: Folder) -> list[str]:
    """Return one sentence for each fault, with its remedy."""
    with folder.reading() as database:
        database.execute("BEGIN")
        if database.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            return [DAMAGED]
        if database.execute("PRAGMA foreign_key_check").fetchone() or not _follows_log(database):
            return ["The dictionary and the log of decisions disagree: restore a backup."]
    return list(_unreadable_parts(folder))


def _follows_log(database: sqlite3.Connection) -> bool:
    words = [key for (key,) in database.execute("SELECT DISTINCT source_key FROM decisions")]
    replayed = {
        (source, target, pair.status)
        for source, article in log.read_articles(database, words).items()
        for target, pair in article.pairs.items()
    }
    stored = database.execute("SELECT source_key, target_key, status FROM pairs")
    return replayed == set(map(tuple, stored))


def _unreadable_parts(folder: Folder) -> Iterator[str]:
    for corpus in list_corpora(folder):
        try:
            _read_corpus(corpus)
        except UNREADABLE:
            yield f"Corpus {corpus.id} ({corpus.name}) is damaged: remove it and load it again."
    for run in finished_runs(folder):
        try:
            _read_arrays(run.path)
            open_run(folder, run.id).table(1)
        except UNREADABLE:
            yield f"Run {run.id} is damaged: remove it and extract again."


def _read_corpus(corpus: Corpus) -> None:
    _read_arrays(corpus.path)
    for side in map(corpus.side, corpus.languages):
        side.sentences_with(side.tokens(corpus.sentences - 1)[0].lemma)
        if sum(1 for _ in side.sentences()) != corpus.sentences:
            raise EOFError


def _read_arrays(directory: Path) -> None:
    for path in directory.rglob("*.npy"):
        np.load(path, mmap_mode="r")
    for path in directory.rglob("*.npz"):
        with zipfile.ZipFile(path) as archive:
            if archive.testzip():
                raise zipfile.BadZipFile
