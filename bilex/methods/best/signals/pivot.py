"""Paths through the pivot language's words and phrases."""

import numpy as np

from bilex.methods.best.clues import Clues
from bilex.methods.best.measures import Measures, of_candidate, of_headword, product
from bilex.methods.matrices import scale_rows, shares, unit_rows, with_values

REASON = "Linked through the pivot language"


def measures(clues: Clues) -> Measures:
    up, down = clues.up, clues.down
    if not (up.counts.nnz and down.counts.nnz):
        return {}
    phrasal = up.right.is_phrase
    back, arrive = up.turned.chances.T.tocsr(), down.turned.chances.T.tocsr()
    ends = up.counts, down.turned.counts
    roots = [unit_rows(with_values(t, np.sqrt(t.data) * (t.data > 0.02))) for t in ends]
    mutual = up.chances.multiply(back).sqrt(), down.chances.multiply(arrive).sqrt()
    # Links saturate, so that a path counts as much as both its halves are attested.
    sure = [with_values(t, t.data / (t.data + 3)) for t in (up.counts, down.counts)]
    found = {}
    for name, chosen, proposals in (("word", ~phrasal, 24), ("phrase", phrasal, 8)):
        onward = scale_rows(down.chances, chosen)
        found[f"forward by {name}"] = product(up.chances, onward, 1e-3, proposals)
        found[f"backward by {name}"] = product(back, scale_rows(arrive, chosen), 1e-3)
    weights = shares(clues.seed, 1)
    return found | {
        "siblings": product(up.siblings, weights, 1e-3, 6),
        "paraphrases": product(weights, down.turned.siblings, 1e-3, 6),
        "mutual": product(*mutual, 1e-3, 16),
        "cosine": product(roots[0], roots[1].T.tocsr(), 0.02),
        "attested": product(up.chances.multiply(sure[0]), arrive.multiply(sure[1]), 1e-3),
        "headword links": of_headword(np.log1p(up.totals)),
        "headword reach": of_headword(up.chances @ (down.totals * ~phrasal > 1)),
        "candidate links": of_candidate(np.log1p(down.turned.totals)),
    }
