"""Links in a source-target corpus, or in the sentences that share a pivot sentence."""

import numpy as np

from bilex.methods.best.clues import Clues
from bilex.methods.best.measures import Measures, cell, of_headword

REASON = "Linked in translated sentences"


def measures(clues: Clues) -> Measures:
    links = clues.direct
    if not links.counts.nnz:
        return {}
    return {
        "forward": cell(links.chances, 0.01, 12),
        "backward": cell(links.turned.chances.T.tocsr(), 0.01),
        "count": cell(links.counts, 1),
        "headword links": of_headword(np.log1p(links.totals)),
    }
