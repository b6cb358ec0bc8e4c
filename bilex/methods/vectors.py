"""Dense word vectors: the truncated SVD of weighted co-occurrence counts.

Levy, Goldberg and Dagan (2015); Halko, Martinsson and Tropp (2011).
"""

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.cooccurrence import window_cooccurrence
from bilex.methods.matrices import unit
from bilex.methods.ranking import parts
from bilex.methods.threads import in_parallel, kernel, spans
from bilex.text.encoding import Text

DIMENSIONS = 320
NEARNESS = np.linspace(1, 0.2, 5)
PASSES = 2
POWER = 0.0
SHIFT = 0.0
ALPHA = 0.0
ROW = 0.0


def word_vectors(text: Text, words: int) -> np.ndarray:
    """Return one unit vector per word, or zeros for a word that the text lacks."""
    weights = window_cooccurrence(text, words, NEARNESS, _damped_information)
    from bilex.methods.matrices import scale_rows

    weights = scale_rows(weights, np.maximum(weights.power(2).sum(axis=1), 1e-9) ** (-ROW / 2))
    vectors, strengths = truncated_svd(weights, min(DIMENSIONS, max(words // 8, 1)))
    vectors = unit(vectors * strengths**POWER)
    seen = vectors.any(axis=1)
    return unit((vectors - vectors[seen].sum(axis=0) / max(seen.sum(), 1)) * seen[:, None]).astype(
        np.float32
    )


def _damped_information(
    both: np.ndarray, one: np.ndarray, other: np.ndarray, total: float
) -> np.ndarray:
    information = np.log(both * total / (one * other) * (other / 3000) ** ALPHA) - SHIFT
    return np.maximum(information, 0) * np.log1p(both)


def truncated_svd(cells: csr_array, rank: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the leading left singular vectors and values, by randomised subspace iteration."""
    transposed = cells.T.tocsr()
    basis = np.random.default_rng(0).standard_normal((cells.shape[0], rank), np.float32)
    for _ in range(PASSES):
        basis = _orthonormal(times(cells, _orthonormal(times(transposed, basis))[0]))[0]
    basis, strengths = _orthonormal(times(cells, _orthonormal(times(transposed, basis))[0]))
    return basis, strengths


def _orthonormal(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    squares, axes = np.linalg.eigh((vectors.T @ vectors).astype(np.float64))
    lengths = np.sqrt(np.maximum(squares[::-1], 1e-6 * squares[-1] + 1e-20))
    return vectors @ (axes[:, ::-1] / lengths).astype(np.float32), lengths.astype(np.float32)


def times(cells: csr_array, vectors: np.ndarray) -> np.ndarray:
    """Return `cells @ vectors`, on every core."""
    result = np.zeros((cells.shape[0], vectors.shape[1]), np.float32)
    operands = *parts(cells), np.ascontiguousarray(vectors, np.float32), result
    in_parallel(lambda rows: _times(*operands, rows.start, rows.stop), spans(len(result), 1000))
    return result


@kernel
def _times(
    ends: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    vectors: np.ndarray,
    result: np.ndarray,
    first: int,
    last: int,
) -> None:
    for row in range(np.uint64(first), np.uint64(last)):
        for cell in range(ends[row], ends[row + np.uint64(1)]):
            column, value = columns[cell], values[cell]
            for k in range(np.uint64(vectors.shape[1])):
                result[row, k] += value * vectors[column, k]
