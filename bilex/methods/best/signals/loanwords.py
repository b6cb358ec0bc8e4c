"""Loanwords and cognates, of the target language or of the pivot."""

import numpy as np

from bilex.methods.best.clues import Clues
from bilex.methods.best.measures import Measure, Measures, Pool, cell, product
from bilex.methods.matrices import row_numbers, with_values
from bilex.methods.sounds import similarity

REASON = "Looks or sounds the same"
BINS = 12


def measures(clues: Clues) -> Measures:
    found = {
        name: _likeness(clues, mine, theirs)
        for name, mine, theirs in zip(
            ("letters", "consonants"), clues.source.sounds, clues.target.sounds, strict=True
        )
    }
    found["nearest"] = cell(with_values(clues.soundalikes, clues.soundalikes.data**8), 0.01, 3)
    if clues.down.counts.nnz:
        borrowed = with_values(clues.pivot_soundalikes, clues.pivot_soundalikes.data**8)
        found["through pivot"] = product(borrowed, clues.down.chances, 0.003, 3)
    return found


def _likeness(clues: Clues, mine: np.ndarray, theirs: np.ndarray) -> Measure:
    """Weigh a similarity by how much oftener the seed's pairs have it than chance pairs do.

    That carries over between language pairs, which the similarity itself does not.
    """
    rows, columns = row_numbers(clues.seed), clues.seed.indices
    weights = clues.seed.data * ~clues.source.is_name[rows] * (clues.seed.data > 0.1)
    sample = np.flatnonzero(weights)
    sample = sample[:: len(sample) // 30_000 + 1]
    rows, columns, weights = rows[sample], columns[sample], weights[sample]
    real, chance = (
        np.histogram(similarity(mine, theirs, rows, paired), BINS, (0, 1), weights=weights)[0]
        for paired in (columns, np.random.default_rng(0).permutation(columns))
    )
    floor = 1 + weights.sum() / 2000
    odds = np.maximum.accumulate(np.log((real + floor) / (chance + floor)))
    by_percent = np.interp(np.arange(101) / 100, (np.arange(BINS) + 0.5) / BINS, odds)

    def values(pool: Pool) -> np.ndarray:
        return by_percent[(100 * similarity(mine, theirs, pool.rows, pool.columns)).astype(int)]

    return Measure(values)
