"""The seed dictionary: what the pivot method found, and what people said."""

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.known import Known
from bilex.methods.matrices import has_cells, scale_rows, shares, without
from bilex.methods.ranking import Ranking

MACHINE_PAIRS = 5


def seed_weights(machine: Ranking, known: Known) -> csr_array:
    """Return W(0). Each row sums to 1, and a given pair outweighs all its machine pairs."""
    given = known.given
    guessed = machine.first(MACHINE_PAIRS).as_matrix(given.shape[1])
    guessed = shares(without(guessed, given + known.rejected))
    return shares(given + scale_rows(guessed, np.where(has_cells(given), 0.25, 1)))
