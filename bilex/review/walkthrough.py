"""One headword's way from the seed dictionary to its ranking, epoch by epoch."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from bilex.project.folder import Folder
from bilex.project.run import Run, RunInfo, Weighted
from bilex.project.runs import finished_runs
from bilex.text.tokens import WordClass, fold

METHODS_WITH_SYNONYMS = ("iterative", "best")
SEARCHED_FOR_EXAMPLES = 150


class Product(NamedTuple):
    """The strongest part of y = xW, written out."""

    synonyms: Weighted
    """x, or as much of it as is shown."""
    targets: Weighted
    """y, summed over the whole of x."""
    weights: list[list[float]]
    """W, by synonym and target."""

    @property
    def rest(self) -> list[float]:
        """What the synonyms that are not shown add to each target."""
        shown = list(zip(self.synonyms, self.weights, strict=True))
        return [
            total - sum(x * row[column] for (_, x), row in shown)
            for column, (_, total) in enumerate(self.targets)
        ]


def runs_to_follow(folder: Folder) -> list[RunInfo]:
    """Return the runs that translate synonym vectors, those of the iterative method first."""
    runs = finished_runs(folder)
    return [run for name in METHODS_WITH_SYNONYMS for run in runs if run.settings.method == name]


@lru_cache(maxsize=4)
def telling_words(run: Run, count: int = 6) -> list[str]:
    """Suggest frequent words, nouns first, whose first candidate most synonyms agree on."""
    words = run.headwords
    frequent = zip(words.words[:SEARCHED_FOR_EXAMPLES], words.classes.tolist(), strict=False)
    content = {w: c for w, c in frequent if c not in (WordClass.FUNCTION, WordClass.NAME)}

    def interest(word: str) -> tuple[bool, bool, bool, int]:
        first = run.candidates(word, 1)
        helpers = run.contributions(word, first[0].target) if first else []
        is_noun = content[word] == WordClass.NOUN
        return bool(run.pivot_vector(word)), is_noun, len(word) > 1, len(helpers)

    return sorted(content, key=interest, reverse=True)[:count]


def product(run: Run, headword: str, epoch: int, synonyms: int = 8, targets: int = 6) -> Product:
    """Show the synonyms that give most to the strongest targets, the most similar first."""
    y, x = run.translated_vector(headword, epoch)[:targets], run.synonyms(headword)
    rows = {synonym: dict(run.weights(synonym, epoch)) for synonym, _ in x}
    cells = {word: [row.get(target, 0.0) for target, _ in y] for word, row in rows.items()}
    strongest = sorted(x, key=lambda cell: -cell[1] * sum(cells[cell[0]]))[:synonyms]
    shown = [cell for cell in x if cell in strongest]
    return Product(shown, y, [cells[synonym] for synonym, _ in shown])


def ranking(
    run: Run, headword: str, epoch: int, accepted: Collection[str], rejected: Collection[str]
) -> Weighted:
    """Order y as a run does: accepted words first, and rejected ones left out. Both are folded."""
    y = [cell for cell in run.translated_vector(headword, epoch) if fold(cell[0]) not in rejected]
    return sorted(y, key=lambda cell: fold(cell[0]) not in accepted)


def trajectories(run: Run, headword: str, targets: Sequence[str]) -> list[tuple[int, str, float]]:
    """Return (epoch, target, y) at every checkpoint."""
    vectors = {epoch: dict(run.translated_vector(headword, epoch)) for epoch in run.checkpoints}
    return [(epoch, word, y.get(word, 0.0)) for word in targets for epoch, y in vectors.items()]
