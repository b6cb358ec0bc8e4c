"""A pretrained multilingual encoder's vectors for the bare words."""

import numpy as np

from bilex.methods import mapping
from bilex.methods.best.clues import Clues
from bilex.methods.best.measures import (
    Measures,
    closeness,
    nearest_among,
    of_candidate,
    of_headword,
)
from bilex.methods.matrices import with_values
from bilex.methods.ranking import Ranking

REASON = "Close in the encoder"
PROPOSALS = 16


def measures(clues: Clues) -> Measures:
    x, z = clues.source.encoded, clues.target.encoded
    if x is None or z is None:
        return {}
    mine, theirs = (np.asarray(vectors.any(axis=1)) for vectors in (x, z))
    hubness = np.zeros(len(z), np.float32)
    hubness[theirs] = mapping.hubness(z[theirs], x[mine])
    bias = 0.01 * np.log1p(clues.target.counts) - hubness / 2
    among = np.flatnonzero(theirs & ~clues.target.is_phrase)
    seed = with_values(clues.seed, clues.seed.data * (clues.seed.data >= 0.1))
    places = mapping.map_together(x, z, seed)

    def propose(headwords: np.ndarray) -> Ranking:
        ranking, chosen = Ranking.blank(len(headwords), PROPOSALS), mine[headwords]
        found = nearest_among(x[headwords[chosen]], z, bias, among, PROPOSALS)
        ranking.columns[chosen] = found.columns
        return ranking

    return {
        "cosine": closeness(x, z, propose),
        "mapped": closeness(*places),
        "hubness": of_candidate(hubness, compared=True),
        "headword is encoded": of_headword(mine),
        "candidate is encoded": of_candidate(theirs),
    }
