"""Loanwords and cognates: words of two languages that look or sound the same in Latin letters."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from anyascii import anyascii
from scipy.sparse import csr_array

from bilex.methods.matrices import row_numbers, with_values
from bilex.methods.ranking import strongest
from bilex.methods.spelling import alike, character_grams
from bilex.methods.threads import kernel

# Letters that borrowing confuses in most languages become one, as in Soundex.
CONFUSED = str.maketrans("cqgfbvldzjxywou", "kkkppprtsssiuuu", "h")
VOWELS = str.maketrans("", "", "aeiu")
DOUBLED = re.compile(r"([a-z])\1+")
SIMILAR = 0.5
LONGEST = 32


class Sounds(NamedTuple):
    """Arrays of byte strings, one for each word."""

    letters: np.ndarray
    consonants: np.ndarray

    @classmethod
    def of(cls, words: Sequence[str]) -> "Sounds":
        latin = anyascii("\n".join([word.replace("\n", " ") for word in words])).lower()
        latin = re.sub("[^a-z\n]", "", latin)
        consonants = DOUBLED.sub(r"\1", latin.translate(CONFUSED)).translate(VOWELS)
        lines = (text.split("\n")[: len(words)] for text in (latin, consonants))
        return cls(*(np.array(strings, f"S{LONGEST}") for strings in lines))


def similarity(
    these: np.ndarray, those: np.ndarray, rows: np.ndarray, columns: np.ndarray
) -> np.ndarray:
    """Return the share of each pair's letters that are in their longest common subsequence.

    Short strings agree by chance, and so score less than 1.
    """
    codes = (strings.view(np.uint8).reshape(-1, LONGEST) for strings in (these, those))
    return _common_share(*codes, np.asarray(rows, np.int64), np.asarray(columns, np.int64))


@kernel
def _common_share(
    these: np.ndarray, those: np.ndarray, rows: np.ndarray, columns: np.ndarray
) -> np.ndarray:
    """The bit-vector algorithm of Crochemore, Iliopoulos, Pinzon and Reid (2001)."""
    result, places, length = np.empty(len(rows), np.float32), np.zeros(128, np.int64), 0
    for pair in range(len(rows)):
        if pair == 0 or rows[pair] != rows[pair - 1]:
            places[:], length = 0, 0
            while length < LONGEST and these[rows[pair], length]:
                places[these[rows[pair], length]] |= 1 << length
                length += 1
        unmatched, other = -1, 0
        while other < LONGEST and those[columns[pair], other]:
            matches = unmatched & places[those[columns[pair], other]]
            unmatched, other = (unmatched + matches) | (unmatched - matches), other + 1
        matched, common = ~unmatched, 0
        while matched:
            matched, common = matched & (matched - 1), common + 1
        result[pair] = 2 * common / (length + other + 2)
    return result


def soundalikes(these: Sounds, those: Sounds, depth: int) -> csr_array:
    """Return each word's few most similar words of the other language, with their similarity."""
    found = []
    for mine, theirs in zip(these, those, strict=True):
        grams = character_grams(np.append(mine, theirs).astype(str).tolist(), range(3, 6))
        found.append(alike(grams[: len(mine)], grams[len(mine) :], 3 * depth))
    cells = found[0] + found[1]
    pairs = row_numbers(cells), cells.indices
    both = np.mean([similarity(a, b, *pairs) for a, b in zip(these, those, strict=True)], axis=0)
    return strongest(with_values(cells, both * (both > SIMILAR)), depth)
