"""The append-only log of decisions, and the tables that say what it comes to."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from bilex.errors import BadInput
from bilex.project.article import Article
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
    _bring_up_to_date(database, action)
    return action


def cancel(
    database: sqlite3.Connection, action: int, reviewer: str | None, token: str | None = None
) -> None:
    """Undo an action, by default in its own reviewer's name. Undoing it again changes nothing."""
    done = database.execute("SELECT * FROM actions WHERE id = ?", (action,)).fetchone()
    if done is None or done["undoes"]:
        raise BadInput(f"There is no action {action} to undo: choose one from the history.")
    if not database.execute("SELECT 1 FROM actions WHERE undoes = ?", (action,)).fetchone():
        _add_action(database, "undo", reviewer or done["reviewer"], done["summary"], token, action)
        _bring_up_to_date(database, action)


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
    source_merges, target_merges = (merges(database, side) for side in SIDES)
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
    now = datetime.now(UTC).isoformat(timespec="seconds")
    return database.execute(
        "INSERT INTO actions VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING id",
        (kind, reviewer.strip(), now, summary, token, undoes),
    ).fetchone()["id"]


def _words_changed_by(database: sqlite3.Connection, action: int) -> set[str]:
    words = set()
    for kind, source, target, detail in database.execute(
        "SELECT kind, source_key, target_key, detail FROM decisions WHERE action = ?", (action,)
    ).fetchall():
        words.add(source)
        if kind == "merged" and source:
            words.add(fold(json.loads(detail)["into"]))
            words.update(map(fold, merges(database, "source").values()))
        elif kind == "merged":
            users = database.execute(
                "SELECT source_key FROM decisions"
                " WHERE target_key IN (SELECT value FROM json_each(?))",
                (to_json([target, *merges(database, "target")]),),
            )
            words.update(key for (key,) in users)
    source_merges = merges(database, "source")
    return (words | {fold(source_merges[key]) for key in words if key in source_merges}) - {""}


def _bring_up_to_date(database: sqlite3.Connection, action: int) -> None:
    words = _words_changed_by(database, action)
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
