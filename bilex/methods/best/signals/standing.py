"""How much of a dictionary word each is: its frequency, its length, and who else claims it."""

import numpy as np

from bilex.methods.best.clues import Clues, Lexicon
from bilex.methods.best.measures import Measure, Measures, Pool, cell, of_candidate, of_headword
from bilex.methods.matrices import without
from bilex.text.tokens import WordClass

REASON = "How common it is, in the text and as a translation"


def _rate(lexicon: Lexicon) -> np.ndarray:
    return np.log1p(lexicon.counts * 1e6 / lexicon.counts.sum()).astype(np.float32)


def measures(clues: Clues) -> Measures:
    source, target = clues.source, clues.target
    mine, theirs = _rate(source), _rate(target)
    guessed = without(clues.seed, clues.given)
    claims, own = guessed.sum(axis=0), cell(guessed, 1)
    usage, own_usage = (guessed.T @ source.counts), source.counts.astype(np.float32)

    def claimed_by_others(pool: Pool) -> np.ndarray:
        return np.log1p(3 * np.maximum(claims[pool.columns] - np.expm1(own.values(pool)), 0))

    scale = target.counts.sum() / source.counts.sum()

    def explained(pool: Pool) -> np.ndarray:
        others = usage[pool.columns] - np.expm1(own.values(pool)) * own_usage[pool.rows]
        return np.log1p(np.maximum(others, 0) * scale / (target.counts[pool.columns] + 1))

    is_function = target.classes == WordClass.FUNCTION
    rarest_part = 1 / np.maximum(target.parts @ (1 / np.maximum(target.counts, 1)), 1e-9)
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
        "listed": of_candidate(np.log1p(clues.given.sum(axis=0)), compared=True),
        "listed all": of_headword(np.full(len(source), np.log1p(clues.given.nnz / 1000))),
        "headword parts": of_headword(np.diff(source.parts.indptr) - 1),
        "candidate parts": of_candidate(np.diff(target.parts.indptr) - 1),
        "function parts": of_candidate(target.parts @ is_function * target.is_phrase),
        "cohesion": of_candidate(np.log1p(20 * target.cohesion)),
        "share of its words": of_candidate(
            np.log1p(30 * target.counts / rarest_part) * target.is_phrase
        ),
    }
