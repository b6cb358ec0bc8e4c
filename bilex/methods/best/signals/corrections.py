"""Where reviewers found the run too hopeful or too doubtful, it is likely to be so on like pairs.

A verdict that the run foresaw teaches nothing, so each counts by its error: 1 or 0, less the
probability that the pair had.
"""

import numpy as np

from bilex.methods.best.clues import FAINTEST, Clues
from bilex.methods.best.measures import Measure, Measures, product
from bilex.methods.matrices import matrix, row_numbers, with_values

REASON = "Verdicts on similar pairs"
CAUTION = 6
"""A kind of pair gets half its correction after about 24 verdicts on pairs at even odds."""
SLIGHTEST = 0.03
SHARPNESS = 4


def measures(clues: Clues) -> Measures:
    source, target, foreseen = clues.source, clues.target, clues.foreseen
    if not foreseen.nnz:
        return {}
    rows, columns, chances = row_numbers(foreseen), foreseen.indices, foreseen.data
    doubts, was_offered = chances * (1 - chances), chances > FAINTEST
    errors = clues.known.given[rows, columns] - chances
    # A strict or a lenient reviewer says nothing about which candidate is the better.
    errors -= doubts * errors[was_offered].sum() / (doubts.sum() + 1)

    def by_kind(mine: np.ndarray, theirs: np.ndarray) -> Measure:
        """One Newton step towards the shift in log odds that fits each kind of pair."""
        cells = mine[rows], theirs[columns], (int(mine.max()) + 1, int(theirs.max()) + 1)
        shifts = matrix(errors * was_offered, *cells).toarray()
        shifts /= matrix(doubts, *cells).toarray() + CAUTION
        return Measure(lambda pool: 5 * shifts[mine[pool.rows], theirs[pool.columns]])

    anyone, each = np.zeros(len(source), int), np.arange(len(target))
    found = {
        "candidate": by_kind(anyone, each),
        "candidate for the class": by_kind(source.classes, each),
        "ending for the class": by_kind(source.classes, target.tails),
        "opening word": by_kind(anyone, (target.openers + 1) * target.is_phrase),
    }
    own = matrix(errors, rows, columns, foreseen.shape)
    close = target.synonyms.power(SHARPNESS)
    spread = own + own @ (0.5 * (target.kin + close) + clues.down.turned.siblings)
    spread = with_values(spread, spread.data * (np.abs(spread.data) > SLIGHTEST))
    relatives = source.kin, source.synonyms.power(SHARPNESS), clues.up.siblings
    for name, related in zip(("kin", "synonyms", "siblings"), relatives, strict=True):
        found[f"for {name}"] = product(related, spread, 0.2, scale=np.arcsinh)
    return {name: measure._replace(compared=False) for name, measure in found.items()}
