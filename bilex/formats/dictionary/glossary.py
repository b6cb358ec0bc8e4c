"""Dictionaries as tables of one pair to a row: TSV, CSV, xlsx, MUSE lists and OmegaT glossaries."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, product, takewhile
from pathlib import Path

from bilex.errors import BadInput
from bilex.formats.delimited import Row, read_rows, too_many_columns, unguarded, write_delimited
from bilex.formats.dictionary.columns import Layout, find_header, find_layout
from bilex.formats.dictionary.format import Format
from bilex.formats.dictionary.reading import (
    NO_TRANSLATION,
    Reading,
    number_in,
    one_line,
    paragraphs,
    score_in,
    status_in,
    time_in,
)
from bilex.formats.dictionary.reversal import turned
from bilex.formats.entry import Dictionary, Entry, Example, Sense, Translation
from bilex.formats.workbook import Cell, fill_sheet, new_workbook, read_sheets
from bilex.text.languages import language_name

_COMMENT = re.compile(r"#+(\s|$)")
_DETAILS = (
    *("part_of_speech", "gender", "homograph", "sense", "target_gender"),
    *("label", "note", "entry_note", "status", "score", "reviewer", "decided_at", "entry_id"),
)
_EXAMPLE_PARTS = ("", "_translation", "_corpus")


def read(reading: Reading) -> Iterator[Entry]:
    for rows, layout in tables(reading):
        if "verdict" in layout.fields:
            raise BadInput(
                f"{reading.file.name} has a column of verdicts: import it as a review sheet."
            )
        yield from _entries(reading, rows, layout)


def tables(reading: Reading) -> Iterator[tuple[list[Row], Layout]]:
    """Yield the rows below the header, for the fullest sheet and any other that has a header."""
    widths: dict[int, int] = {}
    if reading.file.suffix == ".xlsx":
        main, *others = (_tidied(reading, enumerate(rows, 1)) for rows in read_sheets(reading.file))
    else:
        raw = list(read_rows(reading.file))
        if reading.file.suffix == ".csv":
            widths = {line: len(cells) for line, cells in raw}
        main, others = _split_at_spaces(_tidied(reading, raw)), []
        main = [(line, list(map(unguarded, cells))) for line, cells in main]
    layout = find_layout(reading, main)
    source, target = map(language_name, reading.languages)
    reading.layout = (
        f"{source} in column {layout.source + 1}, {target} in column {layout.target + 1}"
    )
    for rows, found in [(main, layout), *((rows, find_header(reading, rows)) for rows in others)]:
        if found is None:
            reading.skipped["on sheets with no header"] += len(rows)
            continue
        if found.start:
            line, header = rows[found.start - 1]
            reading.skipped["above the header"] += found.start - 1
            rows = [row for row in rows[found.start :] if row[1] != header]
            rows = _no_wider(reading, rows, widths[line]) if widths else rows
        elif widths:
            ((usual, times),) = Counter(widths[line] for line, _ in rows).most_common(1)
            rows = _no_wider(reading, rows, usual) if times > 0.8 * len(rows) else rows
        yield rows, found


def _no_wider(reading: Reading, rows: list[Row], width: int) -> list[Row]:
    """In CSV, cells beyond the last column come of separators that nobody quoted."""
    if wider := [line for line, cells in rows if len(cells) > width]:
        reading.skipped[too_many_columns(reading.file, wider[0])] += len(wider)
    return [row for row in rows if len(row[1]) <= width]


def _tidied(reading: Reading, rows: Iterable[Row]) -> list[Row]:
    kept = []
    for line, raw in rows:
        cells = list(map(paragraphs, raw))
        while cells and not cells[-1]:
            cells.pop()
        # A workbook has no comments, but a heading alone on its row is skipped as unpaired.
        if cells and _COMMENT.match(cells[0]) and not _may_start_with_hash(reading, cells):
            reading.skipped["marked as comments"] += 1
        elif cells:
            kept.append((line, cells))
    return kept


def _may_start_with_hash(reading: Reading, cells: list[str]) -> bool:
    """A lone # heads a column of row numbers."""
    return len(cells) > 1 and (cells[0] == "#" or reading.file.suffix == ".xlsx")


def _split_at_spaces(rows: list[Row]) -> list[Row]:
    """A MUSE list has two words on each line, and nothing but a space between them."""
    lines = [(line, cells[0].split()) for line, cells in rows if len(cells) == 1]
    if 10 * sum(len(words) == 2 for _, words in lines) <= 7 * len(rows):
        return rows
    lines = [(line, ",".join(cells).split()) for line, cells in rows]
    return [(line, words if len(words) == 2 else [" ".join(words)]) for line, words in lines]


def _entries(reading: Reading, rows: list[Row], layout: Layout) -> Iterator[Entry]:
    """In a reversed export of bilex's own, the details describe the other word."""
    is_turned = layout.turned and "entry_id" in layout.fields
    places = (layout.target, layout.source) if is_turned else (layout.source, layout.target)
    sides = [layout.synonyms.get(place, [place]) for place in places]
    grouped: dict[tuple, dict[tuple, list[Translation]]] = {}
    for _, cells in rows:
        headwords, texts = (
            [one_line(cells[at]) for at in side if at < len(cells) and cells[at]] for side in sides
        )
        reading.skipped[NO_TRANSLATION] += not (headwords and texts)
        row = _Details({name: cells[i] for name, i in layout.fields.items() if i < len(cells)})
        grammar = (row["part_of_speech"], row["gender"], number_in(row["homograph"]))
        sense = (row["sense"], row["label"], row["note"], _examples(row))
        for headword, text in product(headwords, texts):
            entry = (headword, row["entry_id"], *grammar, row["entry_note"])
            grouped.setdefault(entry, {}).setdefault(sense, []).append(_translation(text, row))
    for (headword, *details), senses in grouped.items():
        parts = tuple(Sense(tuple(found), *sense[1:]) for sense, found in senses.items())
        whole = Entry(headword, parts, *details)
        yield from turned(whole) if is_turned else [whole]


class _Details(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return ""


def _translation(text: str, row: _Details) -> Translation:
    return Translation(
        text,
        row["target_gender"],
        status_in(row["status"]),
        row["reviewer"],
        time_in(row["decided_at"]),
        score_in(row["score"]),
        row["band"],
    )


def _examples(row: _Details) -> tuple[Example, ...]:
    if not any(name.startswith("example") for name in row):
        return ()
    found = (Example(*(row[name] for name in _example_columns(number))) for number in count(1))
    return tuple(takewhile(lambda example: example.source or example.target, found))


def _example_columns(number: int) -> list[str]:
    return [f"example{f'_{number}' if number > 1 else ''}{part}" for part in _EXAMPLE_PARTS]


def write_tsv(path: Path, dictionary: Dictionary) -> None:
    write_delimited(path, _rows(dictionary), "\t")


def write_csv(path: Path, dictionary: Dictionary) -> None:
    write_delimited(path, _rows(dictionary), ",")


def write_xlsx(path: Path, dictionary: Dictionary) -> None:
    with new_workbook(path) as book:
        sheet = book.add_worksheet("Dictionary")
        sheet.set_column(0, 1, 26)
        sheet.set_column(2, 1 + len(_DETAILS), 16)
        fill_sheet(book, sheet, _rows(dictionary))


def _rows(dictionary: Dictionary) -> Iterator[list[Cell]]:
    """Reversed, the header names the languages, so that the file is never read the wrong way."""
    most = max((len(s.examples) for entry in dictionary.entries for s in entry.senses), default=0)
    sides = dictionary.languages if dictionary.reverse else ("source", "target")
    yield [*sides, *_DETAILS, *(name for n in range(most) for name in _example_columns(n + 1))]
    for entry in dictionary.entries:
        grammar = (entry.part_of_speech, entry.gender, entry.homograph or None)
        for number, sense in enumerate(entry.senses, 1):
            examples = [part for e in sense.examples for part in (e.source, e.target, e.corpus)]
            examples += [""] * (3 * most - len(examples))
            for t in sense.translations:
                yield [
                    *(entry.headword, t.text, *grammar),
                    *(number if len(entry.senses) > 1 else None, t.gender),
                    *(sense.label, sense.note, entry.note),
                    *(t.status, t.score, t.reviewer, t.decided_at, entry.id),
                    *examples,
                ]


FORMATS = [
    Format(".xlsx", "Excel", "spreadsheets", write_xlsx, read, may_be_empty=True),
    Format(".csv", "CSV", "spreadsheets and scripts", write_csv, read, may_be_empty=True),
    Format(
        ".tsv", "TSV", "OmegaT and scripts", write_tsv, read, (".txt", ".tab"), may_be_empty=True
    ),
]
