"""The words of one language, with what the corpora say about each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

import numpy as np

from bilex.text.tokens import fold, fold_all


@dataclass(frozen=True)
class Vocabulary:
    """Citation forms in their usual case."""

    words: list[str]
    counts: np.ndarray
    classes: np.ndarray

    @classmethod
    def unseen(cls, words: Sequence[str]) -> "Vocabulary":
        """Return words that no corpus holds, each once."""
        distinct = list(dict(zip(fold_all(words), words, strict=True)).values())
        return cls(distinct, np.zeros(len(distinct), np.int64), np.zeros(len(distinct), np.int8))

    def __add__(self, other: "Vocabulary") -> "Vocabulary":
        counts, classes = (
            np.append(self.counts, other.counts),
            np.append(self.classes, other.classes),
        )
        return Vocabulary(self.words + other.words, counts, classes)

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def keys(self) -> list[str]:
        return fold_all(self.words)

    @cached_property
    def fingerprint(self) -> str:
        listing = "\n".join(self.words).encode() + self.counts.tobytes() + self.classes.tobytes()
        return sha256(listing).hexdigest()

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return dict(zip(reversed(self.keys), range(len(self) - 1, -1, -1), strict=True))

    def find(self, word: str) -> int | None:
        return self._numbers.get(fold(word))

    def find_all(self, words: Sequence[str]) -> np.ndarray:
        """Return each word's number, or -1."""
        return np.array([self._numbers.get(key, -1) for key in fold_all(words)], np.int32)

    def including(self, words: Sequence[str]) -> "Vocabulary":
        """Append those of the words that are not here yet."""
        new = [word for word, found in zip(words, self.find_all(words), strict=True) if found < 0]
        return self + Vocabulary.unseen(new) if new else self

    def take(self, numbers: np.ndarray) -> "Vocabulary":
        words = [self.words[i] for i in numbers.tolist()]
        return Vocabulary(words, self.counts[numbers], self.classes[numbers])
