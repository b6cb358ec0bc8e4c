"""The rows of a TSV, CSV or xlsx file, however it was saved.

The csv module lets one stray quotation mark swallow the lines that follow. Here quotation marks
count only where they enclose a whole cell, and are text everywhere else.
"""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice

from bilex.formats.files import InputFile
from bilex.formats.workbook import read_sheets

Row = tuple[int, list[str]]
"""The number of the line on which a row starts, and its cells."""

SEPARATORS = ("\t", " ||| ", ";", "|", ",")
NO_SEPARATOR = "\n"
MAX_CELL_LINES = 200
_SAMPLE_LINES = 500
_QUOTED = r' *+"((?:[^"]++|"")*+)" *+'


def read_rows(file: InputFile, errors: str = "strict") -> Iterator[Row]:
    """Yield every row, empty and ragged ones too. With no separator, each line is one cell."""
    if file.suffix == ".xlsx":
        return enumerate(read_sheets(file)[0], 1)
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


def find_separator(lines: list[str]) -> str:
    """Return the separator that gives the most rows the same number of cells."""
    sample = [line for line in lines[:_SAMPLE_LINES] if line.strip() and line[0] != "#"] or lines

    def fit(separator: str) -> tuple[float, int]:
        rows = [cells for _, cells in _quoted_rows(sample, separator)]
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
    while (line := ahead.popleft() if ahead else next(source, None)) is not None:
        number += 1
        if '"' not in line:
            yield number, line.split(separator)
            continue
        cells, extra = _cells(line, separator), 0
        if line.count('"') % 2:
            ahead.extend(islice(source, MAX_CELL_LINES - len(ahead)))
            cells, extra = _row_over_lines(line, ahead, separator) or (cells, 0)
        yield number, cells
        number += extra
        for _ in range(extra):
            ahead.popleft()


def _row_over_lines(first: str, ahead: deque[str], separator: str) -> tuple[list[str], int] | None:
    """Return the cells of a row with line breaks in it, and how many more lines it takes."""
    closing = next((i for i, line in enumerate(ahead, 1) if line.count('"') % 2), 0)
    lines = [first, *islice(ahead, closing)]
    text = "\n".join(lines)
    if not closing or not _patterns(separator)[1].fullmatch(text):
        return None
    cells = _cells(text, separator)
    each_is_a_row = len(cells) > 1 and all(
        line.count(separator) == len(cells) - 1 for line in lines if line
    )
    # Two stray marks, unless one comma inside the cell can explain it.
    if each_is_a_row and (separator != "," or sum(map(bool, lines)) > 2):
        return None
    return cells, closing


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
