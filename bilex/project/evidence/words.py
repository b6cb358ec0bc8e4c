"""A project's corpora as vocabularies and texts of word numbers."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from bilex.progress import Progress
from bilex.project.cache import cached
from bilex.project.corpora import Corpus, list_corpora, sides_in
from bilex.project.folder import Folder
from bilex.project.side import Side
from bilex.text.encoding import Text
from bilex.text.tally import build_vocabulary, habits
from bilex.text.vocabulary import Vocabulary

RAREST_IN_CONTEXT = 6


def _by_form(sides: Sequence[Side], lemmas: list[np.ndarray]) -> list[np.ndarray]:
    pairs = zip(sides, lemmas, strict=True)
    return [np.append(numbers, np.int32(-1))[side.lemma_of] for side, numbers in pairs]


class Words:
    """A snapshot of the corpora and of the reviewers' corrections to their lemmas."""

    def __init__(
        self,
        folder: Folder,
        merges: Mapping[str, Mapping[str, str]],
        progress: Progress,
        corpora: list[Corpus] | None = None,
    ) -> None:
        self.folder, self.merges, self.progress = folder, merges, progress
        self.corpora = corpora or list_corpora(folder)
        self._lexicons: dict[str, Mapping[str, Any]] = {}

    def sides(self, language: str) -> list[Side]:
        return sides_in(self.corpora, language)

    def cached(
        self,
        name: str,
        sides: Sequence[Side],
        compute: Callable[[], Mapping[str, Any]],
        *more: object,
    ) -> Mapping[str, Any]:
        """Cache what depends only on the sides, the merges that touch them, and `more`."""
        places = [side.path.relative_to(self.folder.path).as_posix() for side in sides]
        merged = [
            sorted(merges.items())
            for language, merges in sorted(self.merges.items())
            if merges and any(side in sides for side in self.sides(language))
        ]
        return cached(self.folder, name, (places, merged, more), compute)

    def pooled(self, language: str, sides: Sequence[Side]) -> tuple[Vocabulary, list[np.ndarray]]:
        """Return the sides' vocabulary, and for each side its forms' numbers in that, or -1."""
        vocabulary, lemmas = self._tallied(language, sides)
        return vocabulary, _by_form(sides, lemmas)

    def _tallied(self, language: str, sides: Sequence[Side]) -> tuple[Vocabulary, list[np.ndarray]]:
        return build_vocabulary([side.tally for side in sides], self.merges.get(language, {}))

    def _lexicon(self, language: str) -> Mapping[str, Any]:
        sides = self.sides(language)
        translated = [c.side(language) for c in self.corpora if {language} < set(c.languages)]

        def compute() -> dict[str, Any]:
            self.progress("Counting words", 0)
            vocabulary, lemmas = self._tallied(language, sides)
            numbers = _by_form(sides, lemmas)
            kept = np.append(vocabulary.counts >= RAREST_IN_CONTEXT, False)
            for side, words in zip(sides, numbers, strict=True):
                kept[words[words >= 0]] |= side in translated
            renumbered = np.where(kept, np.cumsum(kept) - 1, -1).astype(np.int32)
            forms = {f"forms{place}": renumbered[words] for place, words in enumerate(numbers)}
            rows = np.flatnonzero(kept)
            shares = habits([side.tally for side in sides], lemmas, len(vocabulary))[rows]
            return {"vocabulary": vocabulary.take(rows), "habits": shares, **forms}

        if language not in self._lexicons:
            self._lexicons[language] = self.cached(f"words-{language}", sides, compute)
        return self._lexicons[language]

    def vocabulary(self, language: str) -> Vocabulary:
        """The words that occur more than five times, then the rarer ones of parallel corpora."""
        if not self.sides(language):
            return Vocabulary.unseen([])
        return self._lexicon(language)["vocabulary"]

    def habits(self, language: str) -> np.ndarray:
        return self._lexicon(language)["habits"]

    def frequent(self, language: str) -> int:
        """How many words, from the first, are frequent enough to be known by their contexts."""
        return int((self.vocabulary(language).counts >= RAREST_IN_CONTEXT).sum())

    def form_numbers(self, language: str, side: Side) -> np.ndarray:
        return self._lexicon(language)[f"forms{self.sides(language).index(side)}"]

    def running_text(self, language: str, wanted: np.ndarray) -> Text:
        """Return all the text in a language, with only the wanted words."""
        numbers = np.append(np.where(wanted, np.arange(len(wanted)), -1), -1).astype(np.int32)
        sides = self.sides(language)
        return Text.join([s.recoded(numbers[self.form_numbers(language, s)]) for s in sides])
