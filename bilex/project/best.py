"""The method `best`, fed from a project.

Only the last epoch sees the decisions, so a run after some reviewing finds the others cached.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from bilex.errors import MissingInput
from bilex.methods.best.learning import calibrated, refitted
from bilex.methods.best.ranker import Ranker, default_ranker
from bilex.methods.best.scoring import EXPLAINED, Evidence
from bilex.methods.best.signals import SIGNALS
from bilex.methods.best.spaces import Mapped
from bilex.methods.known import Known
from bilex.methods.matrices import resized, shares
from bilex.methods.ranking import Ranking, strongest, top_cells
from bilex.methods.synonyms import sharp_synonyms
from bilex.project.evidence.inquiry import Inquiry, as_guess
from bilex.project.evidence.people import People, pair_matrix
from bilex.project.pipeline import Epoch, Outcome, Task, in_words, stored_weights

EPOCHS = 1
SMALL_CHANGE = 0.03


class LastEpoch:
    """Maps the languages again only when people's pairs change the seed enough to matter."""

    def __init__(self, inquiry: Inquiry, guess: csr_array, settled: Known, known: Known) -> None:
        self.inquiry, self.guess = inquiry, guess
        self.taught = inquiry.seed(guess, settled)
        self.mapped: Mapped | None = None
        self.learn(known)

    def learn(self, known: Known) -> None:
        seed = self.inquiry.seed(self.guess, known)
        if abs(seed - self.taught).sum() > SMALL_CHANGE * seed.sum():
            self.taught, self.mapped = seed, None
        if self.mapped is None:
            stored = self.inquiry.cached("mapped", self._map_for_storage, self.taught)
            self.mapped = Mapped(**stored).in_precision(np.float32)
            del stored
        self.evidence = Evidence(self.inquiry.clues(self.guess, known, self.mapped))

    def _map_for_storage(self) -> Mapped:
        return self.inquiry.map(self.taught).in_precision(np.float16)


def run_best(task: Task) -> Iterator[Epoch]:
    seed_words = [headword for headword, _ in task.people.seed]
    inquiry = Inquiry(task.words, task.source, task.target, seed_words, task.settings.encoder)
    units, rows = (inquiry.sources, inquiry.targets), np.arange(len(inquiry.headwords))
    guess, known = inquiry.first_guess(), task.people.known(*units)
    if not guess.nnz and not known.given[rows].nnz:
        raise MissingInput(
            "There is nothing to find translations from: add a parallel corpus on each side of "
            "the pivot, or import a seed dictionary whose words occur in the corpora."
        )
    settled = People(task.people.seed, [], [], []).known(*units)
    settled = settled if guess.nnz or settled.given[rows].nnz else known
    checkpoints: dict[int, csr_array] = {}

    def early_ranking(guess: csr_array) -> Ranking:
        evidence = Evidence(inquiry.clues(guess, settled))
        return evidence.rank(rows, default_ranker(), progress=task.words.progress).ranking

    for epoch in range(EPOCHS if task.settings.epochs is None else task.settings.epochs):
        checkpoints[epoch] = inquiry.seed(guess, settled)
        inputs = guess, *settled, default_ranker().bounds, *default_ranker().layers
        ranking = Ranking(**inquiry.cached(f"epoch{epoch}", partial(early_ranking, guess), *inputs))
        yield Epoch(in_words(ranking.take, inquiry.headwords, inquiry.targets), None)
        guess = as_guess(ranking, *map(len, units))

    last = LastEpoch(inquiry, guess, settled, known)
    ranker = _fitted_to(task.aside, inquiry, last.evidence)

    def finish(people: People) -> Outcome:
        everyone = people.known(*units)
        if people != task.people:
            del last.evidence  # to make room for the next
            last.learn(everyone)
        ranking, reasons = last.evidence.rank(rows, ranker, True, task.words.progress)
        checkpoints[len(checkpoints)] = last.evidence.clues.seed
        del last.evidence
        likely = inquiry.seed(as_guess(ranking, *map(len, units)), everyone)
        source, target = inquiry.classed(likely, doubt=0.02)
        explanation = _explanation(inquiry, checkpoints) | {
            "explained": ranking.columns[:, :EXPLAINED],
            "reasons": reasons,
            "reason_names": [signal.REASON for signal in SIGNALS.values()],
        }
        return Outcome(
            replace(inquiry.headwords, classes=source.shown_classes[rows]),
            replace(inquiry.targets, classes=target.shown_classes),
            top_cells(ranking.as_matrix(len(inquiry.targets)).maximum(everyone.given[rows])),
            explanation,
        )

    def rank(chosen: np.ndarray) -> Ranking:
        return last.evidence.rank(chosen, ranker).ranking

    yield Epoch(in_words(rank, inquiry.headwords, inquiry.targets), finish)


def _fitted_to(aside: People, inquiry: Inquiry, evidence: Evidence) -> Ranker:
    units = inquiry.sources, inquiry.targets
    right, wrong = (
        pair_matrix([pair for pair in aside.sampled if pair[2] is verdict], *units)
        for verdict in (True, False)
    )
    ranker = refitted(default_ranker(), evidence, pair_matrix(aside.given, *units))
    return calibrated(ranker, evidence, right - wrong)


def _explanation(inquiry: Inquiry, checkpoints: dict[int, csr_array]) -> dict[str, Any]:
    size, source, target = len(inquiry.headwords), inquiry.source, inquiry.target
    weights = {epoch: shares(seed[:size], 1) for epoch, seed in checkpoints.items()}
    explanation = stored_weights(weights) | {
        "source_synonyms": resized(sharp_synonyms(source.synonyms, source.kin), size, size),
        "target_synonyms": sharp_synonyms(target.synonyms, target.kin),
    }
    if not (inquiry.up.counts.nnz and inquiry.down.counts.nnz):
        return explanation
    return explanation | {
        "pivots": inquiry.pivots,
        "source_pivots": strongest(inquiry.up.chances[:size], 20),
        "target_pivots": inquiry.down.chances.T.tocsr(),
    }
