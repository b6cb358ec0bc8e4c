"""Phrases: runs of two to four words, and what they are aligned with (Och and Ney 2004)."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.matrices import matrix, resized
from bilex.methods.spelling import MIXER
from bilex.methods.threads import in_parallel, kernel, spans
from bilex.text.encoding import Text

LONGEST = 4
RAREST = 3
LEAST_SHARE = 0.08
"""A pair is kept if it accounts for this share of the rarer side's occurrences."""
LIKING = (12, 3, 3, 3)


class Runs(NamedTuple):
    """One side's words and recurring runs of words. Together they are its units, words first."""

    starts: np.ndarray
    units: np.ndarray
    """For each token, the units of one to four words that start at it, or -1."""
    keys: np.ndarray
    """For each run, a number that is the same in every text."""
    parts: np.ndarray
    """For each run, its words, padded with -1."""
    counts: np.ndarray
    """For each unit."""

    @property
    def words(self) -> int:
        return len(self.counts) - len(self.keys)


def find_runs(text: Text, joined: np.ndarray, is_function: np.ndarray) -> Runs:
    """List the runs that recur and end in a content word. `joined` ties a token to the next."""
    tokens = text.tokens
    units = np.full((len(tokens), LONGEST), -1, np.int32)
    units[:, 0] = tokens
    counts, keys, parts = [np.bincount(tokens, minlength=len(is_function))], [], []
    places, hashes = np.arange(len(tokens)), (tokens.astype(np.uint64) + np.uint64(1)) * MIXER
    recurs = counts[0][tokens] >= RAREST
    for size in range(2, LONGEST + 1):
        # A run recurs only if its first and its last words but one do.
        going = np.flatnonzero(recurs[:-1] & recurs[1:] & (np.diff(places) == 1))
        going = going[joined[places[going] + size - 2]]
        places, hashes = places[going], hashes[going]
        hashes = (
            hashes ^ (hashes >> np.uint64(29)) ^ tokens[places + size - 1].astype("u8")
        ) * MIXER
        distinct, which, found = np.unique(hashes, return_inverse=True, return_counts=True)
        example = np.empty(len(distinct), np.int64)
        example[which] = places
        kept = (found >= RAREST) & ~is_function[tokens[example + size - 1]]
        numbers = np.where(kept, np.cumsum(kept) - 1 + sum(map(len, counts)), -1)
        units[places, size - 1], recurs = numbers[which], (found >= RAREST)[which]
        words = tokens[example[kept, None] + np.arange(size)]
        parts.append(np.pad(words, ((0, 0), (0, LONGEST - size)), constant_values=-1))
        counts.append(found[kept])
        keys.append(distinct[kept])
    return Runs(text.starts, units, *map(np.concatenate, (keys, parts, counts)))


def phrase_links(
    left: Runs, right: Runs, partners: tuple[np.ndarray, np.ndarray], links: csr_array
) -> tuple[csr_array, np.ndarray, np.ndarray]:
    """Extend a table of word links to all units. Also say how well each run renders a word.

    A run is linked with a word only if it matches that word about as well as its best part does.
    """
    shape = len(left.counts), len(right.counts)

    def count(block: slice) -> csr_array:
        sides = [(s.starts[block.start : block.stop + 1], s.units) for s in (left, right)]
        found = _consistent_pairs(*sides[0], *sides[1], *partners)
        return matrix(1, found[:, 0], found[:, 1], shape)

    counted = in_parallel(count, spans(len(left.starts) - 1, 50_000))
    pairs = sum(counted[1:], counted[0]).tocoo()
    kept = pairs.data >= LEAST_SHARE * np.minimum(left.counts[pairs.row], right.counts[pairs.col])
    rows, columns, both = pairs.row[kept], pairs.col[kept], pairs.data[kept]
    kept, renders = (rows >= left.words) & (columns >= right.words), []
    for side, other, runs, words, table in (
        (left, right, rows, columns, links),
        (right, left, columns, rows, links.T.tocsr()),
    ):
        cells = np.flatnonzero(words < other.words)
        run, word, together = runs[cells], words[cells], both[cells]
        dice = together / (side.counts[run] + other.counts[word])
        rival = np.zeros(len(cells))
        for part in side.parts[run - side.words].T if len(cells) else ():
            alone = table[np.maximum(part, 0), word] * (part >= 0)
            rival = np.maximum(rival, alone / (side.counts[part] + other.counts[word]))
        kept[cells] = apt = dice >= 0.8 * rival
        renders.append(np.zeros(len(side.keys)))
        np.maximum.at(renders[-1], run - side.words, dice * (apt & (together >= 2)))
    table = matrix(both[kept], rows[kept], columns[kept], shape)
    return table + resized(links, *shape), renders[0], renders[1]


def cohesion(runs: Runs, is_function: np.ndarray) -> np.ndarray:
    """Return Dice's coefficient of each run's first and last word, if both are content words."""
    first = runs.parts[:, 0]
    last = runs.parts[np.arange(len(first)), (runs.parts >= 0).sum(axis=1) - 1]
    dice = 2 * runs.counts[runs.words :] / (runs.counts[first] + runs.counts[last])
    return dice * ~is_function[first]


def best_examples(
    runs: Runs, chosen: np.ndarray, forms: np.ndarray, is_plain: np.ndarray
) -> np.ndarray:
    """Return, for each chosen run, the token at which its most natural wording starts.

    That is its commonest one, with a strong liking for words in their citation form.
    """
    numbers = np.full(len(runs.counts) + 1, -1)
    numbers[chosen + runs.words] = np.arange(len(chosen))
    best = np.zeros(len(chosen), np.int64)
    for size in range(2, LONGEST + 1):
        found = numbers[runs.units[:, size - 1]]
        places = np.flatnonzero(found >= 0)
        wordings = forms[places[:, None] + np.arange(size)]
        hashes = wordings.astype(np.uint64) @ MIXER ** np.arange(1, size + 1, dtype=np.uint64)
        _, first, counts = np.unique(hashes, return_index=True, return_counts=True)
        merit = counts * np.where(is_plain[wordings[first]], LIKING[:size], 1).prod(axis=1)
        by_merit = places[first[np.argsort(-merit, kind="stable")]]
        present, winner = np.unique(found[by_merit], return_index=True)
        best[present] = by_merit[winner]
    return best


@kernel
def _consistent_pairs(
    starts: np.ndarray,
    units: np.ndarray,
    their_starts: np.ndarray,
    their_units: np.ndarray,
    mine: np.ndarray,
    theirs: np.ndarray,
) -> np.ndarray:
    """List the pairs of units, not both words, that have a link and no link to the outside."""
    pairs, found = np.empty((0, 2), np.int32), 0
    for listing in (False, True):
        pairs, found = np.empty((found, 2), np.int32), 0
        for sentence in range(len(starts) - 1):
            a, b = starts[sentence], their_starts[sentence]
            height, width = starts[sentence + 1] - a, their_starts[sentence + 1] - b
            for i in range(height):
                low, high = width, -1
                for size in range(min(LONGEST, height - i)):
                    if mine[a + i + size] >= 0:
                        low, high = min(low, mine[a + i + size]), max(high, mine[a + i + size])
                    if units[a + i, size] < 0 or high < 0:
                        continue
                    for j in range(max(high - LONGEST + 1, 0), low + 1):
                        for span in range(min(LONGEST, width - j)):
                            partner = theirs[b + j + span]
                            if partner >= 0 and not i <= partner <= i + size:
                                break
                            if j + span >= high and size + span and their_units[b + j, span] >= 0:
                                if listing:
                                    pairs[found, 0] = units[a + i, size]
                                    pairs[found, 1] = their_units[b + j, span]
                                found += 1
    return pairs
