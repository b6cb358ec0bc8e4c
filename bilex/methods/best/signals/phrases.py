"""Whether the translation is a whole phrase, or one of its words."""

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.best.clues import Clues
from bilex.methods.best.measures import Measures, of_candidate, of_headword, product
from bilex.methods.matrices import row_numbers, scale_rows, shares, with_values
from bilex.methods.ranking import top_products
from bilex.text.tokens import WordClass

REASON = "Complete as a word or phrase"


def measures(clues: Clues) -> Measures:
    target, up = clues.target, clues.up
    content, is_function = target.content, target.classes == WordClass.FUNCTION
    sizes = np.diff(content.indptr)
    fills = _filling(content, target.translated)
    through = top_products(up.chances, clues.down.chances, 16).as_matrix(len(target))
    likely = through.maximum(clues.direct.chances)
    present = with_values(likely, np.minimum(5 * likely.data, 1))
    compound = scale_rows(shares(content), sizes > 1)
    pivot_sizes = np.diff(up.right.content.indptr)
    return {
        "content words": of_candidate(sizes),
        "function words": of_candidate(target.parts @ is_function * target.is_phrase),
        "opens with one": of_candidate(is_function[target.openers] & target.is_phrase),
        "cohesion": of_candidate(np.log1p(20 * target.cohesion)),
        "fills a word": of_candidate(np.log1p(30 * fills.max(axis=1).toarray())),
        "filled by a phrase": of_candidate(fills.max(axis=0).toarray()),
        "its words": product(likely, content.T.tocsr(), 0.01),
        "all its words": product(present, compound.T.tocsr(), 1),
        "its compounds": product(likely, scale_rows(content, sizes > 1), 0.01),
        "its idioms": product(likely, scale_rows(fills, sizes == 1), 0.003),
        "pivot compounds": of_headword(np.minimum(up.chances @ (pivot_sizes > 1), 2)),
        "pivot idioms": of_headword(np.minimum(up.chances @ (pivot_sizes == 1), 2)),
    }


def _filling(content: csr_array, counts: np.ndarray) -> csr_array:
    """Return phrases by words: the share of the word's occurrences that are in the phrase."""
    share = counts[row_numbers(content)] / np.maximum(counts[content.indices], 1)
    return with_values(content, np.minimum(share, 1))
