"""Synonym vectors: each word's similarity to the nearest words of its own language."""

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.matrices import identity, resized, row_numbers, unit_rows, with_values
from bilex.methods.ranking import Ranking, nearest, strongest, top_products
from bilex.methods.vectors import dot_products

PUBLISHED_NEIGHBOURS = 30
PUBLISHED_CONTEXTS = 100
"""Chi-square is so skewed that a vector's other weights add little to a cosine."""
NEIGHBOURS = 20
SHARPNESS = 3
OTHERS = 0.2
KIN = 0.15


def with_self(neighbours: csr_array, words: int) -> csr_array:
    return resized(neighbours, words, words).maximum(identity(words)).tocsr()


def context_synonyms(contexts: csr_array, words: int) -> csr_array:
    """The paper's: the cosine of context vectors, with 1 for the word itself."""
    vectors = strongest(unit_rows(contexts), PUBLISHED_CONTEXTS)
    found = top_products(vectors, vectors.T.tocsr(), PUBLISHED_NEIGHBOURS + 1).as_matrix(words)
    return with_self(with_values(found, np.minimum(found.data, 1)), words)


def neighbours(vectors: np.ndarray, among: np.ndarray) -> csr_array:
    """Return each word's nearest other words among some, with their cosines."""
    columns, cosines = nearest(vectors, vectors[among], NEIGHBOURS + 1).among(among)
    columns[(columns == np.arange(len(vectors))[:, None]) | (cosines <= 0)] = -1
    return Ranking(columns, np.minimum(cosines, 1)).as_matrix(len(vectors))


def kinship(lookalikes: csr_array, vectors: np.ndarray) -> csr_array:
    """Weigh the words that look alike by how alike their contexts are too."""
    pairs = row_numbers(lookalikes).astype(np.int64), lookalikes.indices.astype(np.int64)
    cosines = dot_products(vectors, vectors, *pairs)
    return with_values(lookalikes, lookalikes.data * np.maximum(cosines, 0.05) ** 2)


def sharp_synonyms(cosines: csr_array, kin: csr_array) -> csr_array:
    """Ours: by contexts and by spelling, and all but the closest count for little."""
    near = with_values(cosines, OTHERS * cosines.data**SHARPNESS) + KIN * kin
    return with_self(strongest(near, NEIGHBOURS), cosines.shape[0])
