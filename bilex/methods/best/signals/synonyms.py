"""y = xW, as in the iterative method, and the same on the target side."""

from bilex.methods.best.clues import Clues
from bilex.methods.best.measures import Measures, product
from bilex.methods.matrices import shares
from bilex.methods.ranking import top_products

REASON = "Translates similar words"


def measures(clues: Clues) -> Measures:
    source, target = clues.source, clues.target
    weights = shares(clues.seed, 1)
    near, far = source.close_synonyms, target.close_synonyms
    translated = top_products(near, weights, 8).as_matrix(len(target))
    return {
        "translated": product(near, weights, 1e-3, 10),
        "near translated": product(translated, far, 1e-4),
        "near own": product(weights, far, 1e-3, 4),
    }
