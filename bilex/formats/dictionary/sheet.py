"""The review sheet: an xlsx workbook of candidates, with a column for a colleague's verdicts.

Each row holds its own two words, so rows may be sorted, deleted or added.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from bilex.errors import BadInput
from bilex.formats.dictionary.glossary import tables
from bilex.formats.dictionary.reading import NO_TRANSLATION, Reading, one_line
from bilex.formats.workbook import fill_sheet, new_workbook
from bilex.text.languages import language_name
from bilex.text.tokens import fold

# An x is a tick in some countries and a refusal in others, so it is neither here.
_VERDICTS = {
    **dict.fromkeys(("yes", "y", "accept", "accepted", "ok", "1", "true", "✓", "✔"), "accepted"),
    **dict.fromkeys(("no", "n", "reject", "rejected", "0", "false", "✗", "✘"), "rejected"),
}
_ADVICE = "Say yes or no, or leave the cell empty. You may sort and delete rows."
_WIDTHS = (18, 22, 10, 26, 12, 8, 24, 50, 50)


class SheetRow(NamedTuple):
    headword: str
    candidate: str
    word_class: str
    score: float
    pivot_words: str
    headword_example: str
    candidate_example: str


def write_sheet(path: Path, languages: tuple[str, str], rows: Iterable[SheetRow]) -> None:
    near, far = map(language_name, languages)
    header = (near, far, "Verdict", "Other translations", "Class", "Score", "Linked by")
    table = [(*header, f"{near} sentence", f"{far} sentence")]
    with new_workbook(path) as book:
        sheet = book.add_worksheet("Review")
        to_fill = book.add_format({"bg_color": "#FFF8DC", "num_format": "@", "border": 4})
        for place, width in enumerate(_WIDTHS):
            sheet.set_column(place, place, width, to_fill if place in (2, 3) else None)
        last = fill_sheet(book, sheet, [*table, *((*row[:2], "", "", *row[2:]) for row in rows)])
        choice = {"validate": "list", "source": ["yes", "no"], "input_message": _ADVICE}
        sheet.data_validation(1, 2, last, 2, choice | {"show_error": False})
        hint = "Type any right translation that is missing, with ; between several."
        sheet.data_validation(1, 3, last, 3, {"validate": "any", "input_message": hint})


def read_verdicts(reading: Reading) -> list[tuple[str, str, str]]:
    """Return (source, target, verdict) for each pair that has one."""
    found: dict[tuple[str, str], tuple[int, tuple[str, str, str]]] = {}
    for line, verdict in _verdicts(reading):
        first, earlier = found.setdefault((fold(verdict[0]), fold(verdict[1])), (line, verdict))
        if earlier[2] != verdict[2]:
            raise BadInput(
                f"Rows {first} and {line} of {reading.file.name} both accept and reject "
                f"{verdict[0]} – {verdict[1]}: keep one verdict."
            )
    return [verdict for _, verdict in found.values()]


def _verdicts(reading: Reading) -> Iterator[tuple[int, tuple[str, str, str]]]:
    for rows, layout in tables(reading):
        if "verdict" not in layout.fields:
            raise BadInput(
                f"{reading.file.name} has no column headed Verdict: put the header back, or "
                "import the file as a dictionary."
            )
        other = layout.fields.get("other_translations", -1)
        step = -1 if layout.turned else 1
        places = (*(layout.source, layout.target)[::step], layout.fields["verdict"], other)
        for line, cells in rows:
            headword, candidate, mark, typed = (
                cells[place] if 0 <= place < len(cells) else "" for place in places
            )
            given = [(word, "accepted") for word in re.split(r"[;\n]", typed) if word.strip()]
            if mark:
                given.append((candidate, _verdict(reading, line, mark)))
            reading.skipped["without a verdict"] += not given
            for word, verdict in given:
                source, target = (one_line(headword), one_line(word))[::step]
                if source and target:
                    yield line, (source, target, verdict)
                else:
                    reading.skipped[NO_TRANSLATION] += 1


def _verdict(reading: Reading, line: int, mark: str) -> str:
    if verdict := _VERDICTS.get(fold(mark).rstrip(".")):
        return verdict
    raise BadInput(
        f"Row {line} of {reading.file.name} has the verdict “{mark[:40]}”: "
        "write yes or no, or leave it empty."
    )
