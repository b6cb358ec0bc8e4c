"""Record decisions, undo them, and read the dictionary that they make."""

import json
from collections import Counter
from collections.abc import Iterable

from bilex.errors import BadInput
from bilex.formats.entry import Entry
from bilex.project import log
from bilex.project.article import IN_DICTIONARY, VERDICTS
from bilex.project.folder import Folder
from bilex.project.garbage import without_collecting_garbage
from bilex.project.log import Decision
from bilex.project.wording import (
    as_entry,
    tidy,
)


def verdict_on(source: str, target: str, verdict: str, **detail: object) -> Decision:
    if verdict not in VERDICTS:
        raise BadInput(f"There is no verdict called {verdict!r}: say accepted or rejected.")
    given = {name: value for name, value in detail.items() if value}
    return Decision(verdict, tidy(source), tidy(target), given)


def record_verdicts(
    folder: Folder,
    verdicts: Iterable[tuple[str, str, str]],
    reviewer: str,
    *,
    bulk: bool = False,
    summary: str = "",
    kind: str = "verdicts",
) -> int:
    """Record (source, target, verdict) triples as one action, and return it for `undo`."""
    decisions = [verdict_on(*verdict, bulk=bulk) for verdict in verdicts]
    tally = Counter(decision.kind for decision in decisions)
    summary = summary or ", ".join(f"{count:,} {kind}" for kind, count in tally.items())
    with folder.writing() as database:
        return log.append(database, decisions, reviewer, kind, summary)


@without_collecting_garbage()
def undo(folder: Folder, action: int, reviewer: str | None = None) -> None:
    with folder.writing() as database:
        log.cancel(database, action, reviewer)


@without_collecting_garbage()
def entries(folder: Folder) -> list[Entry]:
    """Return the dictionary: every entry that has an accepted translation."""
    with folder.reading() as database:
        rows = database.execute(
            "SELECT headword, wording FROM entries ORDER BY source_key, position"
        ).fetchall()
    sharing, numbered = Counter(headword for headword, _ in rows), Counter[str]()
    found = []
    for headword, wording in rows:
        if sharing[headword] > 1:
            numbered[headword] += 1
        found.append(as_entry(json.loads(wording), numbered[headword]))
    return found


def count_accepted(folder: Folder) -> int:
    with folder.reading() as database:
        query = "SELECT count(*) FROM pairs WHERE status IN (?, ?)"
        return database.execute(query, IN_DICTIONARY).fetchone()[0]
