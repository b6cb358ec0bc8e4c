"""The cells of an xlsx workbook, as text."""

import io
import re
import zipfile

from bilex.errors import BadInput
from bilex.formats.files import InputFile, check_unpacked_size, reporting_damage

MAX_CELLS = 30_000_000
_CELL_REFERENCE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)(\d{1,12})""")


def read_sheets(file: InputFile) -> list[list[list[str]]]:
    """Return the rows of each visible sheet, the sheet with the most text first."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with CalamineWorkbook.from_filelike(_repacked(file)) as book:
            visible = (
                book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                for sheet in book.sheets_metadata
                if sheet.visible == SheetVisibleEnum.Visible
            )
            sheets = [
                [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
                for sheet in visible
            ]
    except CalamineError:
        raise BadInput(f"{file.name} is no readable workbook: save it again as xlsx.") from None
    sheets.sort(key=lambda rows: -sum(bool(cell) for row in rows for cell in row))
    return sheets or [[]]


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
    """Calamine allocates the whole rectangle up to the last cell, however empty it is."""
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
