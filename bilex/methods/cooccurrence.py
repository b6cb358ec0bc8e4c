"""Which words meet: across the sentences of a parallel corpus, or within a window of text.

Counts are made and weighted a few rows at a time, so only the weighted result takes memory.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from bilex.methods.association import Measure
from bilex.methods.threads import even_spans, in_parallel, kernel
from bilex.text.encoding import Text

Weighting = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
"""From counts, their rows and their columns to weights; a weight of zero drops the cell."""
CELLS_AT_ONCE = 2_000_000


def incidence(text: Text, words: int, once: bool = False) -> csr_array:
    """Return sentences by words: how often each holds each, or just whether it does."""
    ones = np.ones(len(text.tokens), np.float32)
    matrix = csr_array((ones, text.tokens.copy(), text.starts.astype(np.int32)), (text.size, words))
    if once:
        matrix.sum_duplicates()
        matrix.data[:] = 1
    return matrix


def weighted_product(left: csr_array, right: csr_array, weighting: Weighting) -> csr_array:
    costs = np.minimum(left.astype(bool) @ np.diff(right.indptr).astype(float), right.shape[1])
    return _in_blocks(lambda rows: left[rows] @ right, costs, weighting)


def sentence_cooccurrence(
    left: Text, right: Text, shape: tuple[int, int], share: np.ndarray, weighting: Weighting
) -> csr_array:
    """Count each pair of tokens, one from either side, as its sentence's `share`."""
    by_word = incidence(left, shape[0]).T.tocsr()
    by_word.data *= share.astype(np.float32)[by_word.indices]
    return weighted_product(by_word, incidence(right, shape[1]), weighting)


def _in_blocks(
    count: Callable[[slice], csr_array], costs: np.ndarray, weighting: Weighting
) -> csr_array:
    def weigh(rows: slice) -> csr_array:
        block = count(rows)
        numbers = np.repeat(np.arange(rows.start, rows.stop), np.diff(block.indptr))
        block.data = weighting(block.data, numbers, block.indices).astype(np.float32)
        block.eliminate_zeros()
        return block.copy()

    parts = even_spans(costs, 1 + int(costs.sum() // CELLS_AT_ONCE))
    return sparse.vstack(in_parallel(weigh, parts), format="csr")


def window_cooccurrence(
    text: Text, words: int, nearness: np.ndarray, measure: Measure, contexts: int | None = None
) -> csr_array:
    """Return words by words, or by the first `contexts`, weighted by how they keep company.

    A word at distance d, on either side and in the same sentence, counts as `nearness[d - 1]`.
    """
    nearness = nearness.astype(np.float32)
    stream, places, ends, totals = _index(text.tokens, text.starts, words, nearness)
    everything = totals.sum()
    width = min(words, contexts or words)
    costs = np.minimum(np.diff(ends) * 2 * len(nearness), width)

    def count(rows: slice) -> csr_array:
        span = ends[rows.start : rows.stop + 1]
        cells = _count_windows(stream, places, span, nearness, width, costs[rows].sum())
        return csr_array(cells, (len(span) - 1, width))

    return _in_blocks(count, costs, lambda n, i, j: measure(n, totals[i], totals[j], everything))


@kernel
def _index(
    tokens: np.ndarray, starts: np.ndarray, words: int, nearness: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Return the text with -1 around each sentence, each word's places in it, and its row sum."""
    stream = np.full(len(tokens) + len(starts), -1, np.int32)
    places, ends = np.empty(len(tokens), np.int32), np.zeros(words + 2, np.int64)
    totals, within = np.zeros(words), np.zeros(len(nearness) + 1)
    for token in tokens:
        ends[token + 2] += 1
    for word in range(words):
        ends[word + 2] += ends[word + 1]
    for distance, weight in enumerate(nearness):
        within[distance + 1] = within[distance] + weight
    for sentence in range(len(starts) - 1):
        first, last = starts[sentence], starts[sentence + 1] - 1
        for i in range(first, last + 1):
            word = tokens[i]
            stream[i + sentence + 1], places[ends[word + 1]] = word, i + sentence + 1
            ends[word + 1] += 1
            totals[word] += within[min(i - first, len(nearness))]
            totals[word] += within[min(last - i, len(nearness))]
    return stream, places, ends[:-1], totals


@kernel
def _count_windows(
    stream: np.ndarray,
    places: np.ndarray,
    ends: np.ndarray,
    nearness: np.ndarray,
    width: int,
    most: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    counts, columns = np.empty(most, np.float32), np.empty(most + 1, np.int32)
    row_ends, sums, cells = np.zeros(len(ends), np.int32), np.zeros(width, np.float32), 0
    for row in range(len(ends) - 1):
        for place in places[ends[row] : ends[row + 1]]:
            for step in (-1, 1):
                for distance in range(len(nearness)):
                    word = stream[place + step * (distance + 1)]
                    if word < 0:
                        break
                    if word < width:
                        columns[cells] = word
                        cells += sums[word] == 0
                        sums[word] += nearness[distance]
        for cell in range(row_ends[row], cells):
            counts[cell], sums[columns[cell]] = sums[columns[cell]], 0
        row_ends[row + 1] = cells
    return counts[:cells], columns[:cells], row_ends
