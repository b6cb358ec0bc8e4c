"""Parallel corpora with a file for each language, whose lines match."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from bilex.errors import BadInput
from bilex.formats.corpus.columns import text_columns
from bilex.formats.corpus.content import Cells, Content, text_of
from bilex.formats.files import InputFile
from bilex.text.languages import language_name, match_language
from bilex.text.tokens import Sentence

_NAME_PART = re.compile(r"[^\W_]+")
_REGIONAL = re.compile(r"(?<![^\W_])([a-z]{2,3})[-_](?:[A-Z]{2}|Han[st]|Latn|Cyrl)(?![^\W_])")


def named_language(file: InputFile, known: Sequence[str]) -> tuple[str | None, str]:
    """Return the last language in a name such as news.en-ko.ko, and the name without it."""
    bare = file.name[: len(str(file.bare_name))]
    name = _REGIONAL.sub(lambda tag: match_language(tag[1], known) or tag[0], bare).lower()
    for part in reversed(list(_NAME_PART.finditer(name))):
        if language := match_language(part[0], known):
            return language, f"{name[: part.start()]}*{name[part.end() :]}"
    return None, name


def pair_files(
    files: list[InputFile], languages: Sequence[str], known: Sequence[str]
) -> list[list[InputFile]]:
    """Two files that the user named stay in that order. Others are paired by their names."""
    groups: defaultdict[str, dict[str | None, InputFile]] = defaultdict(dict)
    for file in files:
        language, stem = named_language(file, known)
        groups[stem][language] = file
    pairs = [
        [group[language] for language in languages]
        for group in groups.values()
        if group.keys() >= set(languages)
    ]
    return [files] if len(files) == 2 and not (pairs and files[0].found) else pairs


def unpaired(file: InputFile, languages: Sequence[str]) -> BadInput:
    return BadInput(
        f"{file.name} holds one column of text, not {' and '.join(map(language_name, languages))}:"
        f" add its partner (as in name.{languages[0]} and name.{languages[1]}),"
        " put a tab between the two sides, or load it with one language."
    )


def side_by_side(first: Content, second: Content) -> Content:
    return Content(f"{first.name} and {second.name}", ["", ""], _rows(first, second))


def _sentences(side: Content) -> Iterator[Sentence]:
    column = text_columns(side)[0]
    for row in side.rows():
        if side.skipped:
            raise BadInput(
                f"{side.name} has rows {next(iter(side.skipped))}, which would shift its"
                " translations: mend them."
            )
        yield row[column]


def _rows(first: Content, second: Content) -> Iterator[Cells]:
    """Empty lines keep their place, except at the end."""
    rows = enumerate(zip_longest(_sentences(first), _sentences(second)), 1)
    for number, (one, other) in rows:
        if one is not None and other is not None:
            yield one, other
            continue
        rest = chain([(number, (one, other))], rows)
        filled = (line for line, row in rest if text_of(row[0] or row[1] or "").strip())
        if last := max(filled, default=0):
            longer, shorter = (first, second) if other is None else (second, first)
            raise BadInput(
                f"The sides differ in length, as {longer.name} has {last:,} lines and"
                f" {shorter.name} has {number - 1:,}: give each sentence its translation"
                " on the same line."
            )
