"""The standard context-vector method (Fung 1995; Rapp 1995), the baseline."""

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.association import MEASURES
from bilex.methods.cooccurrence import window_cooccurrence
from bilex.methods.matrices import has_cells, shares, unit_rows, with_values
from bilex.methods.ranking import Ranking, top_products
from bilex.text.encoding import Text

WINDOW = 5


def context_vectors(text: Text, words: int, association: str) -> csr_array:
    """Return words by context words, from a text that holds content words only."""
    return window_cooccurrence(text, words, np.ones(WINDOW), MEASURES[association])


def rank_by_context(
    sources: csr_array,
    targets: csr_array,
    seed: csr_array,
    target_counts: np.ndarray,
    similarity: str,
    banned: csr_array,
) -> Ranking:
    """Translate the source vectors through the seed, and compare them with the target vectors."""
    # A context word's translations share its weight by their frequency in the target text.
    dictionary = shares(with_values(seed, seed.data * target_counts[seed.indices]))
    translatable = has_cells(dictionary.T.tocsr())
    targets = with_values(targets, targets.data * translatable[targets.indices])
    scale = shares if similarity == "jaccard" else unit_rows
    translated, across = scale(sources @ dictionary), scale(targets).T.tocsr()
    return top_products(translated, across, banned=banned, jaccard=similarity == "jaccard")
