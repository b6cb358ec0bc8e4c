"""Synonym vectors: each word's similarity to the nearest words of its own language."""

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from bilex.methods.matrices import resized, unit_rows, with_values
from bilex.methods.ranking import Ranking, nearest, strongest, top_products

PUBLISHED_NEIGHBOURS = 30
NEIGHBOURS = 20
SHARP_NEIGHBOURS = 10
SHARPNESS = 4
OTHERS = 0.5


def with_self(neighbours: csr_array, words: int) -> csr_array:
    itself = sparse.eye_array(words, dtype=np.float32, format="csr")
    return resized(neighbours, words, words).maximum(itself).tocsr()


def context_synonyms(contexts: csr_array, words: int) -> csr_array:
    """The paper's: the cosine of context vectors, with 1 for the word itself."""
    vectors = unit_rows(contexts)
    found = top_products(vectors, vectors.T.tocsr(), PUBLISHED_NEIGHBOURS + 1).as_matrix(words)
    return with_self(with_values(found, np.minimum(found.data, 1)), words)


def neighbours(vectors: np.ndarray, among: np.ndarray) -> csr_array:
    """Return each word's nearest other words among some, with their cosines."""
    columns, cosines = nearest(vectors, vectors[among], NEIGHBOURS + 1).among(among)
    columns[(columns == np.arange(len(vectors))[:, None]) | (cosines <= 0)] = -1
    return Ranking(columns, np.minimum(cosines, 1)).as_matrix(len(vectors))


def sharp_synonyms(cosines: csr_array) -> csr_array:
    """Ours: few neighbours, and all but the closest of them count for little."""
    near = strongest(cosines, SHARP_NEIGHBOURS)
    return with_self(with_values(near, OTHERS * near.data**SHARPNESS), cosines.shape[0])
