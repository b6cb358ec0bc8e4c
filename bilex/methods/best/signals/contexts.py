"""Word vectors, mapped into one space through the seed."""

import numpy as np

from bilex.methods import mapping
from bilex.methods.best.clues import Clues
from bilex.methods.best.measures import Measures, closeness, nearest_among, of_candidate
from bilex.methods.matrices import scale_rows, with_values
from bilex.methods.ranking import Ranking

REASON = "Used in similar contexts"
TEACHING = 0.1
"""The probability that a seed pair needs to be learned from."""
PROPOSALS = 24
SEARCHED_WORDS = 22_000
SEARCHED_NAMES = 5_000
HUB_PENALTY = 0.3
FREQUENCY_BONUS = 0.02


def measures(clues: Clues) -> Measures:
    source, target = clues.source, clues.target
    seed = with_values(clues.seed, clues.seed.data * (clues.seed.data >= TEACHING))
    seed = scale_rows(seed, 1.5 / np.sqrt(np.maximum(seed.sum(axis=1), 1)))
    common = np.flatnonzero(target.is_common)
    if not seed.nnz or not len(common):
        return {}
    places = mapping.map_together(
        source.vectors, target.vectors, scale_rows(seed, source.counts > 0)
    )
    x, z = mapping.learn_from_spelling(places, (source.grams, target.grams), seed, common)
    hubness = mapping.hubness(z, x[source.is_common])
    bias = FREQUENCY_BONUS * np.log1p(target.counts) - HUB_PENALTY * hubness
    names = np.flatnonzero(target.is_name)[:SEARCHED_NAMES]

    def propose(headwords: np.ndarray) -> Ranking:
        """This search takes most of a run, so it leaves out the words with the worst vectors."""
        ranking = Ranking.blank(len(headwords), PROPOSALS)
        is_name = (source.is_name & ~source.is_common)[headwords]
        searches = (~is_name, common[:SEARCHED_WORDS], PROPOSALS), (is_name, names, 4)
        for chosen, among, depth in searches:
            found = nearest_among(x[headwords[chosen]], z, bias, among, depth)
            ranking.columns[chosen, :depth] = found.columns
        return ranking

    return {
        "mapped": closeness(*places),
        "with spelling": closeness(x, z, propose),
        "hubness": of_candidate(hubness, compared=True),
    }
