"""What every method is given, and what it gives back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.known import Known
from bilex.methods.ranking import Ranking
from bilex.project.corpora import unlinked_ends
from bilex.project.evidence.people import People
from bilex.project.evidence.words import Words
from bilex.project.settings import Settings
from bilex.text.vocabulary import Vocabulary


@dataclass(frozen=True)
class Task:
    """All that an extractor may see. Gold is no part of it."""

    words: Words
    settings: Settings
    source: str
    target: str
    people: People
    """Less the headwords that are set aside."""
    aside: People
    """Those headwords' pairs. Only a ranker may be fitted to them: no evidence may use them."""

    @property
    def pivot(self) -> str:
        return self.words.folder.pivot

    @property
    def published(self) -> bool:
        return self.settings.preset == "published"

    @property
    def vocabularies(self) -> tuple[Vocabulary, Vocabulary]:
        return self.words.vocabulary(self.source), self.words.vocabulary(self.target)

    def lacks_pivot_corpus(self) -> list[str]:
        return unlinked_ends(self.words.folder, self.words.corpora)

    def known(self, people: People) -> Known:
        return people.known(*self.vocabularies)


@dataclass
class Outcome:
    headwords: Vocabulary
    translations: Vocabulary
    ranking: Ranking
    explanation: dict[str, Any] = field(default_factory=dict)
    """Arrays that the run stores as they are; `Run` names them."""


class Epoch(NamedTuple):
    candidates: Callable[[list[str]], dict[str, list[str]]]
    """Ranks a few headwords, to measure the epoch by."""
    finish: Callable[[People], Outcome] | None
    """Ranks every headword, now with the pairs that were set aside too, if a run can end here."""


Pipeline = Callable[[Task], Iterator[Epoch]]


def in_words(
    rank: Callable[[np.ndarray], Ranking], sources: Vocabulary, targets: Vocabulary
) -> Callable[[list[str]], dict[str, list[str]]]:
    def candidates(headwords: list[str]) -> dict[str, list[str]]:
        rows = sources.find_all(headwords)
        present = [word for word, row in zip(headwords, rows, strict=True) if row >= 0]
        ranked = rank(rows[rows >= 0]).columns.tolist()
        return {
            word: [targets.words[column] for column in columns if column >= 0]
            for word, columns in zip(present, ranked, strict=True)
        }

    return candidates


def stored_weights(checkpoints: dict[int, csr_array]) -> dict[str, Any]:
    return {"checkpoints": list(checkpoints)} | {f"weights{n}": w for n, w in checkpoints.items()}
