"""Which words of one language have been dealt with, and by whom."""

import json
import sqlite3
from functools import cached_property

from bilex.project import log
from bilex.project.feedback import non_words


class Standing:
    """Every word here is folded. `side` is "source" or "target"."""

    def __init__(self, database: sqlite3.Connection, side: str) -> None:
        self.database = database
        self.side = side

    def _words(self, rows: str, *values: str) -> list[str]:
        """One JSON array crosses into Python several times as fast as its rows would."""
        query = f"SELECT json_group_array({self.side}_key) FROM {rows}"
        return json.loads(self.database.execute(query, values).fetchone()[0])

    def with_status(self, *statuses: str) -> set[str]:
        marks = ", ".join("?" * len(statuses))
        return set(self._words(f"pairs WHERE status IN ({marks})", *statuses))

    def marked(self, kind: str, condition: str = "1", *values: str) -> list[str]:
        """Return the words under a kind of decision, in the order of their last marking."""
        rows = (
            f"(SELECT {self.side}_key FROM standing_decisions"
            f" WHERE kind = ? AND {self.side} != '' AND {condition} ORDER BY id DESC)"
        )
        return list(dict.fromkeys(self._words(rows, kind, *values)))[::-1]

    @cached_property
    def translated(self) -> set[str]:
        return self.with_status("accepted", "bulk")

    @cached_property
    def reviewed(self) -> set[str]:
        return set(self.marked("reviewed"))

    @cached_property
    def merges(self) -> dict[str, str]:
        """The right lemma, as it is spelt, of each wrong one."""
        return log.merges(self.database, self.side)

    @cached_property
    def struck_out(self) -> set[str]:
        """Wrong lemmas and non-words."""
        return self.merges.keys() | non_words(self.database, self.side)

    @cached_property
    def flags(self) -> dict[str, dict[str, str]]:
        """Each flagged word's spelling, reviewer and note, oldest first."""
        marks = self.database.execute(
            f"SELECT {self.side}_key AS key, {self.side} AS word, kind, reviewer,"
            " json_extract(detail, '$.note') AS note FROM standing_decisions"
            f" WHERE kind IN ('flagged', 'unflagged') AND {self.side} != '' ORDER BY id"
        )
        last = {mark["key"]: mark for mark in marks}
        return {key: dict(mark) for key, mark in last.items() if mark["kind"] == "flagged"}

    @cached_property
    def decided(self) -> set[str]:
        return self.translated | self.reviewed | self.struck_out


def side_of(reverse: bool) -> str:
    """Name the side that a run's headwords are on."""
    return log.SIDES[reverse]
