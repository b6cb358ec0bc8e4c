"""The kinds of number that a signal can give about a pair, and how it can propose pairs."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.matrices import identity, row_numbers
from bilex.methods.ranking import Parts, parts, top_products
from bilex.methods.threads import kernel
from bilex.methods.vectors import dot_products


class Pool(NamedTuple):
    """The candidates of some headwords. Headword i has the pairs `ends[i]:ends[i + 1]`."""

    headwords: np.ndarray
    ends: np.ndarray
    rows: np.ndarray
    columns: np.ndarray

    @classmethod
    def of(cls, headwords: np.ndarray, cells: csr_array) -> "Pool":
        """Take the cells, a row for each headword, and leave out the headwords that have none."""
        present = np.flatnonzero(np.diff(cells.indptr))
        ends = np.append(cells.indptr[present], cells.nnz)
        arrays = headwords[present], ends, headwords[row_numbers(cells)], cells.indices
        return cls(*(array.astype(np.int64) for array in arrays))

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Repeat each headword's value for its pairs."""
        return np.repeat(values, np.diff(self.ends), axis=-1)


class Measure(NamedTuple):
    """Zero always means no evidence, so the ranker can take a missing measure as zero."""

    values: Callable[[Pool], np.ndarray]
    propose: Callable[[np.ndarray], np.ndarray] | None = None
    """From headwords to a few target units for each, padded with -1."""
    compared: bool = True
    """Whether the ranker also gets the gap to the headword's best value."""


Measures = dict[str, Measure]


def of_headword(values: np.ndarray) -> Measure:
    return Measure(lambda pool: values[pool.rows], compared=False)


def of_candidate(values: np.ndarray, compared: bool = False) -> Measure:
    return Measure(lambda pool: values[pool.columns], compared=compared)


def product(
    left: csr_array, right: csr_array, floor: float, proposals: int = 0, scale: np.ufunc = np.log1p
) -> Measure:
    """Measure `left @ right`, on a scale that is logarithmic above the floor."""
    operands = parts(left), parts(right), right.shape[1]

    def propose(headwords: np.ndarray) -> np.ndarray:
        return top_products(left[headwords], right, proposals).columns

    return Measure(
        lambda pool: scale(_products(*operands, pool) / np.float32(floor)),
        propose if proposals else None,
    )


def cell(cells: csr_array, floor: float, proposals: int = 0) -> Measure:
    return product(identity(cells.shape[0]), cells, floor, proposals)


def closeness(left: np.ndarray, right: np.ndarray, proposals: np.ndarray | None = None) -> Measure:
    left, right = (vectors.astype(np.float32, copy=False) for vectors in (left, right))
    return Measure(
        lambda pool: dot_products(left, right, pool.rows, pool.columns),
        None if proposals is None else proposals.__getitem__,
    )


@kernel
def _products(left: Parts, right: Parts, width: int, pool: Pool) -> np.ndarray:
    (ends, middles, weights), (right_ends, targets, values) = left, right
    headwords, pool_ends, _, columns = pool
    sums, slots = np.zeros(len(columns), np.float32), np.full(width, -1, np.int32)
    for place in range(len(headwords)):
        first = pool_ends[place]
        for pair in range(first, pool_ends[place + 1]):
            slots[columns[pair]] = pair
        for near in range(ends[headwords[place]], ends[headwords[place] + 1]):
            middle = middles[near]
            for k in range(np.uint64(right_ends[middle]), np.uint64(right_ends[middle + 1])):
                if slots[targets[k]] >= first:
                    sums[slots[targets[k]]] += weights[near] * values[k]
    return sums
