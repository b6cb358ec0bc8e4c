"""Fitting the ranker to a project's own pairs."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.best.ranker import Ranker
from bilex.methods.best.scoring import Evidence
from bilex.methods.matrices import has_cells

ENOUGH_HEADWORDS = 150
ENOUGH_SAMPLED = 20
HOPELESS = -5
"""Of the wrong pairs below these log odds, one in ten is learned from, at tenfold weight."""


class Lessons(NamedTuple):
    headwords: np.ndarray
    candidates: np.ndarray
    features: np.ndarray
    right: np.ndarray
    weights: np.ndarray


def lessons(evidence: Evidence, answers: csr_array, ranker: Ranker) -> Lessons:
    """Label the candidates of the headwords with answers, which the evidence must not have seen."""
    rows, columns, features = evidence.examples(np.flatnonzero(has_cells(answers)))
    right = answers[rows, columns] > 0 if len(rows) else np.zeros(0, bool)
    hopeless = ~right & (ranker.taking(evidence.names).log_odds(features) < HOPELESS)
    kept = ~hopeless | (np.arange(len(rows)) % 10 == 0)
    arrays = rows, columns, features, right.astype("f4"), np.where(hopeless, 10, 1).astype("f4")
    return Lessons(*(array[kept] for array in arrays))


def refitted(ranker: Ranker, evidence: Evidence, answers: csr_array) -> Ranker:
    if np.count_nonzero(has_cells(answers)) < ENOUGH_HEADWORDS:
        return ranker
    found = lessons(evidence, answers, ranker)
    return ranker.taking(evidence.names).trained(*found[2:], 6, 0.001, 20, towards_self=True)


def calibrated(ranker: Ranker, evidence: Evidence, verdicts: csr_array) -> Ranker:
    """Fit the log odds to randomly sampled verdicts, which are 1 if right and -1 if wrong."""
    if verdicts.nnz < ENOUGH_SAMPLED:
        return ranker
    rows, columns, features = evidence.examples(np.flatnonzero(has_cells(verdicts)))
    signs = verdicts[rows, columns] if len(rows) else np.zeros(0)
    odds = ranker.taking(evidence.names).log_odds(features[signs != 0])
    return ranker.rescaled(*platt_scaling(odds, signs[signs != 0]))


def platt_scaling(log_odds: np.ndarray, signs: np.ndarray) -> tuple[float, float]:
    """Return a slope and a shift. A prior holds them near 1 and 0 while verdicts are few."""

    from scipy.optimize import minimize  # slow to import, and seldom needed

    def loss(line: np.ndarray) -> float:
        surprise = np.logaddexp(0, -signs * (line[0] * log_odds.astype(float) + line[1])).sum()
        return float(surprise + 8 * (line[0] - 1) ** 2 + line[1] ** 2)

    slope, shift = minimize(loss, (1, 0), bounds=((0.2, 5), (None, None))).x
    return slope, shift
