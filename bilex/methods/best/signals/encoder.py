"""A pretrained multilingual encoder's vectors for the bare words."""

import numpy as np

from bilex.methods import mapping
from bilex.methods.best.clues import Clues
from bilex.methods.best.measures import Measures, closeness, of_candidate, of_headword

REASON = "Close in the encoder"


def measures(clues: Clues) -> Measures:
    x, z, found = clues.source.encoded, clues.target.encoded, clues.by_encoder
    if x is None or z is None or found is None:
        return {}
    return {
        "cosine": closeness(x, z, found.proposals),
        "mapped": closeness(*mapping.map_together(x, z, mapping.teaching(clues.seed))),
        "hubness": of_candidate(found.hubness, compared=True),
        "headword is encoded": of_headword(np.asarray(x.any(axis=1))),
        "candidate is encoded": of_candidate(np.asarray(z.any(axis=1))),
    }
