"""The three published methods, fed from a project."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from bilex.errors import MissingInput
from bilex.methods import iterative, standard
from bilex.methods.known import Known
from bilex.methods.matrices import has_cells, scale_rows, with_values, without
from bilex.methods.pivot import PivotVectors, pivot_vectors
from bilex.methods.ranking import Ranking, strongest, top_products
from bilex.methods.seed import MACHINE_PAIRS, seed_weights
from bilex.project.evidence.bitext import Bitext
from bilex.project.evidence.contexts import Contexts
from bilex.project.evidence.people import People
from bilex.project.evidence.words import RAREST_IN_CONTEXT
from bilex.project.pipeline import Epoch, Outcome, Task, in_words, stored_weights
from bilex.text.languages import language_name
from bilex.text.tokens import WordClass

CHECKPOINTS = (0, 1, 2, 5, 10, 20, 40, 60)
PIVOT_WORDS = 50


def run_pivot(task: Task) -> Iterator[Epoch]:
    if lacking := task.lacks_pivot_corpus():
        pair = f"{language_name(lacking[0])}-{language_name(task.pivot)}"
        raise MissingInput(f"The pivot method needs a {pair} parallel corpus: add one first.")
    vectors = _pivot_vectors(task, task.settings.similarity)
    rank = partial(vectors.rank, banned=task.known(task.people).rejected)

    def finish(people: People) -> Outcome:
        ranking = vectors.rank(_all_rows(task), task.known(people).rejected)
        return Outcome(*task.vocabularies, ranking, _pivot_explanation(task, vectors))

    yield Epoch(in_words(rank, *task.vocabularies), finish)


def run_standard(task: Task) -> Iterator[Epoch]:
    machine, explanation = _machine_seed(task, None)
    association = task.settings.association or (
        "chi-square" if task.published else "mutual-information"
    )
    sources, targets = (side.context_vectors(association) for side in _contexts(task))
    similarity, counts = task.settings.similarity or "cosine", task.vocabularies[1].counts

    def rank(people: People, rows: np.ndarray) -> Ranking:
        task.words.progress("Comparing contexts", 0)
        known = task.known(people)
        seed = seed_weights(machine, known)
        return standard.rank_by_context(
            sources[rows], targets, seed, counts, similarity, known.rejected[rows]
        )

    yield Epoch(
        in_words(partial(rank, task.people), *task.vocabularies),
        lambda people: Outcome(*task.vocabularies, rank(people, _all_rows(task)), explanation),
    )


def run_iterative(task: Task) -> Iterator[Epoch]:
    machine, explanation = _machine_seed(task, task.settings.similarity)
    sources, targets = (
        side.published_synonyms() if task.published else side.synonyms() for side in _contexts(task)
    )
    explanation |= {"source_synonyms": sources, "target_synonyms": targets}
    known = task.known(task.people)

    def rank(weights: csr_array, known: Known, rows: np.ndarray) -> Ranking:
        return top_products(sources[rows], weights, banned=known.rejected[rows])

    def finish(epoch: int, weights: csr_array, people: People) -> Outcome:
        everyone = task.known(people)
        late = has_cells(without(everyone.given, known.given))
        weights = scale_rows(weights, ~late) + scale_rows(seed_weights(machine, everyone), late)
        weights = without(weights, everyone.rejected)
        stored = stored_weights(
            {n: w for n, w in checkpoints.items() if n < epoch} | {epoch: weights}
        )
        ranking = rank(weights, everyone, _all_rows(task))
        return Outcome(*task.vocabularies, ranking, explanation | stored)

    rule = iterative.PUBLISHED if task.published else iterative.DEFAULT
    epochs = iterative.EPOCHS if task.settings.epochs is None else task.settings.epochs
    training = iterative.train(sources, targets, seed_weights(machine, known), known, rule)
    checkpoints = {}
    for epoch, weights in enumerate(islice(training, epochs + 1)):
        task.words.progress("Training", epoch / max(epochs, 1))
        if epoch in CHECKPOINTS:
            checkpoints[epoch] = strongest(weights, 10) if epoch else weights
        measure = in_words(partial(rank, weights, known), *task.vocabularies)
        yield Epoch(measure, partial(finish, epoch, weights))


def _all_rows(task: Task) -> np.ndarray:
    return np.arange(len(task.vocabularies[0]))


def _contexts(task: Task) -> list[Contexts]:
    return [Contexts(task.words, language) for language in (task.source, task.target)]


def _pivot_vectors(task: Task, similarity: str | None) -> PivotVectors:
    by_links = task.settings.weighting != "chi-square"
    bitexts = [Bitext(task.words, end, task.pivot) for end in (task.source, task.target)]
    tables = [text.links() if by_links else _chi_square(task, text) for text in bitexts]
    if not by_links:
        tables[1] = scale_rows(tables[1], bitexts[1].counts(task.target) >= RAREST_IN_CONTEXT)
    usual = "triangulation" if by_links and not task.published else "cosine"
    return pivot_vectors(tables[0], tables[1], similarity or usual)


def _chi_square(task: Task, bitext: Bitext) -> csr_array:
    """Chi-square overrates rare words, so only content words that recur can be pivot words."""
    content = task.words.vocabulary(task.pivot).classes != WordClass.FUNCTION
    usable, table = content & (bitext.counts(task.pivot) >= RAREST_IN_CONTEXT), bitext.chi_square()
    return strongest(with_values(table, table.data * usable[table.indices]), PIVOT_WORDS)


def _pivot_explanation(task: Task, vectors: PivotVectors) -> dict[str, Any]:
    pivots = task.words.vocabulary(task.pivot)
    return {"pivots": pivots, "source_pivots": vectors.sources, "target_pivots": vectors.targets}


def _machine_seed(task: Task, similarity: str | None) -> tuple[Ranking, dict[str, Any]]:
    """Return the pivot method's first candidates, if there can be any, and their explanation."""
    rows, known = _all_rows(task), task.known(task.people)
    if not task.lacks_pivot_corpus():
        vectors = _pivot_vectors(task, similarity)
        return vectors.rank(rows, known.rejected, MACHINE_PAIRS), _pivot_explanation(task, vectors)
    if not known.given.nnz:
        raise MissingInput(
            f"The {task.settings.method} method needs seed pairs that occur in the corpora: "
            "import a seed dictionary, or add a parallel corpus on each side of the pivot."
        )
    return Ranking.blank(len(rows), MACHINE_PAIRS), {}
