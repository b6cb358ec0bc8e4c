"""Synonym vectors: each word's similarity to the nearest words of its own language."""

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from bilex.methods.matrices import resized, unit_rows
from bilex.methods.ranking import Ranking, top_products

PUBLISHED_NEIGHBOURS = 30


def with_self(neighbours: csr_array, words: int) -> csr_array:
    itself = sparse.eye_array(words, dtype=np.float32, format="csr")
    return resized(neighbours, words, words).maximum(itself).tocsr()


def context_synonyms(contexts: csr_array, words: int) -> csr_array:
    """The paper's: the cosine of context vectors, with 1 for the word itself."""
    vectors = unit_rows(contexts)
    nearest = top_products(vectors, vectors.T.tocsr(), PUBLISHED_NEIGHBOURS + 1)
    return with_self(
        Ranking(nearest.columns, np.minimum(nearest.scores, 1)).as_matrix(words), words
    )


def sharp_synonyms(neighbours: Ranking, words: int) -> csr_array:
    near = neighbours.first(10)
    cells = Ranking(near.columns, np.clip(near.scores, 0, 1) ** 3).as_matrix(words)
    cells.eliminate_zeros()
    return with_self(cells, words)
