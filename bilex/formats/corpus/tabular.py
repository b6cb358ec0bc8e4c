"""Corpora in TSV, CSV and xlsx: a row for each sentence and its translations."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from bilex.errors import BadInput
from bilex.formats.corpus.content import MAX_COLUMNS, Content, CorpusFormat
from bilex.formats.delimited import Row, find_separator, read_rows, too_many_columns
from bilex.formats.files import InputFile
from bilex.formats.workbook import read_sheets
from bilex.text.languages import labelled_language, match_language
from bilex.text.tokens import fold

TEXT_LABEL = re.compile(
    r"(?:source|src|original|target|tgt|trg|translation|translated|text|sentence|segment)s?"
    r"(?:[ _-]?(?:text|sentence|segment|language|\d))?"
    r"|texto|texte|oración|traducción|traduction|übersetzung|원문|번역문?|문장|原文|訳文|译文"
)
_OTHER_LABEL = re.compile(r"#|id|no\.?|n[ro]|number|index|notes?|comments?|score|date|category")
_HEADER_ROWS = 12


def column_language(label: str, languages: Sequence[str]) -> str | None:
    """Return the language that a label such as "ko-KR", "Korean text" or "sentence_ko" names."""
    words = re.findall(r"[^\W_]+", fold(label))
    rest = [word for word in words if not TEXT_LABEL.fullmatch(word)]
    if _OTHER_LABEL.fullmatch(fold(label)):
        return match_language(label, languages)
    short = labelled_language(rest[0], languages) if len(rest) == 1 < len(words) else None
    return short or labelled_language(label, languages)


def read(file: InputFile, languages: Sequence[str]) -> Content:
    skipped: Counter[str] = Counter()
    rows = _sheet_rows(file, skipped) if file.suffix == ".xlsx" else read_rows(file, "replace")
    head = list(islice(rows, 500))
    filled = [(place, cells) for place, (_, cells) in enumerate(head) if "".join(cells).strip()]
    widths = Counter(len(cells) for _, cells in filled if len(cells) > 1)
    labels = [""] * max(widths, key=widths.__getitem__, default=1)
    for order, (place, cells) in enumerate(filled[:_HEADER_ROWS]):
        below = [cells for _, cells in filled[order + 1 : order + 20]]
        if _is_header(cells, languages, len(labels), order == 0) or _heads_numbers(cells, below):
            # In CSV, cells beyond the header come of separators that nobody quoted.
            unlabelled = [] if file.suffix == ".csv" else labels[len(cells) :]
            labels = [cell.strip() for cell in cells] + unlabelled
            head = head[place + 1 :]
            break
    del labels[MAX_COLUMNS:]  # a spreadsheet may have saved thousands of empty ones
    overfull = [number for number, cells in head if "".join(cells[len(labels) :]).strip()]
    if file.suffix == ".csv" and len(overfull) > max(2, len(head) / 5):
        raise BadInput(
            f"Line {overfull[0]} of {file.name}, like many others, has more than {len(labels)}"
            " columns: put quotation marks around cells that hold the separator, or save as TSV."
        )
    return Content(file.name, labels, _even(file, chain(head, rows), len(labels), skipped), skipped)


def _is_header(cells: list[str], languages: Sequence[str], width: int, is_first: bool) -> bool:
    labels = [fold(cell) for cell in cells if cell.strip()]
    meanings = {
        column_language(label, languages) or label
        for label in labels
        if TEXT_LABEL.fullmatch(label)
        or _OTHER_LABEL.fullmatch(label)
        or column_language(label, languages)
    }
    if is_first:
        return len(meanings) >= min(2, width)
    # Further down, a pair of short words such as "it" and "lo" is more likely to be text.
    return sum(meaning in languages or len(meaning) > 2 for meaning in meanings) > 1


def _heads_numbers(cells: list[str], below: list[list[str]]) -> bool:
    """A header in any language has a word above the row numbers."""
    numbered = len(below) > 1 and all(row[0].strip().isdigit() for row in below)
    return numbered and len(cells) == len(below[0]) > 1 and cells[0].strip().isalpha()


def _even(
    file: InputFile, rows: Iterable[Row], width: int, skipped: Counter[str]
) -> Iterator[list[str]]:
    """Pad short rows. In a long row nobody can tell where a sentence ends, so it is left out."""
    reason = ""
    for number, cells in rows:
        if len(cells) == width:
            yield cells
        elif "".join(cells[width:]).strip():
            reason = reason or too_many_columns(file, number)
            skipped[reason] += 1
        else:
            yield (cells + [""] * width)[:width]


def _sheet_rows(file: InputFile, skipped: Counter[str]) -> Iterator[Row]:
    """Read the largest sheet, and the others that begin with the same header."""
    largest, *others = ([*filter(any, rows)] for rows in read_sheets(file))
    for rows in others:
        if rows[:1] == largest[:1]:
            largest += rows[1:]
        elif rows:
            skipped["on smaller sheets with other headers"] += len(rows)
    return enumerate(largest, 1)


def _recognises(lines: list[str]) -> bool:
    """Sentences hold commas and semicolons of their own, so those need more evidence than tabs."""
    separator = find_separator(lines)
    if not (parted := [line for line in lines if separator in line]):
        return False
    if separator in ("\t", " ||| "):
        return not all(line.startswith("\t") for line in parted)
    if _is_header([cell.strip('"') for cell in parted[0].split(separator)], (), 2, True):
        return True
    filled = sum(bool(line.strip()) for line in lines)
    return separator == ";" and len(parted) == filled > 4 and "; " not in parted[0]


FORMAT = CorpusFormat((".tsv", ".csv", ".tab", ".xlsx"), read, _recognises)
