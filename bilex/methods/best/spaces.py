"""The dense searches of `best`. They take most of a run, so their results are kept as clues."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from bilex.methods import mapping
from bilex.methods.best.units import Lexicon
from bilex.methods.matrices import scale_rows
from bilex.methods.ranking import nearest
from bilex.methods.threads import in_parallel

SEARCHED_WORDS = 22_000
SEARCHED_NAMES = 5_000
"""Rarer ones have vectors too poor to be worth the time. Other signals can still propose them."""


class Neighbours(NamedTuple):
    proposals: np.ndarray
    """For each source unit, the nearest target units, padded with -1."""
    hubness: np.ndarray
    """For each target unit, how near it is to source units in general."""


class Mapped(NamedTuple):
    """Both languages' vectors in one space: by their contexts, and then by their spelling too."""

    source_places: np.ndarray
    target_places: np.ndarray
    source_vectors: np.ndarray
    target_vectors: np.ndarray
    proposals: np.ndarray
    hubness: np.ndarray

    def in_precision(self, dtype: type) -> "Mapped":
        """They are cached in half precision, which the kernels cannot take."""
        return Mapped._make([*in_parallel(lambda end: end.astype(dtype), self[:4]), *self[4:]])


def map_languages(source: Lexicon, target: Lexicon, seed: csr_array) -> Mapped:
    seed = mapping.teaching(seed)
    seed = scale_rows(seed, 1.5 / np.sqrt(np.maximum(seed.sum(axis=1), 1)))
    words, names = np.flatnonzero(target.is_common), np.flatnonzero(target.is_name)
    proposals = np.full((len(source), 24), -1, np.int32)
    if not (seed.nnz and len(words)):
        x, z = (np.zeros((len(end), 1), np.float32) for end in (source, target))
        return Mapped(x, z, x, z, proposals, np.zeros(len(target), np.float32))
    seen = scale_rows(seed, source.counts > 0)
    places = mapping.map_together(source.vectors, target.vectors, seen)
    x, z = mapping.learn_from_spelling(places, (source.grams, target.grams), seed, words)
    hubness = mapping.hubness(z, x[source.is_common])
    bias = 0.02 * np.log1p(target.counts) - 0.3 * hubness
    is_name = source.is_name & ~source.is_common
    is_word = ~is_name & (source.counts > 0)
    proposals[is_word] = _nearest_among(x[is_word], z, bias, words[:SEARCHED_WORDS], 24)
    proposals[is_name, :4] = _nearest_among(x[is_name], z, bias, names[:SEARCHED_NAMES], 4)
    return Mapped(*places, x, z, proposals, hubness)


def search_encoded(x: np.ndarray, z: np.ndarray, target: Lexicon) -> Neighbours:
    """Rank by CSLS, with a liking for frequent words. A vector of zeros was not encoded."""
    mine, theirs = (np.asarray(vectors.any(axis=1)) for vectors in (x, z))
    found = Neighbours(np.full((len(x), 16), -1, np.int32), np.zeros(len(z), np.float32))
    found.hubness[theirs] = mapping.hubness(z[theirs], x[mine])
    bias = 0.01 * np.log1p(target.counts) - found.hubness / 2
    among = np.flatnonzero(theirs & ~target.is_phrase)
    found.proposals[mine] = _nearest_among(x[mine], z, bias, among, 16)
    return found


def _nearest_among(
    left: np.ndarray, right: np.ndarray, bias: np.ndarray, among: np.ndarray, depth: int
) -> np.ndarray:
    """Rank some of the right vectors by dot product plus a bias of their own."""
    ones = np.ones((len(left), 1), np.float32)
    biased = np.hstack([right[among], bias[among, None].astype(np.float32)])
    return nearest(np.hstack([left, ones]), biased, depth).among(among).columns
