"""How strongly two words go together, from their two-by-two table.

Each measure takes the joint count, each word's own count and the number of observations.
A pair that meets no more often than chance scores zero.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import xlogy

Measure = Callable[[np.ndarray, np.ndarray, np.ndarray, float], np.ndarray]
SIGNIFICANT = 3.841
"""Chi-square at p = .05 with one degree of freedom."""


def chi_square(both: np.ndarray, one: np.ndarray, other: np.ndarray, total: float) -> np.ndarray:
    excess = np.maximum(both * np.float64(total) - one * other, 0)
    spread = one * other * (total - one) * (total - other)
    return _significant(total * excess**2 / np.maximum(spread, 1e-12))


def log_likelihood(
    both: np.ndarray, one: np.ndarray, other: np.ndarray, total: float
) -> np.ndarray:
    """Dunning's G²."""
    cells = (both, one - both, other - both, total - one - other + both, total)
    margins = (one, other, total - one, total - other)
    g2 = 2 * (sum(map(_times_log, cells)) - sum(map(_times_log, margins)))
    return _significant(g2 * (both * np.float64(total) > one * other))


def mutual_information(
    both: np.ndarray, one: np.ndarray, other: np.ndarray, total: float
) -> np.ndarray:
    return np.maximum(np.log(both * np.float64(total) / (one * other)), 0)


def _times_log(count: np.ndarray | float) -> np.ndarray:
    count = np.maximum(count, 0, dtype=np.float64)
    return xlogy(count, count)


def _significant(scores: np.ndarray) -> np.ndarray:
    return np.where(scores > SIGNIFICANT, scores, 0)


MEASURES: dict[str, Measure] = {
    "chi-square": chi_square,
    "log-likelihood": log_likelihood,
    "mutual-information": mutual_information,
}
