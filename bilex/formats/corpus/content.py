"""What every corpus format gives: rows of sentences, in columns."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from bilex.errors import BadInput
from bilex.formats.files import InputFile
from bilex.text.languages import find_language, match_language
from bilex.text.tokens import Sentence

HEAD_ROWS = 2_000
Cells = Sequence[Sentence]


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


def list_reasons(skipped: Counter[str]) -> str:
    return ", ".join(f"{count:,} {reason}" for reason, count in (+skipped).most_common())


def nothing_usable(name: str, skipped: Counter[str]) -> BadInput:
    detail = f" ({list_reasons(skipped)})" if skipped.total() else ""
    return BadInput(f"{name} holds no usable sentences{detail}: choose another file.")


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
        codes[tag] = match_language(tag, languages) or (tag and find_language(tag)) or tag
        return codes[tag]

    tags = dict.fromkeys(chain.from_iterable(head))
    # A language may first appear further on.
    later = languages if len(head) == HEAD_ROWS else ()
    labels = list(dict.fromkeys([*map(code, tags), *later]))

    def cells(unit: dict[str, str]) -> list[str]:
        texts = {codes.get(tag) or code(tag): text for tag, text in reversed(unit.items()) if text}
        return [texts.get(label, "") for label in labels]

    return Content(file.name, labels, map(cells, chain(head, units)), skipped, all(labels))
