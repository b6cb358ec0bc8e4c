"""One headword's way through the iterative method, epoch by epoch."""

from collections.abc import Collection
from typing import NamedTuple

from bilex.project.folder import Folder
from bilex.project.run import Run, Weighted
from bilex.project.runs import list_runs, open_run
from bilex.text.tokens import WordClass, fold

SEARCHED_FOR_EXAMPLES = 300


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
        return [
            total - sum(x * row[column] for (_, x), row in zip(self.synonyms, self.weights, strict=True))
            for column, (_, total) in enumerate(self.targets)
        ]


def iterative_runs(folder: Folder) -> list[Run]:
    return [
        open_run(folder, info.id)
        for info in list_runs(folder)
        if info.finished and info.settings.method == "iterative"
    ]


def telling_words(run: Run, count: int = 6) -> list[str]:
    """Suggest frequent content words whose first candidate owes most to their synonyms."""
    words = run.headwords
    content = [
        word
        for word, word_class in zip(words.words[:SEARCHED_FOR_EXAMPLES], words.classes, strict=False)
        if word_class not in (WordClass.FUNCTION, WordClass.NAME)
    ]

    def interest(word: str) -> tuple[bool, int]:
        first = run.candidates(word, 1)
        helpers = run.contributions(word, first[0].target) if first else []
        return bool(run.pivot_vector(word)), len(helpers)

    return sorted(content, key=interest, reverse=True)[:count]


def product(run: Run, headword: str, epoch: int, synonyms: int = 8, targets: int = 6) -> Product:
    x, y = run.synonyms(headword)[:synonyms], run.translated_vector(headword, epoch)[:targets]
    rows = [dict(run.weights(synonym, epoch)) for synonym, _ in x]
    return Product(x, y, [[row.get(target, 0.0) for target, _ in y] for row in rows])


def ranking(
    run: Run, headword: str, epoch: int, accepted: Collection[str], rejected: Collection[str]
) -> Weighted:
    """Order y as a run does: accepted words first, and rejected ones left out. Both are folded."""
    y = [cell for cell in run.translated_vector(headword, epoch) if fold(cell[0]) not in rejected]
    return sorted(y, key=lambda cell: fold(cell[0]) not in accepted)


def trajectories(run: Run, headword: str, targets: Collection[str]) -> list[tuple[int, str, float]]:
    """Return (epoch, target, y) at every checkpoint."""
    vectors = {epoch: dict(run.translated_vector(headword, epoch)) for epoch in run.checkpoints}
    return [(epoch, word, y.get(word, 0.0)) for word in targets for epoch, y in vectors.items()]
