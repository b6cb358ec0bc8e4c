"""The modified Perceptron over synonym vectors (Kwon, Seo, Cheon and Kim 2014)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.known import Known
from bilex.methods.matrices import has_cells, row_numbers, unit_rows
from bilex.methods.ranking import Parts, Ranking, offer, parts, top_cells
from bilex.methods.threads import kernel

EPOCHS = 60
MARGIN = 0.02


class Rule(NamedTuple):
    rate: float = 0.01
    """The paper's α."""
    room: int = 32
    """A row of W keeps this many weights; a new one pushes out the least, if it is greater."""
    probes: int = 32
    """How many of y's largest entries are used to find d."""
    only_grow: bool = False
    """Clip the update at zero, instead of the weights."""
    cautious: bool = False
    """Only words without a seed learn, and x teaches only if no other x comes closer to d."""


PUBLISHED = Rule()
DEFAULT = Rule(room=12, probes=8, cautious=True)


def train(
    sources: csr_array, targets: csr_array, seed: csr_array, known: Known, rule: Rule
) -> Iterator[csr_array]:
    """Yield W(0), then W after each epoch, until an epoch changes nothing.

    `sources` and `targets` hold the synonym vectors, one row per word. Given pairs keep their
    weight in W, and rejected pairs never gain one.
    """
    yield seed
    pinned = seed.multiply(known.given.astype(bool)).tocsr()
    free = top_cells(seed, rule.room, banned=pinned)
    fixed = (pinned.astype(bool) + known.rejected.astype(bool)).tocsr()
    order = np.unique(row_numbers(sources))
    tables = [parts(m) for m in (sources, targets, unit_rows(targets).T.tocsr(), pinned, fixed)]
    rates = rule.rate * ~(has_cells(seed) & rule.cautious)
    closest = np.zeros(seed.shape[1])
    if rule.cautious:  # a round without learning finds the x that comes closest to each d
        _epoch(order, *tables, *free, 0 * rates, closest, rule)
        order = np.flatnonzero(sources @ rates).astype(order.dtype)
    while _epoch(order, *tables, *free, rates, closest, rule) > 0:
        yield pinned + Ranking(np.where(free.scores > 0, free.columns, -1), free.scores).as_matrix(
            seed.shape[1]
        )


@kernel
def _epoch(
    order: np.ndarray,
    sources: Parts,
    targets: Parts,
    holders: Parts,
    pinned: Parts,
    fixed: Parts,
    columns: np.ndarray,
    weights: np.ndarray,
    rates: np.ndarray,
    closest: np.ndarray,
    rule: Rule,
) -> float:
    """Update W after each x in turn, and return how far its weights moved in all.

    `closest` holds, for each d, the cosine that a y needs in order to learn from it.
    """
    (ends, synonyms, similarities), width = sources, len(targets[0]) - 1
    y, error, sums = (
        np.zeros(width, np.float32),
        np.zeros(width, np.float32),
        np.zeros(width, np.float32),
    )
    support, taken = np.empty(width + 1, np.int64), np.zeros(width, np.bool_)
    probes, sizes = np.empty((1, rule.probes), np.int32), np.empty((1, rule.probes), np.float32)
    moved = 0.0
    for word in order:
        found = _translate(word, sources, pinned, columns, weights, y, support)
        sizes[:], square = 0, 0.0
        for column in support[:found]:
            square += y[column] ** 2
            error[column] = -y[column]
            if y[column] > sizes[0, -1]:
                offer(probes, sizes, 0, column, y[column])
        teacher, product = _nearest_target(probes[0, :found], y, holders, sums)
        cosine = product / np.sqrt(square + 1e-30)
        if teacher >= 0 and cosine >= closest[teacher]:
            closest[teacher] = max(closest[teacher], rule.cautious * (cosine - MARGIN))
            d = slice(targets[0][teacher], targets[0][teacher + 1])
            wanted = targets[1][d]
            error[wanted] += targets[2][d]
            for cell in range(ends[word], ends[word + 1]):
                step = rates[synonyms[cell]] * similarities[cell]
                if step > 0:
                    moved += _update(
                        synonyms[cell], step, error, wanted, fixed, columns, weights, taken, rule
                    )
            error[wanted] = 0
        for column in support[:found]:
            y[column] = error[column] = 0
    return moved


@kernel
def _translate(
    word: int,
    sources: Parts,
    pinned: Parts,
    columns: np.ndarray,
    weights: np.ndarray,
    y: np.ndarray,
    support: np.ndarray,
) -> int:
    """Set y = xW. List its positive places in `support`, and return their number."""
    found = 0
    for cell in range(sources[0][word], sources[0][word + 1]):
        synonym, similarity = sources[1][cell], sources[2][cell]
        held, free = pinned[0][synonym + 1] - pinned[0][synonym], weights.shape[1]
        for k in range(-held, free):
            if k < 0:
                place = pinned[0][synonym + 1] + k
                column, amount = np.int64(pinned[1][place]), similarity * pinned[2][place]
            else:
                column, amount = np.int64(columns[synonym, k]), similarity * weights[synonym, k]
            support[found] = column
            found += (y[column] == 0) & (amount > 0)
            y[column] += amount
    return found


@kernel
def _update(
    row: int,
    step: float,
    error: np.ndarray,
    wanted: np.ndarray,
    fixed: Parts,
    columns: np.ndarray,
    weights: np.ndarray,
    taken: np.ndarray,
    rule: Rule,
) -> float:
    """Add step × (d − y) to one row of W. Only the `wanted` columns, d's, can be new to it."""
    moved = 0.0
    for column in wanted:
        taken[column] = False
    for k in range(fixed[0][row], fixed[0][row + 1]):
        taken[fixed[1][k]] = True
    for k in range(rule.room):
        old = weights[row, k]
        if old > 0:
            taken[columns[row, k]] = True
            weights[row, k] = max(old + step * error[columns[row, k]], old * rule.only_grow)
            moved += abs(weights[row, k] - old)
    least = _least(weights, row)
    for column in wanted:
        gain = step * error[column]
        if gain > weights[row, least] and not taken[column]:
            columns[row, least], weights[row, least] = column, gain
            moved += gain
            least = _least(weights, row)
    return moved


@kernel
def _least(weights: np.ndarray, row: int) -> int:
    least = 0
    for k in range(weights.shape[1]):
        if weights[row, k] < weights[row, least]:
            least = k
    return least


@kernel
def _nearest_target(
    probes: np.ndarray, y: np.ndarray, holders: Parts, sums: np.ndarray
) -> tuple[np.int64, float]:
    """Return the target whose unit synonym vector has the greatest product with y, and that."""
    ends, words, values = holders
    nearest, best = np.int64(-1), 0.0
    for probe in probes:
        for k in range(ends[probe], ends[probe + 1]):
            sums[words[k]] += y[probe] * values[k]
            if sums[words[k]] > best:
                nearest, best = np.int64(words[k]), sums[words[k]]
    for probe in probes:
        for k in range(ends[probe], ends[probe + 1]):
            sums[words[k]] = 0
    return nearest, best
