"""How much of a dictionary word each is: its frequency, its length, and who else claims it."""

import numpy as np

from bilex.methods.best.clues import Clues
from bilex.methods.best.measures import Measure, Measures, Pool, cell, of_candidate, of_headword
from bilex.methods.best.units import Lexicon
from bilex.methods.matrices import without

REASON = "How common it is"


def _rate(lexicon: Lexicon) -> np.ndarray:
    return np.log1p(lexicon.counts * 1e6 / lexicon.counts.sum()).astype(np.float32)


def _length(lexicon: Lexicon) -> np.ndarray:
    usual = np.average(lexicon.lengths, weights=np.log1p(lexicon.counts) * ~lexicon.is_phrase)
    return np.log((lexicon.lengths + 0.1) / usual)


def measures(clues: Clues) -> Measures:
    source, target = clues.source, clues.target
    mine, theirs = _rate(source), _rate(target)
    # A verdict on one headword must not make its candidates look free for others to take.
    guessed = without(clues.seed, clues.known.given) + clues.foreseen
    claims, own = guessed.sum(axis=0), cell(guessed, 1)
    usage, own_usage = (guessed.T @ source.counts), source.counts.astype(np.float32)

    def claimed_by_others(pool: Pool) -> np.ndarray:
        return np.log1p(3 * np.maximum(claims[pool.columns] - np.expm1(own.values(pool)), 0))

    scale = target.counts.sum() / source.counts.sum()

    def explained(pool: Pool) -> np.ndarray:
        others = usage[pool.columns] - np.expm1(own.values(pool)) * own_usage[pool.rows]
        return np.log1p(np.maximum(others, 0) * scale / (target.counts[pool.columns] + 1))

    plain, capital, steady = target.habits.T
    return {
        "headword count": of_headword(np.log1p(source.counts)),
        "candidate count": of_candidate(np.log1p(target.counts)),
        "headword rate": of_headword(mine),
        "candidate rate": of_candidate(theirs, compared=True),
        "mismatch": Measure(
            lambda pool: -np.abs(mine[pool.rows] - theirs[pool.columns]), compared=False
        ),
        "claimed": Measure(claimed_by_others),
        "explained": Measure(explained, compared=False),
        "in citation form": of_candidate(np.log1p(30 * plain)),
        "with a capital": of_candidate(capital),
        "candidate spread": of_candidate(steady),
        "headword spread": of_headword(source.habits[:, 2]),
        "headword length": of_headword(_length(source)),
        "candidate length": of_candidate(_length(target)),
    }
