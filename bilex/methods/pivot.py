"""The pivot method (Kim, Seo and Kwon 2013): compare words by vectors over pivot words."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.association import chi_square
from bilex.methods.cooccurrence import incidence, weighted_product
from bilex.methods.matrices import shares, unit_rows
from bilex.methods.ranking import DEPTH, Ranking, top_products
from bilex.text.encoding import Text


class PivotVectors(NamedTuple):
    """Both are words by pivot words. Except under Jaccard, a score is two rows' dot product."""

    sources: csr_array
    targets: csr_array
    jaccard: bool

    def rank(self, rows: np.ndarray, banned: csr_array, depth: int = DEPTH) -> Ranking:
        across = self.targets.T.tocsr()
        return top_products(self.sources[rows], across, depth, banned[rows], self.jaccard)


def pivot_vectors(sources: csr_array, targets: csr_array, similarity: str) -> PivotVectors:
    """Normalise two tables of words by pivot words for a similarity."""
    if similarity == "triangulation":
        return PivotVectors(shares(sources), shares(targets.T.tocsr()).T.tocsr(), False)
    scale = unit_rows if similarity == "cosine" else shares
    return PivotVectors(scale(sources), scale(targets), similarity == "jaccard")


def chi_square_table(left: Text, right: Text, shape: tuple[int, int]) -> csr_array:
    """Weight each pair of words by chi-square over the sentence pairs that hold them."""
    one, other = incidence(left, shape[0], once=True), incidence(right, shape[1], once=True)
    rows, columns = one.sum(axis=0, dtype=float), other.sum(axis=0, dtype=float)
    return weighted_product(
        one.T.tocsr(), other, lambda both, i, j: chi_square(both, rows[i], columns[j], left.size)
    )
