"""Word vectors, mapped into one space through the seed."""

from bilex.methods.best.clues import Clues
from bilex.methods.best.measures import Measures, closeness, of_candidate

REASON = "Used in similar contexts"


def measures(clues: Clues) -> Measures:
    mapped = clues.mapped
    return {
        "mapped": closeness(mapped.source_places, mapped.target_places),
        "with spelling": closeness(mapped.source_vectors, mapped.target_vectors, mapped.proposals),
        "hubness": of_candidate(mapped.hubness, compared=True),
    }
