"""Small operations on the rows of sparse and dense matrices."""

import numpy as np
from scipy.sparse import csr_array, eye_array


def matrix(
    values: np.ndarray | float, rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]
) -> csr_array:
    """Build a matrix from its cells. Repeated cells add up; a negative row or column is skipped."""
    kept = (rows >= 0) & (columns >= 0)
    data = np.broadcast_to(np.asarray(values, np.float32), kept.shape)[kept]
    return csr_array((data, (rows[kept].astype(np.int32), columns[kept].astype(np.int32))), shape)


def empty(rows: int, columns: int) -> csr_array:
    return csr_array((rows, columns), dtype=np.float32)


def identity(size: int) -> csr_array:
    return eye_array(size, dtype=np.float32, format="csr")


def row_numbers(cells: csr_array) -> np.ndarray:
    return np.repeat(np.arange(cells.shape[0], dtype=np.int32), np.diff(cells.indptr))


def with_values(cells: csr_array, values: np.ndarray) -> csr_array:
    """Return the same cells with other values, less those that became zero."""
    parts = values.astype(np.float32), cells.indices.copy(), cells.indptr.copy()
    result = csr_array(parts, cells.shape)
    result.eliminate_zeros()
    return result


def scale_rows(cells: csr_array, factors: np.ndarray) -> csr_array:
    return with_values(cells, cells.data * np.repeat(factors, np.diff(cells.indptr)))


def shares(cells: csr_array, smoothing: float = 0) -> csr_array:
    """Make each row sum to 1 or, with smoothing, to less where it has little weight."""
    return scale_rows(cells, 1 / np.maximum(cells.sum(axis=1) + smoothing, 1e-12))


def unit_rows(cells: csr_array) -> csr_array:
    return scale_rows(cells, 1 / np.maximum(np.sqrt(cells.power(2).sum(axis=1)), 1e-12))


def normalise(vectors: np.ndarray) -> np.ndarray:
    """Scale the rows to unit length, in place, and return them."""
    vectors /= np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-12)[:, None]
    return vectors


def resized(cells: csr_array, rows: int, columns: int) -> csr_array:
    """Cut or pad a matrix to the shape."""
    result = cells.copy()
    result.resize(rows, columns)
    return result


def without(cells: csr_array, banned: csr_array) -> csr_array:
    return (cells - cells.multiply(banned.astype(bool))).tocsr() if banned.nnz else cells


def has_cells(cells: csr_array) -> np.ndarray:
    return np.diff(cells.indptr) > 0
