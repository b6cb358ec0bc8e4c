"""The pairs that people gave, in the direction of a run."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.known import Known
from bilex.methods.matrices import matrix
from bilex.project.dictionaries import imported_pairs
from bilex.project.feedback import Feedback
from bilex.project.folder import Folder
from bilex.text.tokens import WordClass, fold
from bilex.text.vocabulary import Vocabulary

Pair = tuple[str, str]
SET_ASIDE_SHARE = 5
MOST_SET_ASIDE = 1500


@dataclass(frozen=True)
class People:
    seed: list[Pair]
    accepted: list[Pair]
    rejected: list[Pair]
    sampled: list[tuple[str, str, bool]]
    """Verdicts on headwords that were drawn at random."""

    @classmethod
    def read(cls, folder: Folder, feedback: Feedback, reverse: bool) -> Self:
        merges = [feedback.merges.get(language, {}) for language in folder.ends()]

        def turned(pairs: Iterable[Sequence]) -> list:
            return [(pair[1], pair[0], *pair[2:]) if reverse else tuple(pair) for pair in pairs]

        seed = [(source, target) for source, target, _ in imported_pairs(folder, "seed")]
        if any(merges):
            seed = [(merges[0].get(fold(s), s), merges[1].get(fold(t), t)) for s, t in seed]
        if refused := {(fold(s), fold(t)) for s, t in feedback.rejected}:
            seed = [(s, t) for s, t in seed if (fold(s), fold(t)) not in refused]
        return cls(
            turned(seed),
            turned(feedback.accepted),
            turned(feedback.rejected),
            turned(feedback.sampled),
        )

    @property
    def given(self) -> list[Pair]:
        return self.seed + self.accepted

    def headwords(self) -> set[str]:
        return {fold(headword) for headword, _ in self.given + self.rejected}

    def known(self, sources: Vocabulary, targets: Vocabulary) -> Known:
        longer = [(source, target.split()) for source, target in self.given if " " in target]
        rows = np.repeat(sources.find_all([s for s, _ in longer]), [len(t) for _, t in longer])
        columns = targets.find_all([word for _, words in longer for word in words])
        columns[targets.classes[columns] == WordClass.FUNCTION] = -1
        return Known(
            pair_matrix(self.given, sources, targets),
            pair_matrix(self.accepted, sources, targets),
            pair_matrix(self.rejected, sources, targets),
            matrix(1, rows, columns, (len(sources), len(targets))).sign(),
        )

    def set_aside(self, headwords: Vocabulary) -> dict[str, set[str]]:
        """Return a fifth of the given headwords that the corpora hold, with their answers.

        A hash chooses them, among the seed's and among the others, so that they stay the same
        from run to run.
        """
        answers = defaultdict(set)
        for headword, translation in self.given:
            answers[fold(headword)].add(fold(translation))
        seeded, chosen = {fold(headword) for headword, _ in self.seed}, []
        for group in (seeded, answers.keys() - seeded):
            held = _by_hash(word for word in group if headwords.find(word) is not None)
            chosen += held[: min(len(held) // SET_ASIDE_SHARE, MOST_SET_ASIDE)]
        return {word: answers[word] for word in chosen}

    def sampled_headwords(self) -> list[str]:
        return _by_hash({fold(pair[0]) for pair in self.sampled})[:MOST_SET_ASIDE]

    def split(self, headwords: Collection[str]) -> tuple["People", "People"]:
        """Return the pairs of all other headwords, and those of these."""

        def part(inside: bool) -> People:
            kinds = vars(self).items()
            kept = {
                k: [p for p in pairs if (fold(p[0]) in headwords) == inside] for k, pairs in kinds
            }
            return replace(self, **kept)

        return part(False), part(True)


def _by_hash(words: Iterable[str]) -> list[str]:
    return sorted(words, key=lambda word: (zlib.crc32(word.encode()), word))


def pair_matrix(pairs: Sequence[Sequence], sources: Vocabulary, targets: Vocabulary) -> csr_array:
    """Mark with 1 the pairs whose words the vocabularies hold."""
    rows, columns = sources.find_all([p[0] for p in pairs]), targets.find_all([p[1] for p in pairs])
    return matrix(1, rows, columns, (len(sources), len(targets))).sign()
