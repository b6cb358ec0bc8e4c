"""What running text says about the words of one language."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from bilex.methods import standard, synonyms
from bilex.methods.ranking import nearest
from bilex.methods.vectors import word_vectors
from bilex.project.evidence.words import Words
from bilex.text.languages import language_name
from bilex.text.tokens import WordClass


class Contexts:
    def __init__(self, words: Words, language: str) -> None:
        self.words, self.language = words, language
        self.vocabulary = words.vocabulary(language)
        self.frequent = words.frequent(language)
        self.is_frequent = np.arange(len(self.vocabulary)) < self.frequent

    def _cached(self, name: str, stage: str, compute: Any) -> Any:
        def announced() -> dict[str, Any]:
            self.words.progress(stage.format(language_name(self.language)), 0)
            return {"value": compute()}

        sides = self.words.sides(self.language)
        return self.words.cached(f"{name}-{self.language}", sides, announced)["value"]

    def context_vectors(self, association: str) -> csr_array:
        def compute() -> csr_array:
            content = self.is_frequent & (self.vocabulary.classes != WordClass.FUNCTION)
            text = self.words.running_text(self.language, content)
            return standard.context_vectors(text, len(self.vocabulary), association)

        return self._cached(f"contexts-{association}", "Counting {} contexts", compute)

    def published_synonyms(self) -> csr_array:
        return self._cached(
            "published-synonyms",
            "Finding {} synonyms",
            lambda: synonyms.context_synonyms(
                self.context_vectors("chi-square"), len(self.vocabulary)
            ),
        )

    def word_vectors(self) -> np.ndarray:
        def compute() -> np.ndarray:
            text = self.words.running_text(self.language, self.is_frequent)
            return word_vectors(text, self.frequent)

        return self._cached("vectors", "Learning {} word vectors", compute)

    def synonyms(self) -> csr_array:
        def compute() -> csr_array:
            vectors = self.word_vectors()
            return synonyms.sharp_synonyms(
                nearest(vectors, vectors[:30000], 10)[0], len(self.vocabulary)
            )

        return self._cached("synonyms", "Finding {} synonyms", compute)
