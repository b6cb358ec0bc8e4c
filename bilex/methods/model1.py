"""One round of IBM model 1, in both directions at once."""

from typing import NamedTuple

import numpy as np

from bilex.methods.ranking import Parts
from bilex.methods.threads import kernel
from bilex.text.encoding import Text

LONGEST = 1000
"""Sentences of more words are left unaligned."""
UNIT = 1 << 20
"""Counts are summed as integers, so that their order, and so the number of cores, has no effect."""
SURE = 0.3
"""A link needs this probability to make two tokens partners,"""
FAINT = 0.002
"""and this to be counted at all."""


class Side(NamedTuple):
    tokens: np.ndarray
    starts: np.ndarray
    scale: np.ndarray
    """Turns a word's link counts into probabilities."""
    unlinked: np.ndarray
    """The weight of leaving a word without a partner."""


class Shortlists(NamedTuple):
    """For each left token, its likeliest partners, best first."""

    positions: np.ndarray
    pairs: np.ndarray
    """Their places in the table of word pairs, or -1."""
    beliefs: np.ndarray

    @classmethod
    def blank(cls, tokens: int, depth: int) -> "Shortlists":
        shape = tokens, depth
        return cls(np.zeros(shape, np.int16), np.full(shape, -1, np.int32), np.zeros(tokens, "f4"))


@kernel
def count_links(
    left: Side,
    right: Side,
    shortlists: Shortlists,
    table: Parts,
    first: int,
    last: int,
    counts: np.ndarray,
) -> None:
    """Add up, for each word pair, the product of the two directions' link probabilities.

    The text is read word by word, not sentence by sentence, so that a word's row of the table
    can be spread out once, and no pair has to be searched for.
    """
    (ends, columns, weights), (positions, pairs, beliefs) = table, shortlists
    those, their_scale, depth = right.tokens.view(np.uint32), right.scale, pairs.shape[1]
    visits, visit_ends = _visits_by_word(left, right, first, last)
    offset = np.uint64(right.starts[first])
    claimed = np.empty(right.starts[last] - right.starts[first], np.float32)
    for sentence in range(first, last):
        height = left.starts[sentence + 1] - left.starts[sentence]
        for j in range(np.uint64(right.starts[sentence]), np.uint64(right.starts[sentence + 1])):
            claimed[j - offset] = right.unlinked[those[j]] * height
    onward, back = np.zeros(len(their_scale), np.float32), np.zeros(len(their_scale), np.float32)
    place, best = np.zeros(len(their_scale), np.int32), np.empty(depth, np.float32)
    for counting in (False, True):
        for word in range(len(ends) - 1):
            for cell in range(ends[word], ends[word + 1]):
                column, weight = columns[cell], weights[cell]
                onward[column], back[column] = (
                    weight * left.scale[word],
                    weight * their_scale[column],
                )
                place[column] = cell
            for visit in range(visit_ends[word], visit_ends[word + 1]):
                i, start, stop = visits[visit, 0], visits[visit, 1], visits[visit, 2]
                if not counting:
                    total = left.unlinked[word] * np.float32(stop - start)
                    for j in range(np.uint64(start), np.uint64(stop)):
                        claimed[j - offset] += onward[those[j]]
                        total += back[those[j]]
                    beliefs[i] = total
                    continue
                for k in range(depth):
                    best[k], pairs[i, k] = FAINT, -1
                scale = np.float32(1) / beliefs[i]
                for j in range(np.uint64(start), np.uint64(stop)):
                    other = those[j]
                    agreed = onward[other] * back[other] * scale / claimed[j - offset]
                    if agreed > FAINT:
                        counts[place[other]] += np.int64(agreed * UNIT)
                        if agreed > best[depth - 1]:
                            k = depth - 1
                            while k > 0 and best[k - 1] < agreed:
                                best[k], pairs[i, k] = best[k - 1], pairs[i, k - 1]
                                positions[i, k] = positions[i, k - 1]
                                k -= 1
                            best[k], pairs[i, k], positions[i, k] = agreed, place[other], j - start
                beliefs[i] = best[0]
            for cell in range(ends[word], ends[word + 1]):
                onward[columns[cell]] = back[columns[cell]] = 0


@kernel
def _visits_by_word(
    left: Side, right: Side, first: int, last: int
) -> tuple[np.ndarray, np.ndarray]:
    """List each left token with the bounds of the other sentence, grouped by word."""
    ends = np.zeros(len(left.scale) + 2, np.int64)
    visits = np.empty((left.starts[last] - left.starts[first], 3), np.uint32)
    for filling in (False, True):
        for sentence in range(first, last):
            a, b = left.starts[sentence], left.starts[sentence + 1]
            start, stop = right.starts[sentence], right.starts[sentence + 1]
            if b - a <= LONGEST and 0 < stop - start <= LONGEST:
                for i in range(a, b):
                    slot = left.tokens[i] + 2 - filling
                    if filling:
                        visits[ends[slot], 0], visits[ends[slot], 1] = i, start
                        visits[ends[slot], 2] = stop
                    ends[slot] += 1
        if not filling:
            for word in range(2, len(ends)):
                ends[word] += ends[word - 1]
    return visits, ends


@kernel
def choose_partners(
    left: Text, right: Text, shortlists: Shortlists, partners: tuple[np.ndarray, np.ndarray]
) -> None:
    for sentence in range(len(left.starts) - 1):
        for i in range(left.starts[sentence], left.starts[sentence + 1]):
            if shortlists.beliefs[i] > SURE:
                j = partners[0][i] = shortlists.positions[i, 0]
                partners[1][right.starts[sentence] + j] = i - left.starts[sentence]
