"""Accuracy at top k, mean reciprocal rank and coverage."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from bilex.text.tokens import fold

DEPTH = 20
Answers = Mapping[str, Mapping[str, Collection[str]]]
"""For each band, each headword's right translations. All words are folded."""


class Figures(NamedTuple):
    n: int
    coverage: float
    """The share of headwords that have any candidate."""
    accuracy: tuple[float, ...]
    """ACC@1 to ACC@20."""
    mrr: float

    def headline(self) -> dict[str, float]:
        depths = {f"acc{k}": self.accuracy[k - 1] for k in (1, 5, DEPTH)}
        return {"n": self.n, "coverage": self.coverage, **depths, "mrr": self.mrr}


def first_right(candidates: Sequence[str], right: Collection[str]) -> int | None:
    """Return the rank of the first right one among the first 20 distinct candidates."""
    distinct = list(dict.fromkeys(map(fold, candidates)))[:DEPTH]
    return next((rank for rank, word in enumerate(distinct, 1) if word in right), None)


def score(candidates: Mapping[str, Sequence[str]], answers: Answers) -> dict[str, Figures]:
    """Score each band. A headword with no candidates is a miss."""
    figures = {}
    for band, headwords in sorted(answers.items()):
        n = len(headwords)
        found = (first_right(candidates.get(word, ()), right) for word, right in headwords.items())
        ranks = [rank for rank in found if rank]
        figures[band] = Figures(
            n,
            sum(bool(candidates.get(word)) for word in headwords) / n,
            tuple(sum(rank <= k for rank in ranks) / n for k in range(1, DEPTH + 1)),
            sum(1 / rank for rank in ranks) / n,
        )
    return figures


def frequency_bands(counts: Mapping[str, int]) -> dict[str, str]:
    """Split headwords at their median count into HIGH and LOW."""
    median = sorted(counts.values())[(len(counts) - 1) // 2] if counts else 0
    return {word: "HIGH" if count > median else "LOW" for word, count in counts.items()}
