"""The standard context-vector method (Fung 1995; Rapp 1995), the baseline."""

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.association import MEASURES
from bilex.methods.cooccurrence import window_cooccurrence
from bilex.methods.matrices import has_cells, shares, unit_rows, with_values
from bilex.methods.ranking import DEPTH, Ranking, top_products
from bilex.methods.threads import spans
from bilex.text.encoding import Text

WINDOW = 5
ROWS_AT_ONCE = 16_000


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
    across, jaccard = scale(targets).T.tocsr(), similarity == "jaccard"
    found = [
        top_products(scale(sources[rows] @ dictionary), across, DEPTH, banned[rows], jaccard)
        for rows in spans(sources.shape[0], ROWS_AT_ONCE)
    ]
    return Ranking(*map(np.concatenate, zip(*found, strict=True)))
