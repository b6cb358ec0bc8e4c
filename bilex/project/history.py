"""Who decided what, and when."""

import json
from typing import NamedTuple

from bilex.project import log
from bilex.project.folder import Folder
from bilex.project.wording import Wording
from bilex.text.tokens import fold

_ACTIONS = (
    "SELECT done.id, done.kind, done.reviewer, done.made_at, done.summary,"
    " undo.reviewer AS undone_by FROM actions AS done LEFT JOIN actions AS undo"
    " ON undo.undoes = done.id"
)
_MARKS = {
    "skipped": "skipped",
    "flagged": "flagged",
    "unflagged": "took the flag off",
    "no-word": "marked as no word",
}


class Action(NamedTuple):
    id: int
    kind: str
    reviewer: str
    made_at: str
    summary: str
    undone_by: str | None


def recent_actions(
    folder: Folder, limit: int = 50, kind: str | None = None, about: str = ""
) -> list[Action]:
    """Return the newest first. An undo shows on the action that it cancelled.

    `about` is part of a summary, or a reviewer's name.
    """
    with folder.reading() as database:
        rows = database.execute(
            f"{_ACTIONS} WHERE {'done.kind = :kind' if kind else 'done.undoes IS NULL'}"
            " AND (instr(lower(done.summary), lower(:about)) OR done.reviewer = :about)"
            " ORDER BY done.id DESC LIMIT :limit",
            {"kind": kind, "about": about, "limit": limit},
        )
        return [Action(*row) for row in rows]


def history(folder: Folder, word: str, side: str = "source") -> list[Action]:
    """Return the actions on a word, newest first, each summed up by what it did to this word."""
    with folder.reading() as database:
        merged = [
            key for key, right in log.merges(database, side).items() if fold(right) == fold(word)
        ]
        decisions = database.execute(
            f"SELECT * FROM decisions WHERE {side}_key IN (SELECT value FROM json_each(?))"
            " ORDER BY id",
            (log.to_json([fold(word), *merged]),),
        ).fetchall()
        deeds: dict[int, dict[str, list[str]]] = {}
        for row in decisions:
            kind, detail = row["kind"], json.loads(row["detail"] or "{}")
            if kind == "edited":
                deed, what = "wrote", _in_one_line(detail)
            elif kind == "merged":
                deed, what = "merged", f"{row[side]} into {detail['into']}"
            elif kind in _MARKS:
                deed, what = _MARKS[kind], detail.get("note", "")
            elif kind != "reviewed":
                deed = "withdrew the verdict on" if kind == "withdrawn" else kind
                what = row["target" if side == "source" else "source"]
            else:
                continue
            deeds.setdefault(row["action"], {}).setdefault(deed, []).append(what)
        actions = database.execute(
            f"{_ACTIONS} WHERE done.id IN (SELECT value FROM json_each(?)) ORDER BY done.id DESC",
            (log.to_json(list(deeds)),),
        ).fetchall()
    return [
        Action(*row)._replace(
            summary="; ".join(
                f"{deed} {', '.join(words)}".strip() for deed, words in deeds[row["id"]].items()
            )
        )
        for row in actions
    ]


def _in_one_line(wording: Wording) -> str:
    parts = [wording["headword"], wording["part_of_speech"], wording["gender"], wording["note"]]
    for number, sense in enumerate(wording["senses"], 1):
        texts = ", ".join(f"{t['text']} {t['gender']}".strip() for t in sense["translations"])
        quoted = [f"“{example['source'] or example['target']}”" for example in sense["examples"]]
        parts += [f"{number}.", sense["label"], texts, sense["note"], *quoted]
    return " ".join(filter(None, parts))
