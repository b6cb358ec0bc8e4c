"""Which column holds which language."""

import re
from collections.abc import Sequence
from itertools import islice

from bilex.errors import BadInput
from bilex.formats.corpus.content import Content, text_of
from bilex.formats.corpus.tabular import TEXT_LABEL, column_language
from bilex.text.cleaning import clean_all
from bilex.text.identification import likely_language, mismatch
from bilex.text.languages import language_name
from bilex.text.tokens import fold

_SAMPLE_SIZE = 200
_WORD = re.compile(r"[^\W\d_]+")


class WrongLanguage(BadInput):
    """Text that seems to be in another language. The user may know better."""


def sample(content: Content, column: int) -> list[str]:
    """Return text from all over the head, leaving out rows that are untranslated."""
    rows = (row for row in content.head if row.count(row[column]) == 1)
    texts = [text for row in rows if _WORD.search(text := text_of(row[column])[:500])]
    return clean_all(islice(texts, 0, None, 1 + len(texts) // _SAMPLE_SIZE))


def choose_columns(content: Content, languages: Sequence[str], known: Sequence[str]) -> list[int]:
    """Return a column for each language: by its label, else by its order, else by its text.

    `known` are the project's languages.
    """
    if len(content.labels) == len(languages) == 1 and not content.labels[0]:
        return [0]
    if content.declares_languages:
        named: list[str | None] = list(content.labels)
        free = []
    else:
        columns = text_columns(content)
        named = [
            column_language(label, known) if column in columns else None
            for column, label in enumerate(content.labels)
        ]
        free = [column for column in columns if not named[column]]
    chosen = {language: named.index(language) for language in languages if language in named}
    wanted = [language for language in languages if language not in chosen]
    if len(free) < len(wanted):
        raise BadInput(_lack(content, wanted, [code for code in named if code]))
    if wanted:
        chosen |= zip(wanted, _unnamed_columns(content, free, wanted, known), strict=True)
    return [chosen[language] for language in languages]


def text_columns(content: Content) -> list[int]:
    """Return the columns that hold words, not numbers or next to nothing."""
    counts = [
        sum(bool(_WORD.search(text_of(cell))) for cell in column)
        for column in zip(*content.head, strict=True)
    ]
    most = max(counts, default=0)
    return [column for column, count in enumerate(counts) if 20 * count > most]


def check_languages(
    content: Content, columns: Sequence[int], languages: Sequence[str], known: Sequence[str]
) -> None:
    if content.declares_languages and [content.labels[c] for c in columns] == list(languages):
        return
    samples = [sample(content, column) for column in columns]
    for column, texts, language in zip(columns, samples, languages, strict=True):
        if not (finding := mismatch(texts, language, known)):
            continue
        crossed = zip(samples, reversed(languages), strict=True)
        if len(languages) > 1 and not any(mismatch(*side, known) for side in crossed):
            raise _swapped(content, columns, languages)
        subject = f"Column {column + 1}" if len(content.labels) > 1 else "The text"
        raise WrongLanguage(
            f"{subject} of {content.name} {finding}: choose the right file and languages,"
            " or overrule this check (--trust-languages)."
        )


def _swapped(content: Content, columns: Sequence[int], languages: Sequence[str]) -> WrongLanguage:
    first, second = map(language_name, languages)
    if any(column_language(content.labels[column], languages) for column in columns):
        return WrongLanguage(
            f"The languages of {content.name} are swapped, as column {columns[0] + 1} is {second}:"
            f" correct its header, or choose the columns (--columns {columns[1] + 1}"
            f" {columns[0] + 1})."
        )
    return WrongLanguage(
        f"The languages of {content.name} are swapped, as {second} comes before {first}:"
        f" name them in the order {languages[1]} {languages[0]}."
    )


def _unnamed_columns(
    content: Content, free: list[int], wanted: list[str], known: Sequence[str]
) -> list[int]:
    labels = [fold(label) for label in content.labels]
    samples = {column: sample(content, column) for column in free}

    def is_varied(column: int) -> bool:
        """Unlike identifiers, categories and licence notes."""
        openings = {tuple(_WORD.findall(text)[:2]) for text in samples[column]}
        return 4 * len(openings) > len(samples[column]) and len(openings) > 1

    for suits in (lambda column: TEXT_LABEL.fullmatch(labels[column]), is_varied):
        if len(free) > len(wanted) <= len(suiting := list(filter(suits, free))):
            free = suiting
    if len(free) == len(wanted):
        return sorted(free, key=lambda column: labels[column].startswith(("target", "tgt", "tr")))
    chosen: list[int] = []
    for language in wanted:
        rest = [column for column in free if column not in chosen]
        likely = [column for column in rest if likely_language(samples[column]) == language]
        possible = [c for c in likely or rest if not mismatch(samples[c], language, known)]
        if len(possible) != 1:
            raise BadInput(
                f"It is unclear which column of {content.name} is {language_name(language)}:"
                " head the columns with their languages, or choose them (--columns)."
            )
        chosen += possible
    return chosen


def _lack(content: Content, wanted: list[str], present: list[str]) -> str:
    held = f" but {', '.join(map(language_name, present[:6]))}" if present else ""
    more = " and others" if len(present) > 6 else ""
    return (
        f"{content.name} holds no {' or '.join(map(language_name, wanted))}{held}{more}:"
        " choose the right file and languages."
    )
