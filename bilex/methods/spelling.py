"""Words of one language, by the characters that they share."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.matrices import identity, matrix, scale_rows, unit_rows, with_values
from bilex.methods.ranking import top_products

EDGE = "\n"
MIXER = np.uint64(0x9E3779B97F4A7C15)
TELLING_BITS = 11
"""About as much as a syllable of Hangul, a Chinese character or three letters tell."""
MOST_HOLDERS = 1500
SHARED_ENDING = 60
LOOKALIKES = 24


def _characters(words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Return the code points of the words, each between two edges, and whose they are."""
    text = "".join([f"{EDGE}{word}{EDGE}" for word in words]).encode("utf-32-le", "replace")
    owners = np.repeat(np.arange(len(words)), [len(word) + 2 for word in words])
    return np.frombuffer(text, np.uint32).astype(np.uint64), owners


def bits_per_character(words: Sequence[str]) -> float:
    _, counts = np.unique(
        np.frombuffer("".join(words).encode("utf-32-le"), "u4"), return_counts=True
    )
    chances = counts / max(counts.sum(), 1)
    return max(float(-(chances * np.log2(chances)).sum()), 3)


def gram_sizes(bits: float) -> range:
    shortest = max(round(TELLING_BITS / bits), 1)
    return range(shortest, shortest + 3)


def character_grams(words: Sequence[str], sizes: range) -> csr_array:
    """Return words by n-grams, weighted by rarity, in rows of unit length.

    An n-gram that only one word has counts towards that length, and is then dropped.
    """
    codes, owners = _characters(words)
    hashes, found, holders = codes * MIXER, [], []
    for size in range(1, sizes.stop):
        if size > 1:
            hashes = (hashes[:-1] ^ (hashes[:-1] >> np.uint64(29)) ^ codes[size - 1 :]) * MIXER
        if size in sizes:
            inside = owners[: len(hashes)] == owners[size - 1 :]
            inside &= (size > 1) | (codes[: len(hashes)] != ord(EDGE))
            found.append(hashes[inside])
            holders.append(owners[: len(hashes)][inside])
    distinct, columns = np.unique(np.concatenate(found), return_inverse=True)
    grams = matrix(1, np.concatenate(holders), columns, (len(words), len(distinct)))
    spread = np.bincount(grams.indices, minlength=len(distinct))
    grams = unit_rows(with_values(grams, np.log((len(words) + 1) / spread)[grams.indices]))
    return grams[:, np.flatnonzero(spread > 1)]


def alike(
    these: csr_array, those: csr_array, depth: int, banned: csr_array | None = None
) -> csr_array:
    """Find the words with the most similar n-grams. The commonest n-grams are not looked up."""
    holders = those.T.tocsr()
    holders = scale_rows(holders, np.diff(holders.indptr) <= MOST_HOLDERS)
    return top_products(these, holders, depth, banned).as_matrix(those.shape[0])


def lookalikes(grams: csr_array, possible: np.ndarray) -> csr_array:
    """Find, for each word, the others among the possible ones that are spelt most like it."""
    return alike(grams, scale_rows(grams, possible), LOOKALIKES, identity(grams.shape[0]))


def endings(words: Sequence[str], longest: int) -> np.ndarray:
    """Number each word by its longest ending that many words have."""
    codes, owners = _characters(words)
    last = np.searchsorted(owners, np.arange(len(words)), "right") - 2
    hashes, chosen = np.zeros((2, len(words)), np.uint64)
    for back in range(longest):
        place = np.maximum(last - back, 0)
        hashes = (hashes ^ codes[place] * (owners[place] == owners[last])) * MIXER
        _, kinds, counts = np.unique(hashes, return_inverse=True, return_counts=True)
        chosen = np.where(counts[kinds] >= SHARED_ENDING, hashes, chosen)
    return np.unique(chosen, return_inverse=True)[1]
