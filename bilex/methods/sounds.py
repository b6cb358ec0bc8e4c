"""Loanwords and cognates: words of two languages that look or sound the same in Latin letters."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from anyascii import anyascii
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist
from scipy.sparse import csr_array

from bilex.methods.matrices import row_numbers, with_values
from bilex.methods.ranking import strongest
from bilex.methods.spelling import alike, character_grams

# Letters that borrowing confuses in most languages become one, as in Soundex.
CONFUSED = str.maketrans("cqgfbvldzjxywou", "kkkppprtsssiuuu", "h")
VOWELS = str.maketrans("", "", "aeiu")
DOUBLED = re.compile(r"([a-z])\1+")
SIMILAR = 0.6


class Sounds(NamedTuple):
    """Arrays of strings, one for each word."""

    letters: np.ndarray
    consonants: np.ndarray

    @classmethod
    def of(cls, words: Sequence[str]) -> "Sounds":
        latin = anyascii("\n".join([word.replace("\n", " ") for word in words])).lower()
        latin = re.sub("[^a-z\n]", "", latin)
        consonants = DOUBLED.sub(r"\1", latin.translate(CONFUSED)).translate(VOWELS)
        return cls(
            *(np.array(text.split("\n")[: len(words)], object) for text in (latin, consonants))
        )


def similarity(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    """Compare strings pair by pair. Short ones agree by chance, and so score less than 1."""
    lengths = np.fromiter(map(len, these), np.float32) + np.fromiter(map(len, those), np.float32)
    return (lengths - cpdist(these, those, scorer=Indel.distance, dtype=np.float32)) / (lengths + 2)


def soundalikes(these: Sounds, those: Sounds, depth: int) -> csr_array:
    """Return each word's few most similar words of the other language, with their similarity."""
    found = []
    for mine, theirs in zip(these, those, strict=True):
        grams = character_grams([*mine, *theirs], range(3, 6))
        found.append(alike(grams[: len(mine)], grams[len(mine) :], 3 * depth))
    cells = found[0] + found[1]
    rows, columns = row_numbers(cells), cells.indices
    both = np.mean([similarity(a[rows], b[columns]) for a, b in zip(these, those, strict=True)], 0)
    return strongest(with_values(cells, both * (both > SIMILAR - 0.1)), depth)
