"""A run's candidates as TSV, which can have millions of rows."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from bilex.formats.delimited import tsv_cells

HEADWORDS_AT_ONCE = 5000


def write_candidates(
    path: Path,
    headwords: Sequence[str],
    translations: Sequence[str],
    columns: np.ndarray,
    scores: np.ndarray,
) -> None:
    """`columns` numbers each headword's translations, best first, and is padded with -1."""
    sources, targets = (np.array(tsv_cells(words), object) for words in (headwords, translations))
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("source\ttarget\trank\tscore\n")
        for first in range(0, len(columns), HEADWORDS_AT_ONCE):
            rows, places = np.nonzero(columns[first : first + HEADWORDS_AT_ONCE] >= 0)
            rows += first
            cells = sources[rows], targets[columns[rows, places]], places + 1, scores[rows, places]
            file.write("%s\t%s\t%d\t%.6g\n" * len(rows) % tuple(np.stack(cells, axis=1).flat))
