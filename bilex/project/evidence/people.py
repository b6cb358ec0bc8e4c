"""The pairs that people gave, in the direction of a run."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from scipy.sparse import csr_array

from bilex.methods.matrices import matrix
from bilex.project.decisions import Feedback
from bilex.project.dictionaries import imported_pairs
from bilex.project.folder import Folder
from bilex.text.tokens import fold
from bilex.text.vocabulary import Vocabulary

Pair = tuple[str, str]
SET_ASIDE_SHARE = 5
MOST_SET_ASIDE = 2000


@dataclass(frozen=True)
class People:
    seed: list[Pair]
    accepted: list[Pair]
    rejected: list[Pair]
    sampled: list[tuple[str, str, bool]]
    """Verdicts on headwords that were drawn at random."""

    @classmethod
    def read(cls, folder: Folder, feedback: Feedback, reverse: bool) -> Self:
        merges = [feedback.merges.get(language, {}) for language in (folder.source, folder.target)]

        def turned(pairs: Iterable[Sequence]) -> list:
            return [(pair[1], pair[0], *pair[2:]) if reverse else tuple(pair) for pair in pairs]

        seed = [(source, target) for source, target, _ in imported_pairs(folder, "seed")]
        if any(merges):
            seed = [(merges[0].get(fold(s), s), merges[1].get(fold(t), t)) for s, t in seed]
        if refused := {(fold(s), fold(t)) for s, t in feedback.rejected}:
            seed = [(s, t) for s, t in seed if (fold(s), fold(t)) not in refused]
        return cls(*map(turned, (seed, feedback.accepted, feedback.rejected, feedback.sampled)))

    @property
    def given(self) -> list[Pair]:
        return self.seed + self.accepted

    def headwords(self) -> set[str]:
        return {fold(headword) for headword, _ in self.given + self.rejected}

    def set_aside(self, headwords: Vocabulary) -> dict[str, set[str]]:
        """Return a fifth of the headwords that the corpora hold, with their answers.

        A hash chooses them, so that they stay the same from run to run.
        """
        answers = defaultdict(set)
        for headword, translation in self.given:
            answers[fold(headword)].add(fold(translation))
        held = [word for word in answers if headwords.find(word) is not None]
        held.sort(key=lambda word: zlib.crc32(word.encode()))
        return {
            word: answers[word]
            for word in held[: min(len(held) // SET_ASIDE_SHARE, MOST_SET_ASIDE)]
        }

    def without(self, headwords: Collection[str]) -> Self:
        def others(pairs: list) -> list:
            return [pair for pair in pairs if fold(pair[0]) not in headwords]

        return replace(self, **{name: others(pairs) for name, pairs in vars(self).items()})


def pair_matrix(pairs: Sequence[Sequence], sources: Vocabulary, targets: Vocabulary) -> csr_array:
    """Mark with 1 the pairs whose words the vocabularies hold."""
    rows, columns = sources.find_all([p[0] for p in pairs]), targets.find_all([p[1] for p in pairs])
    return matrix(1, rows, columns, (len(sources), len(targets))).sign()
