"""The standard method's evidence: the words around the headword, translated."""

import numpy as np

from bilex.methods.best.clues import Clues
from bilex.methods.best.measures import Measure, Measures, Pool
from bilex.methods.ranking import Parts, Ranking, parts, strongest, top_cells, top_products
from bilex.methods.threads import kernel

REASON = "Occurs beside the same words"
TRANSLATIONS = 3
COMPANIONS, HOLDERS = 16, 24
"""Proposals come from a few of the headword's companions, and from a few words beside each."""


def measures(clues: Clues) -> Measures:
    columns, weights = top_cells(clues.seed, TRANSLATIONS)
    weights /= weights.sum(axis=1, keepdims=True) + np.float32(0.3)
    dictionary = np.maximum(columns, 0).view(np.uint32), weights
    operands = parts(clues.source.company), *dictionary, parts(clues.target.company)
    holders = strongest(clues.target.company.T.tocsr(), HOLDERS)
    onward = Ranking(columns, weights).as_matrix(len(clues.target))

    def propose(headwords: np.ndarray) -> np.ndarray:
        translated = strongest(clues.source.company[headwords], COMPANIONS) @ onward
        return top_products(translated, holders, 4).columns

    def values(pool: Pool) -> np.ndarray:
        return np.log1p(translated_cosines(*operands, pool) * 33)

    return {"translated": Measure(values, propose)}


@kernel
def translated_cosines(
    sources: Parts, translations: np.ndarray, weights: np.ndarray, targets: Parts, pool: Pool
) -> np.ndarray:
    """Translate rows of `sources`, and compare them with rows of `targets`, of unit length."""
    headwords, pool_ends, _, columns = pool
    (ends, mine, amounts), (their_ends, theirs, values) = sources, targets
    cosines, y = np.empty(len(columns), np.float32), np.zeros(len(their_ends), np.float32)
    for place, word in enumerate(headwords):
        cells, square = range(np.uint64(ends[word]), np.uint64(ends[word + 1])), np.float32(1e-12)
        for cell in cells:
            for k in range(TRANSLATIONS):
                target, amount = translations[mine[cell], k], amounts[cell] * weights[mine[cell], k]
                square += amount * (y[target] + y[target] + amount)
                y[target] += amount
        for pair in range(pool_ends[place], pool_ends[place + 1]):
            column, total = columns[pair], np.float32(0)
            for at in range(np.uint64(their_ends[column]), np.uint64(their_ends[column + 1])):
                total += y[theirs[at]] * values[at]
            cosines[pair] = total / np.sqrt(square)
        for cell in cells:
            for k in range(TRANSLATIONS):
                y[translations[mine[cell], k]] = 0
    return cosines
