"""y = xW over words that share characters, and target words spelt like those translations."""

import numpy as np

from bilex.methods.best.clues import Clues
from bilex.methods.best.measures import Measures, of_headword, product
from bilex.methods.matrices import shares, with_values
from bilex.methods.ranking import top_products

REASON = "Translates words spelt alike"


def measures(clues: Clues) -> Measures:
    source, target = clues.source, clues.target
    weights = shares(clues.seed, 1)
    sharp = with_values(source.lookalikes, source.lookalikes.data**3)
    kin, family = source.kin, target.kin
    likeliest = top_products(kin + sharp, weights, 8).as_matrix(len(target))
    within = target.parts.T.tocsr()
    return {
        "lookalikes": product(sharp, weights, 1e-3, 10),
        "kin": product(kin, weights, 1e-3, 10),
        "family of kin": product(likeliest, family, 1e-4, 12),
        "family of own": product(weights, family, 1e-3, 6),
        "holds kin": product(likeliest, within, 1e-3),
        "holds own": product(
            weights, with_values(within, within.data * target.is_phrase[within.indices]), 1e-2
        ),
        "known kin": of_headword(np.log1p(10 * (sharp @ weights.sum(axis=1)))),
    }
