"""The decisions as a run learns from them."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from bilex.project import log
from bilex.project.article import IN_DICTIONARY
from bilex.project.folder import Folder
from bilex.project.log import SIDES


@dataclass(frozen=True)
class Feedback:
    """What a run learns from. A disputed pair is neither accepted nor rejected."""

    accepted: list[tuple[str, str]]
    rejected: list[tuple[str, str]]
    sampled: list[tuple[str, str, bool]]
    """Verdicts on first candidates in the random-sample queue, where none goes unjudged."""
    merges: dict[str, dict[str, str]]
    """For each language, the right lemma of each wrong one, which is folded."""
    non_words: dict[str, set[str]]
    """For each language, folded."""


def feedback(folder: Folder) -> Feedback:
    """Return the decisions in the words of the corpora, however the entries write them."""
    with folder.reading() as database:
        database.execute("BEGIN")
        pairs = database.execute("SELECT * FROM pairs").fetchall()
        sampled = sampled_verdicts(database)
        languages = dict(zip(folder.ends(), SIDES, strict=True))
        merges = {language: log.merges(database, side) for language, side in languages.items()}
        unwords = {language: non_words(database, side) for language, side in languages.items()}
    accepted = dict.fromkeys(_as_found(folder, [p for p in pairs if p["status"] in IN_DICTIONARY]))
    rejected = [(pair["source"], pair["target"]) for pair in pairs if pair["status"] == "rejected"]
    for pair in pairs:
        if pair["status"] not in IN_DICTIONARY:  # a verdict on the lemma itself counts for more
            accepted.pop((pair["source"], pair["target"]), None)
    return Feedback(
        accepted=list(accepted),
        rejected=rejected,
        sampled=sampled,
        merges=merges,
        non_words=unwords,
    )


def sampled_verdicts(
    database: sqlite3.Connection, least_score: float | None = None
) -> list[tuple[str, str, bool]]:
    """Return whether each first candidate in the random-sample queue was right."""
    rows = database.execute(
        "SELECT source, target, status FROM pairs"
        " WHERE status != 'disputed' AND (source_key, target_key) IN ("
        "  SELECT source_key, target_key FROM standing_decisions WHERE action_kind = 'sample'"
        "  AND json_extract(detail, '$.rank') = 1"
        "  AND (?1 IS NULL OR json_extract(detail, '$.score') >= ?1))",
        (least_score,),
    )
    return [(source, target, status != "rejected") for source, target, status in rows]


def non_words(database: sqlite3.Connection, side: str) -> set[str]:
    """Return the words marked as no word, less those for which somebody's acceptance stands."""
    marked = database.execute(
        f"SELECT {side}_key FROM standing_decisions AS mark WHERE kind = 'no-word' AND {side} != ''"
        f" AND NOT EXISTS (SELECT 1 FROM pairs WHERE {side}_key = mark.{side}_key"
        "  AND status != 'rejected')"
    )
    return {key for (key,) in marked}


def _as_found(folder: Folder, pairs: list[sqlite3.Row]) -> Iterator[tuple[str, str]]:
    """Yield pairs of lemmas. A typed form comes first, and then its lemma."""
    from bilex.project.lemmas import Lemmas  # recording a verdict needs no corpus, nor NumPy

    source, target = (cache(Lemmas(folder, end).behind) for end in folder.ends())
    for pair in pairs:
        if (judged := (pair["source"], pair["target"])) == (pair["headword"], pair["translation"]):
            yield judged
        yield source(judged[0], pair["headword"]), target(judged[1], pair["translation"])
