"""The append-only log of decisions, and the tables that say what it comes to."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from bilex.errors import BadInput
from bilex.project.article import Article
from bilex.project.times import now
from bilex.project.wording import entry_id, translations_in
from bilex.text.tokens import fold

SIDES = ("source", "target")
to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Decision(NamedTuple):
    kind: str
    """On a pair: accepted, rejected or withdrawn. On an entry: edited.

    On a word of either language: reviewed, skipped, flagged, unflagged, merged or no-word.
    """
    source: str = ""
    target: str = ""
    detail: Mapping[str, Any] | None = None
    entry: str = ""
    """The source word's first entry, unless given."""


def on_word(kind: str, side: str, word: str, **detail: str) -> Decision:
    source, target = (word, "") if side == "source" else ("", word)
    return Decision(kind, source, target, detail)


def append(
    database: sqlite3.Connection,
    decisions: Collection[Decision],
    reviewer: str,
    kind: str,
    summary: str,
    token: str | None = None,
) -> int:
    """Add one action, the unit of undo, and return its identifier."""
    merges_before = _all_merges(database)
    action = _add_action(database, kind, reviewer, summary, token)
    database.executemany(
        "INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (
                action,
                decision.kind,
                decision.entry or (decision.source and entry_id(decision.source)),
                decision.source,
                decision.target,
                fold(decision.source),
                fold(decision.target),
                to_json(decision.detail) if decision.detail else None,
            )
            for decision in decisions
        ),
    )
    _bring_up_to_date(database, _words_changed_by(database, action, merges_before))
    return action


def cancel(
    database: sqlite3.Connection, action: int, reviewer: str | None, token: str | None = None
) -> None:
    """Undo an action, by default in its own reviewer's name. Undoing it again changes nothing."""
    done = database.execute("SELECT * FROM actions WHERE id = ?", (action,)).fetchone()
    if done is None or done["undoes"]:
        raise BadInput(f"There is no action {action} to undo: choose one from the history.")
    if not database.execute("SELECT 1 FROM actions WHERE undoes = ?", (action,)).fetchone():
        merges_before = _all_merges(database)
        _add_action(database, "undo", reviewer or done["reviewer"], done["summary"], token, action)
        _bring_up_to_date(database, _words_changed_by(database, action, merges_before))


def action_with_token(database: sqlite3.Connection, token: str) -> int | None:
    found = database.execute("SELECT id FROM actions WHERE token = ?", (token,)).fetchone()
    return found and found["id"]


def merges(database: sqlite3.Connection, side: str) -> dict[str, str]:
    """Map each wrong lemma, folded, to the right one at the end of its chain of merges."""
    steps = dict(
        database.execute(
            f"SELECT {side}_key, json_extract(detail, '$.into') FROM standing_decisions"
            f" WHERE kind = 'merged' AND {side} != '' ORDER BY id"
        ).fetchall()
    )
    ends = {}
    for wrong, right in steps.items():
        passed = {wrong}
        while (key := fold(right)) in steps and key not in passed:
            passed.add(key)
            right = steps[key]
        if key not in passed:
            ends[wrong] = right
    return ends


def read_articles(database: sqlite3.Connection, words: Iterable[str]) -> dict[str, Article]:
    """Replay the source words that have verdicts or wordings, keyed by the folded right lemma."""
    source_merges, target_merges = _all_merges(database)
    right_key = {wrong: fold(right) for wrong, right in source_merges.items()}
    keys = {right_key.get(key, key) for key in map(fold, words)}
    keys |= {wrong for wrong, right in right_key.items() if right in keys}
    decisions = defaultdict(list)
    for row in database.execute(
        "SELECT * FROM standing_decisions WHERE source_key IN (SELECT value FROM json_each(?))"
        " AND (target != '' OR kind = 'edited') ORDER BY id",
        (to_json(list(keys)),),
    ):
        decisions[right_key.get(row["source_key"], row["source_key"])].append(row)
    return {key: Article(rows, source_merges, target_merges) for key, rows in decisions.items()}


def _add_action(
    database: sqlite3.Connection,
    kind: str,
    reviewer: str,
    summary: str,
    token: str | None,
    undoes: int | None = None,
) -> int:
    if not reviewer.strip():
        raise BadInput("Every decision carries its reviewer's name: give one.")
    return database.execute(
        "INSERT INTO actions VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING id",
        (kind, reviewer.strip(), now(), summary, token, undoes),
    ).fetchone()["id"]


def _all_merges(database: sqlite3.Connection) -> list[dict[str, str]]:
    return [merges(database, side) for side in SIDES]


def _words_changed_by(
    database: sqlite3.Connection, action: int, merges_before: list[dict[str, str]]
) -> set[str]:
    """Making or undoing one merge can redirect a whole chain of them, so compare their ends."""
    merges_now = _all_merges(database)
    sources, targets = (
        {wrong for wrong, _ in before.items() ^ now.items()}
        for before, now in zip(merges_before, merges_now, strict=True)
    )
    rows = database.execute(
        "SELECT source_key FROM decisions"
        " WHERE action = ? OR target_key IN (SELECT value FROM json_each(?))",
        (action, to_json(list(targets))),
    )
    words = sources | {key for (key,) in rows if key}
    for right_lemma in (merges_before[0], merges_now[0]):
        words |= {fold(right_lemma[key]) for key in words & right_lemma.keys()}
    return words


def _bring_up_to_date(database: sqlite3.Connection, words: set[str]) -> None:
    for table in ("pairs", "entries"):
        database.execute(
            f"DELETE FROM {table} WHERE source_key IN (SELECT value FROM json_each(?))",
            (to_json(list(words)),),
        )
    pair_rows, entry_rows = [], []
    for key, article in sorted(read_articles(database, words).items()):
        written: dict[str, tuple[str, str]] = {}
        for position, entry in enumerate(article.entries()):
            entry_rows.append((key, position, entry["id"], entry["headword"], to_json(entry)))
            for translation in translations_in(entry):
                written.setdefault(translation["word"], (entry["headword"], translation["text"]))
        for target_key, pair in article.pairs.items():
            found_as = (article.word, pair.target)
            opinions = list(pair.opinions.values())
            tally = (pair.status, opinions.count("accepted"), opinions.count("rejected"))
            pair_rows.append(
                (key, target_key, *found_as, *written.get(pair.target, found_as), *tally)
            )
    database.executemany("INSERT INTO pairs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", pair_rows)
    database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", entry_rows)
