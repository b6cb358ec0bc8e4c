"""Tables that open correctly in Excel, where no cell runs as a formula."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

from bilex.errors import BadInput

Cell = str | float | None

MOST_ROWS = 1_048_576
LONGEST_CELL = 32_767

# Excel runs what starts with one of = + - @, and word lists use "# " for comments.
_NEEDS_GUARD = re.compile(r"'*(?:[=+\-@\t\r]|#+(?:\s|$))")


def guarded(text: str) -> str:
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _NEEDS_GUARD.match(text) else text


def write_delimited(path: Path, rows: Iterable[Sequence[Cell]], separator: str) -> None:
    """The byte order mark is what tells Excel that the text is UTF-8."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=separator, lineterminator="\n")
        writer.writerows(
            [guarded(c) if c and isinstance(c, str) else c for c in row] for row in rows
        )


@contextmanager
def new_workbook(path: Path) -> Iterator[Any]:
    from xlsxwriter import Workbook

    book = Workbook(content := BytesIO(), {"in_memory": True})
    yield book
    book.close()
    path.write_bytes(content.getbuffer())


def fill_sheet(book: Any, sheet: Any, rows: Iterable[Sequence[Cell]], top: int = 0) -> int:
    """Write a header and its rows from row `top` down, with a filter, and return the last row."""
    header, *body = rows
    if top + len(body) >= MOST_ROWS:
        raise BadInput(f"A sheet holds at most {MOST_ROWS:,} rows: ask for fewer, or export CSV.")
    sheet.write_row(top, 0, header, book.add_format({"bold": True, "bottom": 1}))
    for number, row in enumerate(body, top + 1):
        for place, cell in enumerate(row):
            if cell is None or cell == "":
                continue
            if not isinstance(cell, str):
                sheet.write_number(number, place, cell)
            elif len(cell) > LONGEST_CELL:
                raise BadInput(
                    f"Row {number + 1} has a text of over {LONGEST_CELL:,} characters, which no "
                    "cell holds: shorten it, or export another format."
                )
            elif cell.startswith("<r>") and cell.endswith("</r>"):
                # XlsxWriter would take this for its own markup, and write it unescaped.
                sheet.write_rich_string(number, place, *cell)
            else:
                sheet.write_string(number, place, cell)
    sheet.freeze_panes(top + 1, 0)
    sheet.autofilter(top, 0, top + len(body), len(header) - 1)
    return top + len(body)
