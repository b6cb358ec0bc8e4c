"""What running text says about the words of one language."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array

from bilex.methods import spelling, standard, synonyms, vectors
from bilex.project.evidence.words import Words
from bilex.text.languages import language_name
from bilex.text.tokens import WordClass

Array = TypeVar("Array", np.ndarray, csr_array)
POSSIBLE_SYNONYMS = 20_000


class Contexts:
    def __init__(self, words: Words, language: str) -> None:
        self.words, self.language = words, language
        self.vocabulary = words.vocabulary(language)

    def _cached(self, name: str, stage: str, compute: Callable[[], Array]) -> Array:
        def announced() -> dict[str, Array]:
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

    @cached_property
    def word_vectors(self) -> np.ndarray:
        """By context and, the rarer the word, by spelling."""

        def compute() -> np.ndarray:
            size, bits = len(self.vocabulary), self.bits_per_character
            text = self.words.running_text(self.language, np.ones(size, bool))
            grams = spelling.character_grams(self.vocabulary.keys, spelling.gram_sizes(bits))
            by_context = vectors.word_vectors(text, size)
            # The characters of a large alphabet say more about meaning than letters do.
            found = vectors.with_spelling(by_context, grams, self.vocabulary.counts, bits**2 / 9)
            return found.astype(np.float16)

        return self._cached("vectors", "Learning {} word vectors", compute).astype(np.float32)

    def neighbours(self) -> csr_array:
        def compute() -> csr_array:
            classes = self.vocabulary.classes
            content = ~np.isin(classes, (WordClass.NAME, WordClass.FUNCTION))
            content[: POSSIBLE_SYNONYMS // 4] |= classes[: POSSIBLE_SYNONYMS // 4] == WordClass.NAME
            return synonyms.neighbours(
                self.word_vectors, np.flatnonzero(content)[:POSSIBLE_SYNONYMS]
            )

        return self._cached("neighbours", "Finding {} synonyms", compute)

    def synonyms(self) -> csr_array:
        return synonyms.sharp_synonyms(self.neighbours())
