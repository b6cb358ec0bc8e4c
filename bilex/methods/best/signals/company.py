"""The standard method's evidence: the headword's neighbours in the text, translated."""

from bilex.methods.best.clues import Clues
from bilex.methods.best.measures import Measures, overlap
from bilex.methods.matrices import shares, unit_rows
from bilex.methods.ranking import strongest

REASON = "Occurs beside the same words"


def measures(clues: Clues) -> Measures:
    translated = unit_rows(clues.source.company @ shares(strongest(clues.seed, 3), 0.3))
    return {"translated": overlap(translated, unit_rows(clues.target.company), 0.03)}
