"""Word alignment: IBM model 1, then an HMM, with both directions trained to agree.

Brown et al. (1993); Vogel, Ney and Tillmann (1996); Liang, Taskar and Klein (2006).
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.cooccurrence import sentence_cooccurrence
from bilex.methods.threads import cores, even_spans, in_parallel, kernel
from bilex.progress import Progress, silent
from bilex.text.encoding import Text

LONGEST = 1000
"""Sentences of more words are left unaligned."""
REACH = 12
"""Jumps of this many words or more are equally likely."""
UNIT = 1 << 20
"""Counts are summed as integers, so that their order, and so the number of cores, has no effect."""
ROUNDS = 3
UNLINKED = 0.6
SMOOTHING = 2.0
PRUNE = 0.003
SURE = 0.3


class Alignment(NamedTuple):
    links: csr_array
    """Expected link counts, left words by right words."""
    partners: tuple[np.ndarray, np.ndarray]
    """For each token of each side, the position of its partner in the other sentence, or -1."""


class Direction(NamedTuple):
    """The model's view of one side."""

    tokens: np.ndarray
    starts: np.ndarray
    scale: np.ndarray
    """Turns a word's link counts into probabilities."""
    unlinked: np.ndarray
    """The weight of leaving a word without a partner."""
    jumps: np.ndarray
    """The weight of each jump between positions of this side, from -LONGEST to LONGEST."""
    partners: np.ndarray


def align(
    left: Text, right: Text, shape: tuple[int, int], progress: Progress = silent
) -> Alignment:
    sides = (left, right)
    frequency = [np.bincount(s.tokens, minlength=n) for s, n in zip(sides, shape, strict=True)]
    partners = np.full(len(left.tokens), -1, np.int16), np.full(len(right.tokens), -1, np.int16)
    links = _first_estimate(left, right, frequency)
    jumps = np.ones((2, 2 * REACH + 1))
    parts = even_spans(left.lengths * right.lengths, cores())
    for done in range(ROUNDS):
        progress("Aligning words", done / ROUNDS)
        linked = links.sum(axis=1), links.sum(axis=0)
        models = [
            _direction(sides[s], frequency[s], linked[s], jumps[s], partners[s], done)
            for s in (0, 1)
        ]
        links, jumps = _reestimate(links, models, parts)
    return Alignment(links, partners)


def _first_estimate(left: Text, right: Text, frequency: list[np.ndarray]) -> csr_array:
    """Model 1's first round, less the pairs that meet no more often than chance."""
    share = 1 / np.maximum(np.maximum(left.lengths, right.lengths), 1)
    chance = (share * left.lengths * right.lengths).sum() / max(
        len(left.tokens) * len(right.tokens), 1
    )

    def worth_keeping(counts: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        one, other = frequency[0][rows], frequency[1][columns]
        likely = counts > PRUNE * np.minimum(one, other)
        return np.where(likely & (counts >= chance * one * other), counts, 0)

    shape = len(frequency[0]), len(frequency[1])
    return sentence_cooccurrence(left, right, shape, share, worth_keeping)


def _direction(
    text: Text,
    frequency: np.ndarray,
    linked: np.ndarray,
    jumps: np.ndarray,
    partners: np.ndarray,
    done: int,
) -> Direction:
    alone = np.maximum(frequency - linked, 0) + 0.1 * frequency + 1e-3
    widened = jumps.astype(np.float64)
    if done:
        widened[[0, -1]] = widened[[1, -2]] * 0.5
    widened = np.pad(widened / widened.sum(), LONGEST - REACH, "edge")
    scale = 1 / (linked + SMOOTHING)
    unlinked = UNLINKED * alone / alone.sum()
    return Direction(
        np.array(text.tokens, np.int32),
        np.array(text.starts, np.int64),
        scale.astype(np.float32),
        unlinked.astype(np.float32),
        widened.astype(np.float32),
        partners,
    )


def _reestimate(
    links: csr_array, models: list[Direction], parts: list[slice]
) -> tuple[csr_array, np.ndarray]:
    pairs = links.tocoo()
    table = _hash_table(pairs.row.astype(np.int64) << 32 | pairs.col)

    def count(part: slice) -> tuple[np.ndarray, np.ndarray]:
        counts, jumps = np.zeros(links.nnz, np.int64), np.zeros((2, 2 * REACH + 1), np.int64)
        _count_links(*models, *table, links.data, part.start, part.stop, counts, jumps)
        return counts, jumps

    counts, jumps = map(sum, zip(*in_parallel(count, parts), strict=True))
    data = (counts / UNIT).astype(np.float32)
    data[data < PRUNE] = 0
    links = csr_array((data, links.indices, links.indptr), links.shape)
    links.eliminate_zeros()
    return links, np.add(jumps, 5)


@kernel
def _home(key: int, mask: int) -> int:
    return (key * 0x2545F4914F6CDD1D >> 32) & mask


@kernel
def _hash_table(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Index word pairs by open addressing. Return the key and the pair's number in each slot."""
    size = 16
    while size < 3 * len(keys):
        size *= 2
    slots, numbers = np.full(size, -1, np.int64), np.empty(size, np.int32)
    for number, key in enumerate(keys):
        slot = _home(key, size - 1)
        while slots[slot] >= 0:
            slot = (slot + 1) & (size - 1)
        slots[slot], numbers[slot] = key, number
    return slots, numbers


@kernel
def _count_links(
    left: Direction,
    right: Direction,
    slots: np.ndarray,
    numbers: np.ndarray,
    weights: np.ndarray,
    first: int,
    last: int,
    counts: np.ndarray,
    jumps: np.ndarray,
) -> None:
    """Add up, for each word pair, the product of the two directions' link probabilities."""
    mask, most = len(slots) - 1, LONGEST * LONGEST
    pair, row, column = np.empty(most, np.int32), np.empty(most, np.int32), np.empty(most, np.int32)
    by_row, by_column = np.arange(most, dtype=np.int32), np.empty(most, np.int32)
    row_ends, column_ends = np.zeros(LONGEST + 2, np.int32), np.zeros(LONGEST + 2, np.int32)
    onward, back = np.empty(most, np.float32), np.empty(most, np.float32)
    scratch = np.empty((LONGEST + 4, LONGEST + 1), np.float32).ravel()
    surest = np.empty((2, LONGEST), np.float32)
    for sentence in range(first, last):
        a, b = left.starts[sentence], right.starts[sentence]
        these, those = (
            left.tokens[a : left.starts[sentence + 1]],
            right.tokens[b : right.starts[sentence + 1]],
        )
        height, width = len(these), len(those)
        if not (0 < height <= LONGEST and 0 < width <= LONGEST):
            continue
        cells = 0
        column_ends[: width + 2] = 0
        for i in range(height):
            high = np.int64(these[i]) << 32
            for j in range(width):
                key = high | those[j]
                slot = _home(key, mask)
                while slots[slot] != key and slots[slot] >= 0:
                    slot = (slot + 1) & mask
                pair[cells], row[cells], column[cells] = slot, i, j
                cells += slots[slot] == key
            row_ends[i + 1] = cells
        for cell in range(cells):
            pair[cell] = numbers[pair[cell]]
            onward[cell] = weights[pair[cell]] * left.scale[these[row[cell]]]
            back[cell] = weights[pair[cell]] * right.scale[those[column[cell]]]
            column_ends[column[cell] + 2] += 1
        for j in range(width):
            column_ends[j + 2] += column_ends[j + 1]
        for cell in range(cells):
            by_column[column_ends[column[cell] + 1]] = cell
            column_ends[column[cell] + 1] += 1
        link_probabilities(
            onward, by_column, column_ends, row, height, those, right.unlinked, left.jumps, scratch
        )
        link_probabilities(
            back, by_row, row_ends, column, width, these, left.unlinked, right.jumps, scratch
        )

        mine, theirs = left.partners[a : a + height], right.partners[b : b + width]
        mine[:], theirs[:], surest[0, :height], surest[1, :width] = -1, -1, SURE, SURE
        for cell in range(cells):
            agreed, i, j = onward[cell] * back[cell], row[cell], column[cell]
            counts[pair[cell]] += np.int64(agreed * UNIT)
            if agreed > surest[0, i]:
                mine[i], surest[0, i] = j, agreed
            if agreed > surest[1, j]:
                theirs[j], surest[1, j] = i, agreed
        _count_jumps(theirs, jumps[0])
        _count_jumps(mine, jumps[1])


@kernel
def _count_jumps(partners: np.ndarray, jumps: np.ndarray) -> None:
    previous = -1
    for position in partners:
        if position >= 0:
            jumps[REACH + min(max(position - previous, -REACH), REACH)] += 1
            previous = position


@kernel
def link_probabilities(
    values: np.ndarray,
    order: np.ndarray,
    ends: np.ndarray,
    position: np.ndarray,
    positions: int,
    words: np.ndarray,
    unlinked: np.ndarray,
    jumps: np.ndarray,
    scratch: np.ndarray,
) -> None:
    """Turn the cells' emission weights into posterior probabilities, by forward-backward.

    Word t may link through the cells `order[ends[t]:ends[t + 1]]`, each to its `position`, or
    stay unlinked, which keeps the state. State 0 is the start, and state p + 1 is position p.
    """
    states = positions + 1
    leave, alpha, beta, carried = (
        scratch[:states],
        scratch[states : 2 * states],
        scratch[2 * states : 3 * states],
        scratch[3 * states : 4 * states],
    )
    arrival = scratch[4 * states :]
    total = np.float32(0)
    for jump in range(1, states):
        total += jumps[LONGEST + jump]
    for state in range(states):
        leave[state], alpha[state], beta[state] = 1 / total, state == 0, 1
        total += jumps[LONGEST - state] - jumps[LONGEST + positions - state]
    norms = np.empty(len(words), np.float32)
    for t in range(len(words)):
        stay = unlinked[words[t]]
        total = stay
        for state in range(states):
            carried[state] = alpha[state] * leave[state]
            alpha[state] *= stay
        for place in range(ends[t], ends[t + 1]):
            cell = order[place]
            reach, origin = np.float32(0), np.uint64(LONGEST + position[cell] + 1)
            for state in range(np.uint64(states)):
                reach += carried[state] * jumps[origin - state]
            arrival[place] = reach * values[cell]
            alpha[position[cell] + 1] += arrival[place]
            total += arrival[place]
        norms[t] = 1 / total
        for state in range(states):
            alpha[state] *= norms[t]
    for t in range(len(words) - 1, -1, -1):
        carried[:] = 0
        for place in range(ends[t], ends[t + 1]):
            cell = order[place]
            ahead = beta[position[cell] + 1] * norms[t]
            weight, origin = ahead * values[cell], np.uint64(LONGEST + position[cell] + 1)
            values[cell] = arrival[place] * ahead
            for state in range(np.uint64(states)):
                carried[state] += weight * jumps[origin - state]
        stay = unlinked[words[t]] * norms[t]
        for state in range(states):
            beta[state] = beta[state] * stay + carried[state] * leave[state]
