"""TSV and CSV: read however they were saved, and written so that Excel runs no cell.

The csv module lets one stray quotation mark swallow the lines that follow. Here quotation marks
count only where they enclose a whole cell, and are text everywhere else.
"""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from pathlib import Path
from types import SimpleNamespace

from bilex.formats.files import InputFile
from bilex.formats.workbook import Cell

Row = tuple[int, list[str]]
"""The number of the line on which a row starts, and its cells."""

SEPARATORS = ("\t", " ||| ", ";", "|", ",")
NO_SEPARATOR = "\n"
MAX_CELL_LINES = 200
_SAMPLE_LINES = 500
_QUOTED = r' *+"((?:[^"]++|"")*+)" *+'
# Excel runs what starts with one of = + - @, and word lists use "# " for comments.
_NEEDS_GUARD = re.compile(r"'*(?:[=+\-@\t\r]|#+(?:\s|$))")


def read_rows(file: InputFile, errors: str = "strict") -> Iterator[Row]:
    """Yield every row, empty and ragged ones too. With no separator, each line is one cell."""
    blocks = file.line_blocks(errors)
    head = next(blocks, [""])
    if declared := re.fullmatch(r'"?sep=(.)"?\s*', head[0]):
        separator, head[0] = declared[1], ""
    else:
        separator = find_separator(head)
    lines = chain(head, chain.from_iterable(blocks))
    if separator == "\t" and _has_bare_quotes("\n".join(head)):
        return enumerate((line.split("\t") for line in lines), 1)
    return _quoted_rows(lines, separator)


def too_many_columns(file: InputFile, line: int) -> str:
    return f"with too many columns (the first is line {line} of {file.name})"


def find_separator(lines: list[str]) -> str:
    """Return the separator that gives the most rows the same number of cells."""
    sample = [line for line in lines[:_SAMPLE_LINES] if line.strip()]

    def fit(separator: str) -> tuple[float, int]:
        rows = [cells for _, cells in _quoted_rows(sample, separator)]
        rows = [cells for cells in rows if len(cells) > 1 or not cells[0].startswith("#")]
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        # Titles and notes may stand above the table.
        body = len(rows) - min(5, next((i for i, row in enumerate(rows) if len(row) > 1), 0))
        agreeing = widths.total() if separator == "\t" else max(widths.values(), default=0)
        if 2 * agreeing <= body or 3 * agreeing < len(rows):
            return 0, 0
        left_over = sum(cell.count('"') for cells in rows for cell in cells)
        return (1 if separator == "\t" else agreeing / len(rows)), -left_over

    text = "\n".join(sample)
    fits = {separator: fit(separator) for separator in SEPARATORS if separator in text}
    best = max(fits, key=fits.__getitem__, default=NO_SEPARATOR)
    if fits.get("\t", (0, 0))[0]:
        return "\t"
    return best if fits.get(best, (0, 0))[0] else NO_SEPARATOR


def _has_bare_quotes(text: str) -> bool:
    """A program that quotes cells doubles the marks inside them."""
    return len(re.findall(r' "(?<=\w ")\w', text)) > len(re.findall(r' ""(?<=\w "")\w', text))


def _quoted_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    source = iter(lines)
    ahead: deque[str] = deque()
    number = 0
    cells: list[str] = []
    while (line := ahead.popleft() if ahead else next(source, None)) is not None:
        number += 1
        if '"' not in line:
            yield number, (cells := line.split(separator))
            continue
        taken = [line]
        if line.count('"') % 2:
            ahead.extend(islice(source, MAX_CELL_LINES - len(ahead)))
            taken += [
                ahead.popleft() for _ in range(_more_lines(line, ahead, separator, len(cells)))
            ]
        width_above, cells = len(cells), _cells("\n".join(taken), separator)
        if separator == "\t" and len(cells) < width_above == line.count("\t") + 1:
            # A mark opens in one cell and another happens to close in the next.
            cells = cells if taken[1:] else line.split("\t")
        yield number, cells
        number += len(taken) - 1


def _more_lines(first: str, ahead: deque[str], separator: str, width_above: int) -> int:
    """Return how many more lines a row takes, if its quotation mark opens a cell with breaks."""
    closing = next((i for i, line in enumerate(ahead, 1) if line.count('"') % 2), 0)
    lines = [first, *islice(ahead, closing)]
    text = "\n".join(lines)
    if not closing or not _patterns(separator)[1].fullmatch(text):
        return 0
    width = len(_cells(text, separator))
    below = len(_cells(ahead[closing], separator)) if closing < len(ahead) else 0
    usual = next((count for count in (width_above, below) if count > 1), width)
    each_is_a_row = usual > 1 and all(line.count(separator) == usual - 1 for line in lines if line)
    # Those are two stray marks, unless punctuation inside a quoted cell explains it as well.
    is_likely = sum(map(bool, lines)) == 2 or text.count('"') > 2
    is_explained = separator != "\t" and width == usual and is_likely
    return 0 if each_is_a_row and not is_explained else closing


def _cells(text: str, separator: str) -> list[str]:
    found = _patterns(separator)[0].findall(separator + text)
    return [plain or quoted.replace('""', '"') for quoted, plain in found]


@cache
def _patterns(separator: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Return the patterns of a cell with its separator, and of a well-formed row."""
    mark = re.escape(separator)
    plain = f"[^{mark}\n]*+" if len(separator) == 1 else f"(?:(?!{mark}).)*+"
    cell = rf"(?:{_QUOTED}(?={mark}|\Z)|({plain}))"
    return re.compile(mark + cell), re.compile(f"(?>{cell})(?:{mark}{cell})*+")


def guarded(text: str) -> str:
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _NEEDS_GUARD.match(text) else text


def write_delimited(path: Path, rows: Iterable[Sequence[Cell]], separator: str) -> None:
    """Excel needs a byte order mark to know that the text is UTF-8, and guards on formulas."""
    rows = ([guarded(c) if c and isinstance(c, str) else c for c in row] for row in rows)
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator, lineterminator="\n").writerows(rows)


def tsv_cells(texts: Iterable[str]) -> list[str]:
    """Guard and quote each text once, for a file that repeats it on many rows."""
    cells: list[str] = []
    writer = csv.writer(SimpleNamespace(write=cells.append), delimiter="\t")
    writer.writerows([guarded(text)] for text in texts)
    return [cell.removesuffix("\r\n") for cell in cells]
