"""What people said of the candidate, for other headwords and above all for related ones."""

import numpy as np

from bilex.methods.best.clues import Clues
from bilex.methods.best.measures import Measures, of_candidate, of_headword, product

REASON = "Verdicts on related words"


def measures(clues: Clues) -> Measures:
    source, found = clues.source, {}
    relations = {
        "kin": source.kin,
        "synonyms": source.close_synonyms,
        "siblings": clues.up.siblings,
    }
    for verdict, pairs in (("given", clues.known.given), ("rejected", clues.known.rejected)):
        if pairs.nnz:
            found[verdict] = of_candidate(np.log1p(pairs.sum(axis=0)), compared=True)
            found[f"all {verdict}"] = of_headword(np.full(len(source), np.log1p(pairs.nnz / 1000)))
            for name, related in relations.items():
                measure = product(related, pairs, 0.01, 4 * (verdict == "given"))
                found[f"{verdict} for {name}"] = measure._replace(compared=False)
    return found
