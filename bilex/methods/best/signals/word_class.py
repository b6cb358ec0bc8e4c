"""How classes and endings go together across the two languages, as the seed shows."""

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.best.clues import Clues
from bilex.methods.best.measures import Measure, Measures, of_candidate, of_headword
from bilex.methods.matrices import matrix, row_numbers
from bilex.text.tokens import WordClass

REASON = "Word class and ending"
MARKED = WordClass.VERB, WordClass.ADJECTIVE, WordClass.ADVERB, WordClass.NAME, WordClass.FUNCTION


def measures(clues: Clues) -> Measures:
    source, target = clues.source, clues.target
    kinds = [
        np.unique(end.endings * len(WordClass) + end.classes, return_inverse=True)[1]
        for end in (source, target)
    ]
    return {
        "classes": _affinity(clues.seed, source.classes, target.classes),
        "endings": _affinity(clues.seed, *kinds),
        "same class": Measure(
            lambda pool: source.classes[pool.rows] == target.classes[pool.columns], compared=False
        ),
        **{f"headword {kind.label}": of_headword(source.classes == kind) for kind in MARKED},
        **{f"candidate {kind.label}": of_candidate(target.classes == kind) for kind in MARKED},
    }


def _affinity(seed: csr_array, mine: np.ndarray, theirs: np.ndarray) -> Measure:
    """Measure the pointwise mutual information of two kinds of word."""
    shape = int(mine.max()) + 1, int(theirs.max()) + 1
    seen = matrix(seed.data, mine[row_numbers(seed)], theirs[seed.indices], shape).toarray()
    expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / max(seen.sum(), 1)
    information = np.log((seen + 2) / (expected + 2))
    return Measure(lambda pool: information[mine[pool.rows], theirs[pool.columns]])
