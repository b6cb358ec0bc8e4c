"""Workbooks in xlsx: their cells read as text, and written so that none is a formula."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bilex.errors import BadInput
from bilex.formats.files import InputFile, check_unpacked_size, reporting_damage

Cell = str | float | None

MOST_ROWS = 1_048_576
LONGEST_CELL = 32_767
MAX_CELLS = 30_000_000
_CELL_REFERENCE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)(\d{1,12}+)(?![^<>]{0,200}/>)""")


def read_sheets(file: InputFile) -> list[list[list[str]]]:
    """Return the rows of each visible sheet, the sheet with the most text first."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with CalamineWorkbook.from_filelike(_repacked(file)) as book:
            visible = (
                book.get_sheet_by_name(sheet.name, load_merged_cells=True)
                for sheet in book.sheets_metadata
                if sheet.visible == SheetVisibleEnum.Visible
            )
            sheets = list(map(_rows, visible))
    except CalamineError:
        raise BadInput(f"{file.name} is no readable workbook: save it again as xlsx.") from None
    sheets.sort(key=lambda rows: -sum(bool(cell) for row in rows for cell in row))
    return sheets or [[]]


def _rows(sheet: Any) -> list[list[str]]:
    """A cell that is merged downwards, as a headword is beside its translations, fills its rows."""
    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        if left == right and top < len(rows) and left < len(rows[top]) and rows[top][left]:
            for below in range(top + 1, min(bottom + 1, len(rows))):
                if rows[below][left]:
                    break
                rows[below][left] = rows[top][left]
    return rows


def _repacked(file: InputFile) -> io.BytesIO:
    """Check the sizes, and drop the zip extra fields of Hancom Cell, which calamine refuses."""
    data = b"".join(file.chunks())
    if not data:
        raise BadInput(f"{file.name} is empty: choose a workbook that holds text.")
    result = io.BytesIO()
    with (
        reporting_damage(file.name),
        zipfile.ZipFile(io.BytesIO(data)) as original,
        zipfile.ZipFile(result, "w") as copy,
    ):
        unpacked = sum(member.file_size for member in original.infolist())
        check_unpacked_size(file.name, unpacked, file.packed_size)
        for name in set(original.namelist()):
            content = original.read(name)
            if b"sheetData" in content:
                _check_area(file, content)
            copy.writestr(name, content)
    result.seek(0)
    return result


def _check_area(file: InputFile, sheet: bytes) -> None:
    """Calamine allocates the whole rectangle up to the last value, however empty it is."""
    height, columns = 0, set()
    for letters, digits in map(re.Match.groups, _CELL_REFERENCE.finditer(sheet)):
        if letters:
            columns.add(letters.upper()[:8])
            height = max(height, int(digits))
    widths = (sum((c - 64) * 26**i for i, c in enumerate(reversed(name))) for name in columns)
    if height * max(widths, default=0) > MAX_CELLS:
        raise BadInput(
            f"A sheet of {file.name} spans more than {MAX_CELLS:,} cells:"
            " delete its far rows and columns, or save it as CSV."
        )


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


@contextmanager
def new_workbook(path: Path) -> Iterator[Any]:
    from xlsxwriter import Workbook

    book = Workbook(content := io.BytesIO(), {"in_memory": True})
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
