"""Dense word vectors: the truncated SVD of weighted co-occurrence counts.

Levy, Goldberg and Dagan (2015); Halko, Martinsson and Tropp (2011).
"""

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.association import mutual_information
from bilex.methods.cooccurrence import window_cooccurrence
from bilex.methods.matrices import normalise, scale_rows, with_values
from bilex.methods.ranking import Parts, parts
from bilex.methods.threads import in_parallel, kernel, spans
from bilex.text.encoding import Text

DIMENSIONS = 224
NARROW = np.array([1, 0.6, 0.3])
"""Close neighbours show how a word is used,"""
WIDE = np.linspace(1, 0.4, 10)
"""and the content words further off show what it is about."""
CORE = 20_000
"""The axes are found from this many of the most frequent words, and the rest projected on them."""
PASSES = 3
CONDENSED = 160
AXES_AT_ONCE = 64
"""There are several times as many n-grams as words, so their vectors are made a part at a time."""


def company(text: Text, words: int, nearness: np.ndarray) -> csr_array:
    """Return words, which are numbered by falling frequency, by the core words around them."""
    return window_cooccurrence(text, words, nearness, _damped_information, CORE)


def dimensions(words: int, tokens: int) -> int:
    """A small text bears few axes."""
    return min(DIMENSIONS, max(words // 8, 1), max(int(tokens**0.5 / 16), 80))


def word_vectors(weights: csr_array, rank: int) -> np.ndarray:
    """Return one unit vector per word, or zeros for a word that keeps no company."""
    axes, strengths = principal_axes(weights[:CORE], rank)
    return centred(normalise(times(weights, axes * strengths**-0.75)))


def condensed(vectors: np.ndarray) -> np.ndarray:
    """Keep the axes along which the core words differ most."""
    core = vectors[:CORE]
    axes = np.linalg.eigh((core.T @ core).astype(np.float64))[1][:, -CONDENSED:]
    return projected(vectors, axes)


def projected(vectors: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """Return `vectors @ axes` in rows of unit length. The vectors may be in half precision."""
    result, axes = np.empty((len(vectors), axes.shape[1]), np.float32), axes.astype(np.float32)

    def project(rows: slice) -> None:
        result[rows] = normalise(vectors[rows].astype(np.float32) @ axes)

    in_parallel(project, spans(len(vectors), 4000))
    return result


def centred(vectors: np.ndarray) -> np.ndarray:
    seen = np.asarray(vectors.any(axis=1))
    mean = vectors.sum(axis=0) / max(np.count_nonzero(seen), 1)
    return normalise(np.subtract(vectors, mean, out=vectors, where=seen[:, None]))


def _damped_information(
    both: np.ndarray, one: np.ndarray, other: np.ndarray, total: float
) -> np.ndarray:
    return np.sqrt(mutual_information(both, one, other, total)) * np.log1p(both)


def principal_axes(symmetric: csr_array, rank: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the leading singular vectors and values, by randomised subspace iteration."""
    axes = np.random.default_rng(0).standard_normal((symmetric.shape[0], rank), np.float32)
    for _ in range(PASSES + 1):
        images = times(symmetric, axes)
        squares, turn = np.linalg.eigh((images.T @ images).astype(np.float64))
        strengths = np.sqrt(np.maximum(squares[::-1], 1e-6 * squares[-1] + 1e-20))
        axes = images @ (turn[:, ::-1] / strengths).astype(np.float32)
    return axes, strengths.astype(np.float32)


def add_spelling(vectors: np.ndarray, grams: csr_array, counts: np.ndarray, weight: float) -> None:
    """Mix into each vector, in place, those of other words that share its character n-grams.

    The rarer a word, the more its spelling counts. One without a vector gets only that.
    """
    seen = np.asarray(vectors.any(axis=1), np.float32)
    holders = with_values(grams.T.tocsr(), seen[grams.T.tocsr().indices])
    others = np.maximum(np.diff(holders.indptr)[grams.indices] - 1, 0)
    means = with_values(grams, grams.data / (others + 2))
    share = weight * np.maximum(counts, 1) ** -0.25 / np.maximum(grams.sum(axis=1), 1)
    means = scale_rows(means, share)
    own = (1 - means.sum(axis=1))[:, None]
    for axes in spans(vectors.shape[1], AXES_AT_ONCE):
        part = vectors[:, axes]
        part[:] = times(means, times(holders, part)) + own * part
    normalise(vectors)


def times(cells: csr_array, vectors: np.ndarray) -> np.ndarray:
    """Return `cells @ vectors`, on every core."""
    result = np.zeros((cells.shape[0], vectors.shape[1]), np.float32)
    operands, rows = (
        (parts(cells), np.ascontiguousarray(vectors, np.float32)),
        np.arange(len(result)),
    )
    in_parallel(lambda at: add_products(*operands, rows[at], result[at]), spans(len(result), 1000))
    return result


@kernel
def add_products(cells: Parts, vectors: np.ndarray, rows: np.ndarray, result: np.ndarray) -> None:
    """Add `cells[rows] @ vectors` to the result."""
    ends, columns, values = cells
    for place in range(np.uint64(len(rows))):
        for cell in range(ends[rows[place]], ends[rows[place] + 1]):
            column, value = columns[cell], values[cell]
            for k in range(np.uint64(vectors.shape[1])):
                result[place, k] += value * vectors[column, k]


@kernel
def dot_products(
    left: np.ndarray, right: np.ndarray, rows: np.ndarray, columns: np.ndarray
) -> np.ndarray:
    result = np.empty(len(rows), np.float32)
    for pair in range(len(rows)):
        row, column, total = np.uint64(rows[pair]), np.uint64(columns[pair]), np.float32(0)
        for k in range(np.uint64(left.shape[1])):
            total += left[row, k] * right[column, k]
        result[pair] = total
    return result
