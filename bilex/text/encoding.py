"""Sentences as integer arrays."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from bilex.text.analysers import analyser_for
from bilex.text.tokens import Sentence, pack


class Text(NamedTuple):
    """Sentence i is `tokens[starts[i]:starts[i + 1]]`. Any list of lists fits this shape."""

    tokens: np.ndarray
    starts: np.ndarray

    @classmethod
    def from_lengths(cls, tokens: np.ndarray, lengths: Sequence[int] | np.ndarray) -> "Text":
        return cls(tokens, np.concatenate(([0], np.cumsum(lengths, dtype=np.int64))))

    @classmethod
    def join(cls, texts: Sequence["Text"]) -> "Text":
        if len(texts) == 1:
            return texts[0]
        tokens = np.concatenate([text.tokens for text in texts])
        return cls.from_lengths(tokens, np.concatenate([text.lengths for text in texts]))

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    @property
    def size(self) -> int:
        return len(self.starts) - 1

    def sentence(self, number: int) -> np.ndarray:
        return self.tokens[self.starts[number] : self.starts[number + 1]]

    def take(self, numbers: np.ndarray) -> "Text":
        """Return the chosen sentences, in the order given."""
        lengths = self.starts[numbers + 1] - self.starts[numbers]
        shifts = self.starts[numbers] - np.cumsum(lengths) + lengths
        places = np.repeat(shifts, lengths) + np.arange(lengths.sum())
        return Text.from_lengths(self.tokens[places], lengths)

    def blocks(self, sentences: int = 20_000) -> Iterable["Text"]:
        """Cut the text up, so that work on it needs little memory."""
        for first in range(0, self.size, sentences):
            starts = self.starts[first : first + sentences + 1]
            yield Text(np.asarray(self.tokens[starts[0] : starts[-1]]), starts - starts[0])

    def recode(self, numbers: np.ndarray) -> "Text":
        """Replace each token t by numbers[t], and drop those that become negative."""
        recoded = []
        for block in self.blocks():
            tokens = numbers[block.tokens]
            kept = np.flatnonzero(tokens >= 0)
            recoded.append(Text(tokens[kept], np.searchsorted(kept, block.starts)))
        return Text.join(recoded)


def numbering() -> defaultdict[str, int]:
    """Return a mapping that numbers its keys as they are first looked up."""
    return defaultdict(count().__next__)


def number(items: Iterable[str], numbers: defaultdict[str, int]) -> np.ndarray:
    return np.fromiter(map(numbers.__getitem__, items), np.int32)


def _number_lists(lists: Sequence[Sequence[str]]) -> tuple[list[str], Text]:
    numbers = numbering()
    tokens = number(chain.from_iterable(lists), numbers)
    return list(numbers), Text.from_lengths(tokens, list(map(len, lists)))


@lru_cache(maxsize=1 << 18)
def _read(language: str, piece: str) -> tuple[str, ...]:
    if piece.startswith("\n"):
        return (piece[1:],)
    return tuple(map(pack, analyser_for(language).read(piece)))


def encode(language: str, sentences: Sequence[Sentence]) -> tuple[list[str], Text]:
    """Analyse sentences. Return their distinct tokens, packed, and the text as numbers of those."""
    split = analyser_for(language).split
    # No analyser's piece starts with a line feed, so one marks a token that came analysed.
    pieces, by_piece = _number_lists(
        [
            split(sentence) if isinstance(sentence, str) else ["\n" + pack(t) for t in sentence[1]]
            for sentence in sentences
        ]
    )
    forms, readings = _number_lists([_read(language, piece) for piece in pieces])
    tokens = readings.take(by_piece.tokens)
    return forms, Text(tokens.tokens, tokens.starts[by_piece.starts])
