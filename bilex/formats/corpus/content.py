"""What every corpus format gives: rows of sentences, in columns."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from bilex.errors import BadInput
from bilex.formats.files import InputFile
from bilex.text.languages import find_language, match_language
from bilex.text.plural import tallied
from bilex.text.tokens import Sentence

HEAD_ROWS = 2_000
MAX_COLUMNS = 500
Cells = Sequence[Sentence]
_UNDECLARED = ("source", "target")
KEYED = "with a message key for a source"
MESSAGE_KEY = re.compile(r"\w+(?:\.[\w-]+){2,}|(?=.*_)[\w-]+(?:\.[\w-]+)*", re.ASCII)


@dataclass
class Content:
    name: str
    labels: list[str]
    """What the file calls each column, or "". Every row has this many cells."""
    rest: Iterator[Cells]
    skipped: Counter[str] = field(default_factory=Counter)
    """What the reader has left out so far, by reason."""
    declares_languages: bool = False
    """The labels are language tags that a translation tool wrote."""
    holds_paragraphs: bool = False

    @cached_property
    def head(self) -> list[Cells]:
        return list(islice(self.rest, HEAD_ROWS))

    def rows(self) -> Iterator[Cells]:
        """Can be read once."""
        return chain(self.head, self.rest)


class CorpusFormat(NamedTuple):
    suffixes: tuple[str, ...]
    read: Callable[[InputFile, Sequence[str]], Content]
    """Takes the file and the project's languages."""
    recognises: Callable[[list[str]], bool] = lambda lines: False
    """Judges a file whose ending says nothing, by its first lines."""


def text_of(sentence: Sentence) -> str:
    return sentence if isinstance(sentence, str) else sentence.text


def nothing_usable(name: str, skipped: Counter[str]) -> BadInput:
    detail = f" ({tallied(skipped)})" if skipped.total() else ""
    return BadInput(f"{name} holds no usable sentences{detail}: choose another file.")


def sides_of(source: str, target: str) -> tuple[str, str]:
    """Return tags for the sides. One language for both is a tool's default, and says nothing."""
    if source.lower() == target.lower():
        return _UNDECLARED
    return source or _UNDECLARED[0], target or _UNDECLARED[1]


def content_of_units(
    file: InputFile,
    units: Iterable[dict[str, str]],
    languages: Sequence[str],
    skipped: Counter[str],
) -> Content:
    """Make a column of each language from units that map language tags to text."""
    units = iter(units)
    head = list(islice(units, HEAD_ROWS))
    codes: dict[str, str] = {}

    def code(tag: str) -> str:
        codes[tag] = match_language(tag, languages) or (tag and find_language(tag)) or tag[:40]
        return codes[tag]

    tags = dict.fromkeys(chain.from_iterable(head))
    if len(tags) > MAX_COLUMNS:
        raise BadInput(f"{file.name} names more than {MAX_COLUMNS} languages: export only two.")
    # A language may first appear further on.
    later = languages if len(head) == HEAD_ROWS else ()
    labels = list(dict.fromkeys([*map(code, tags), *later]))

    def cells(unit: dict[str, str]) -> list[str]:
        texts = {codes.get(tag) or code(tag): text for tag, text in reversed(unit.items()) if text}
        return [texts.get(label, "") for label in labels]

    declares = set(labels).isdisjoint(("", *_UNDECLARED))
    return Content(file.name, labels, map(cells, chain(head, units)), skipped, declares)
