"""Share a queue out, so that reviewers are served different headwords and keep their places."""

import sqlite3
import time
from collections.abc import Sequence
from itertools import islice

from bilex.project.folder import Folder
from bilex.review.standing import Standing

HAND = 100
"""Cards that a browser holds, so that the review goes on through a slow or absent server."""
SMALLEST_HAND = 10
LAPSE_SECONDS = 15 * 60


def claim(
    folder: Folder,
    reviewer: str,
    standing: Standing,
    queue: Sequence[str],
    held: Sequence[str] | None,
) -> list[str]:
    """Top up the reviewer's hand from the queue, less what has been decided or taken meanwhile.

    `held` is what the browser has in hand; None, in a new tab, takes up the stored hand.
    """
    language = getattr(folder, standing.side)
    (seen,) = standing.database.execute("SELECT coalesce(max(id), 0) FROM decisions").fetchone()
    with folder.writing() as database:
        now = time.time()
        claims = database.execute(
            "SELECT * FROM claims WHERE language = ? ORDER BY id", (language,)
        ).fetchall()
        if held is None:
            held = [row["word"] for row in claims if row["reviewer"] == reviewer]
        taken = {
            row["word"]
            for row in claims
            if row["reviewer"] != reviewer and row["renewed_at"] > now - LAPSE_SECONDS
        }
        decided_since = database.execute(
            f"SELECT {standing.side} FROM decisions WHERE id > ?", (seen,)
        )
        taken.update(word for (word,) in decided_since)
        still_open = set(held).intersection(queue) - taken
        hand = [word for word in dict.fromkeys(held) if word in still_open]
        size = min(HAND, max(SMALLEST_HAND, len(queue) // 3))  # leave others part of a short queue
        free = (word for word in queue if word not in taken and word not in still_open)
        hand += islice(free, max(size - len(hand), 0))
        database.execute("DELETE FROM claims WHERE reviewer = ?", (reviewer,))
        database.executemany(
            "REPLACE INTO claims VALUES (NULL, ?, ?, ?, ?)",
            [(language, word, reviewer, now) for word in hand],
        )
    return hand


def release(database: sqlite3.Connection, reviewer: str, word: str) -> None:
    """Take a word out of the stored hand, so that a reload does not bring a skipped one back."""
    database.execute("DELETE FROM claims WHERE reviewer = ? AND word = ?", (reviewer, word))
