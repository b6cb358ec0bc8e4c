"""The best few columns of each row of a product, without ever holding the product."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.matrices import empty, identity, matrix
from bilex.methods.threads import in_parallel, kernel, single_threaded_blas, spans

DEPTH = 20
LOWEST = -1e30
Parts = tuple[np.ndarray, np.ndarray, np.ndarray]
"""A sparse matrix as kernels take it: row ends, columns and values."""


class Ranking(NamedTuple):
    """Both of shape (rows, depth), best first. A column of -1 pads a short row."""

    columns: np.ndarray
    scores: np.ndarray

    @classmethod
    def blank(cls, rows: int, depth: int, floor: float = 0) -> "Ranking":
        return cls(np.full((rows, depth), -1, np.int32), np.full((rows, depth), floor, np.float32))

    def take(self, rows: np.ndarray | slice) -> "Ranking":
        return Ranking(self.columns[rows], self.scores[rows])

    def first(self, depth: int) -> "Ranking":
        return Ranking(self.columns[:, :depth], self.scores[:, :depth])

    def among(self, columns: np.ndarray) -> "Ranking":
        """Renumber a ranking of some columns by their places among all."""
        return Ranking(np.append(columns, -1).astype(np.int32)[self.columns], self.scores)

    def as_matrix(self, width: int) -> csr_array:
        rows = np.indices(self.columns.shape, np.int32)[0]
        return matrix(self.scores, rows, self.columns, (len(rows), width))


@kernel
def offer(columns: np.ndarray, scores: np.ndarray, row: int, column: int, score: float) -> None:
    """Insert a score that beats the row's last. Of equal scores, the earlier stays ahead."""
    place = scores.shape[1] - 1
    while place > 0 and scores[row, place - 1] < score:
        columns[row, place], scores[row, place] = columns[row, place - 1], scores[row, place - 1]
        place -= 1
    columns[row, place], scores[row, place] = column, score


def parts(cells: csr_array) -> Parts:
    """Always give the same types, so that kernels compile once."""
    return (
        cells.indptr.astype(np.int64, copy=False),
        cells.indices.astype(np.int32, copy=False).view(np.uint32),
        cells.data.astype(np.float32, copy=False),
    )


def top_products(
    left: csr_array,
    right: csr_array,
    depth: int = DEPTH,
    banned: csr_array | None = None,
    jaccard: bool = False,
) -> Ranking:
    """Rank the positive cells of `left @ right`, apart from the banned ones.

    With `jaccard`, a row and a column score Σ min / Σ max instead of Σ product.
    """
    ranking = Ranking.blank(left.shape[0], depth)
    banned = empty(left.shape[0], 1) if banned is None else banned
    sums = right.sum(axis=0).astype("f4") if jaccard else np.zeros(right.shape[1], np.float32)
    operands = parts(left), parts(right), parts(banned), jaccard, sums
    blocks = spans(left.shape[0], 1000)
    in_parallel(lambda rows: _top_products(*operands, rows.start, rows.stop, *ranking), blocks)
    return ranking


def top_cells(cells: csr_array, depth: int = DEPTH, banned: csr_array | None = None) -> Ranking:
    return top_products(identity(cells.shape[0]), cells, depth, banned)


def strongest(cells: csr_array, depth: int) -> csr_array:
    return top_cells(cells, depth).as_matrix(cells.shape[1])


@kernel
def _top_products(
    left: Parts,
    right: Parts,
    banned: Parts,
    jaccard: bool,
    column_sums: np.ndarray,
    first: int,
    last: int,
    columns: np.ndarray,
    scores: np.ndarray,
) -> None:
    (ends, middles, weights), (right_ends, targets, values) = left, right
    width = len(column_sums)
    sums, touched = np.zeros(width, np.float32), np.empty(width + 1, np.uint32)
    for row in range(first, last):
        found, row_sum = 0, np.float32(0)
        for cell in range(ends[row], ends[row + 1]):
            weight, middle = weights[cell], middles[cell]
            row_sum += weight
            for k in range(np.uint64(right_ends[middle]), np.uint64(right_ends[middle + 1])):
                amount = min(weight, values[k]) if jaccard else weight * values[k]
                touched[np.uint64(found)] = targets[k]
                found += (sums[targets[k]] == 0) & (amount > 0)
                sums[targets[k]] += amount
        for cell in range(banned[0][row], banned[0][row + 1]):
            sums[banned[1][cell]] = 0
        for place in range(found):
            column = touched[place]
            score, sums[column] = sums[column], 0
            if jaccard:
                score /= row_sum + column_sums[column] - score
            if score > scores[row, -1]:
                offer(columns, scores, row, column, score)


def nearest(left: np.ndarray, right: np.ndarray, depth: int) -> Ranking:
    """Rank the right vectors for each left one, by their dot product."""
    ranking = Ranking.blank(len(left), depth, LOWEST)

    def rank(rows: slice) -> None:
        for tile in spans(len(right), 1024):
            _offer_tile(left[rows] @ right[tile].T, tile.start, *ranking.take(rows))

    with single_threaded_blas():
        in_parallel(rank, spans(len(left), 768))
    ranking.scores[ranking.columns < 0] = 0
    return ranking


@kernel
def _offer_tile(tile: np.ndarray, first: int, columns: np.ndarray, scores: np.ndarray) -> None:
    for row in range(tile.shape[0]):
        floor = scores[row, -1]
        for start in range(0, tile.shape[1], 64):
            stretch = range(np.uint64(start), np.uint64(min(start + 64, tile.shape[1])))
            # Nearly every stretch holds nothing, and this test of it is vectorised.
            hits = np.int32(0)
            for j in stretch:
                hits |= np.int32(tile[row, j] > floor)
            if hits:
                for j in stretch:
                    if tile[row, j] > floor:
                        offer(columns, scores, row, first + np.int64(j), tile[row, j])
                        floor = scores[row, -1]
