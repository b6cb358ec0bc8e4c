"""What running text says about the words of one language."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from bilex.methods import spelling, standard, synonyms, vectors
from bilex.methods.matrices import normalise, unit_rows
from bilex.methods.ranking import strongest
from bilex.project.evidence.words import Words
from bilex.text.languages import language_name
from bilex.text.tokens import WordClass
from bilex.text.vocabulary import Vocabulary

POSSIBLE_SYNONYMS = 20_000
COMPANIONS = 96


def is_rare_name(words: Vocabulary) -> np.ndarray:
    return (words.classes == WordClass.NAME) & (words.counts <= 20)


class Contexts:
    def __init__(self, words: Words, language: str) -> None:
        self.words, self.language = words, language
        self.vocabulary = words.vocabulary(language)

    def _cached(self, name: str, stage: str, compute: Callable[[], csr_array]) -> csr_array:
        def announced() -> dict[str, csr_array]:
            self.words.progress(stage.format(language_name(self.language)), 0)
            return {"value": compute()}

        sides = self.words.sides(self.language)
        return self.words.cached(f"{name}-{self.language}", sides, announced)["value"]

    def context_vectors(self, association: str) -> csr_array:
        def compute() -> csr_array:
            content = self.vocabulary.classes != WordClass.FUNCTION
            content[self.words.frequent(self.language) :] = False
            text = self.words.running_text(self.language, content)
            return standard.context_vectors(text, len(self.vocabulary), association)

        return self._cached(f"contexts-{association}", "Counting {} contexts", compute)

    def published_synonyms(self) -> csr_array:
        def compute() -> csr_array:
            contexts = self.context_vectors("chi-square")
            return synonyms.context_synonyms(contexts, len(self.vocabulary))

        return self._cached("published-synonyms", "Finding {} synonyms", compute)

    @cached_property
    def bits_per_character(self) -> float:
        return spelling.bits_per_character(self.vocabulary.keys)

    def _grams(self) -> csr_array:
        sizes = spelling.gram_sizes(self.bits_per_character)
        return spelling.character_grams(self.vocabulary.keys, sizes)

    def _view(self, wanted: np.ndarray, nearness: np.ndarray) -> csr_array:
        text = self.words.running_text(self.language, wanted)
        return vectors.company(text, len(self.vocabulary), nearness)

    @cached_property
    def _meanings(self) -> Mapping[str, Any]:
        def compute() -> dict[str, Any]:
            self.words.progress(f"Learning {language_name(self.language)} word vectors", 0)
            vocabulary, bits = self.vocabulary, self.bits_per_character
            rank = vectors.dimensions(len(vocabulary), vocabulary.counts.sum())
            every = np.ones(len(vocabulary), bool)
            usage = vectors.word_vectors(self._view(every, vectors.NARROW), rank)
            weights = self._view(vocabulary.classes != WordClass.FUNCTION, vectors.WIDE)
            both = normalise(np.hstack([usage, vectors.word_vectors(weights, rank)]))
            company = unit_rows(strongest(weights, COMPANIONS))
            del usage, weights
            # The characters of a large alphabet say more about meaning than letters do.
            vectors.add_spelling(both, self._grams(), vocabulary.counts, bits**2 / 9)
            return {
                "vectors": both.astype(np.float16),
                "places": vectors.condensed(both).astype(np.float16),
                "company": company,
            }

        sides = self.words.sides(self.language)
        return self.words.cached(f"vectors-{self.language}", sides, compute)

    @property
    def word_vectors(self) -> np.ndarray:
        """By context and, the rarer the word, by spelling."""
        return self._meanings["vectors"]

    @property
    def places(self) -> np.ndarray:
        return self._meanings["places"]

    @property
    def company(self) -> csr_array:
        return self._meanings["company"]

    def neighbours(self) -> csr_array:
        def compute() -> csr_array:
            classes = self.vocabulary.classes
            content = ~np.isin(classes, (WordClass.NAME, WordClass.FUNCTION))
            content[: POSSIBLE_SYNONYMS // 4] |= classes[: POSSIBLE_SYNONYMS // 4] == WordClass.NAME
            return synonyms.neighbours(
                self.places.astype(np.float32), np.flatnonzero(content)[:POSSIBLE_SYNONYMS]
            )

        return self._cached("neighbours", "Finding {} synonyms", compute)

    def synonyms(self) -> csr_array:
        def compute() -> csr_array:
            lookalikes = spelling.lookalikes(self._grams(), ~is_rare_name(self.vocabulary))
            kin = synonyms.kinship(lookalikes, self.places.astype(np.float32))
            return synonyms.sharp_synonyms(self.neighbours(), kin)

        return self._cached("synonyms", "Finding {} synonyms", compute)
