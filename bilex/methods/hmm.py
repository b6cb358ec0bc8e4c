"""One round of the HMM aligner, in both directions at once, over model 1's shortlists."""

import numpy as np

from bilex.methods.model1 import LONGEST, UNIT, Shortlists, Side
from bilex.methods.threads import kernel

REACH = 12
"""Jumps of this many words or more are equally likely."""
HALF_SURE = 0.15
"""A word that two words translate gives each of them only a part of its link."""


@kernel
def count_jumps(partners: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Count the distances, from -REACH to REACH, between the partners of successive tokens."""
    jumps = np.zeros(2 * REACH + 1, np.int64)
    for sentence in range(len(starts) - 1):
        previous = -1
        for token in range(starts[sentence], starts[sentence + 1]):
            position = int(partners[token])
            if position >= 0:
                jumps[REACH + min(max(position - previous, -REACH), REACH)] += 1
                previous = position
    return jumps


def jump_weights(counts: np.ndarray) -> np.ndarray:
    """Return, for each side, the weight of every jump from -LONGEST to LONGEST."""
    weights = counts + 5.0
    weights[:, [0, -1]] = weights[:, [1, -2]] / 2
    weights /= weights.sum(axis=1, keepdims=True)
    return np.pad(weights, ((0, 0), (LONGEST - REACH,) * 2), "edge").astype(np.float32)


@kernel
def count_links(
    left: Side,
    right: Side,
    shortlists: Shortlists,
    weights: np.ndarray,
    jumps: np.ndarray,
    partners: tuple[np.ndarray, np.ndarray],
    first: int,
    last: int,
    counts: np.ndarray,
) -> None:
    """Add up, for each word pair, the product of the two directions' link probabilities."""
    positions, pairs, _ = shortlists
    (mine, theirs), left_jumps, right_jumps = partners, jumps[0], jumps[1]
    most = LONGEST * pairs.shape[1]
    pair, row, column = np.empty(most, np.int32), np.empty(most, np.int32), np.empty(most, np.int32)
    place, row_at = np.empty(most, np.int32), np.empty(most, np.int32)
    row_ends, column_ends = np.zeros(LONGEST + 2, np.int32), np.zeros(LONGEST + 2, np.int32)
    onward, back = np.empty(most, np.float32), np.empty(most, np.float32)
    stays, surest = np.empty(LONGEST, np.float32), np.empty((2, LONGEST), np.float32)
    scratch = np.empty((5, most + 1), np.float32)
    for sentence in range(first, last):
        a, b = left.starts[sentence], right.starts[sentence]
        height, width = left.starts[sentence + 1] - a, right.starts[sentence + 1] - b
        if not (0 < height <= LONGEST and 0 < width <= LONGEST):
            continue
        cells = 0
        for j in range(width + 2):
            column_ends[j] = 0
        for i in range(height):
            for k in range(pairs.shape[1]):
                pair[cells], row[cells], column[cells] = pairs[a + i, k], i, positions[a + i, k]
                cells += pairs[a + i, k] >= 0
            row_ends[i + 1] = cells
        for cell in range(cells):
            column_ends[column[cell] + 2] += 1
        for j in range(width):
            column_ends[j + 2] += column_ends[j + 1]
        for cell in range(cells):
            i, j = row[cell], column[cell]
            place[cell] = column_ends[j + 1]
            column_ends[j + 1] += 1
            row_at[place[cell]] = i
            onward[place[cell]] = weights[pair[cell]] * left.scale[left.tokens[a + i]]
            back[cell] = weights[pair[cell]] * right.scale[right.tokens[b + j]]
        for j in range(width):
            stays[j], theirs[b + j], surest[1, j] = (
                right.unlinked[right.tokens[b + j]],
                -1,
                HALF_SURE,
            )
        link_probabilities(onward, row_at, column_ends, stays, width, height, left_jumps, scratch)
        for i in range(height):
            stays[i], mine[a + i], surest[0, i] = left.unlinked[left.tokens[a + i]], -1, HALF_SURE
        link_probabilities(back, column, row_ends, stays, height, width, right_jumps, scratch)
        for cell in range(cells):
            agreed, i, j = onward[place[cell]] * back[cell], row[cell], column[cell]
            counts[pair[cell]] += np.int64(agreed * UNIT)
            if agreed > surest[0, i]:
                mine[a + i], surest[0, i] = j, agreed
            if agreed > surest[1, j]:
                theirs[b + j], surest[1, j] = i, agreed


@kernel
def link_probabilities(
    values: np.ndarray,
    position: np.ndarray,
    ends: np.ndarray,
    stays: np.ndarray,
    words: int,
    positions: int,
    jumps: np.ndarray,
    scratch: np.ndarray,
) -> None:
    """Turn the cells' emission weights into posterior probabilities, by forward-backward.

    Word t may link through the cells `ends[t]:ends[t + 1]`, each to its `position`, or stay
    unlinked, which keeps the state. State 0 is the start, and state p + 1 is position p.
    """
    leave, belief, carried, arrival, norms = (
        scratch[0],
        scratch[1],
        scratch[2],
        scratch[3],
        scratch[4],
    )
    states, total = np.uint64(positions + 1), np.float32(0)
    for jump in range(positions):
        total += jumps[LONGEST + 1 + jump]
    for state in range(positions + 1):
        leave[state], belief[state] = 1 / total, state == 0
        total += jumps[LONGEST - state] - jumps[LONGEST + positions - state]
    for t in range(words):
        total = stays[t]
        if ends[t] == ends[t + 1]:
            continue
        for cell in range(ends[t], ends[t + 1]):
            reach, origin = np.float32(0), np.uint64(LONGEST + position[cell] + 1)
            for state in range(states):
                reach += belief[state] * leave[state] * jumps[origin - state]
            arrival[cell] = reach * values[cell]
            total += arrival[cell]
        norms[t] = norm = np.float32(1) / total
        stay = stays[t] * norm
        for state in range(states):
            belief[state] *= stay
        for cell in range(ends[t], ends[t + 1]):
            belief[position[cell] + 1] += arrival[cell] * norm
    for state in range(states):
        belief[state] = 1
    for t in range(words - 1, -1, -1):
        if ends[t] == ends[t + 1]:
            continue
        for cell in range(ends[t], ends[t + 1]):
            ahead = belief[position[cell] + 1] * norms[t]
            carried[cell], values[cell] = ahead * values[cell], ahead * arrival[cell]
        stay = stays[t] * norms[t]
        for state in range(states):
            belief[state] *= stay
        for cell in range(ends[t], ends[t + 1]):
            weight, origin = carried[cell], np.uint64(LONGEST + position[cell] + 1)
            for state in range(states):
                belief[state] += weight * leave[state] * jumps[origin - state]
