"""Each language's units, which are words and phrases, and the links between them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.matrices import identity, scale_rows, shares, with_values
from bilex.methods.ranking import strongest, top_products
from bilex.methods.sounds import Sounds
from bilex.text.tokens import WordClass

LINKED_SHARE = 0.7
"""About this share of a word's occurrences get a link."""


def is_common(counts: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Mark the words that a general dictionary might list."""
    return counts >= np.where(classes == WordClass.NAME, 100, 3)


@dataclass(frozen=True)
class Units:
    """One language's units: its words by falling frequency, its phrases, then seed-only words."""

    counts: np.ndarray
    classes: np.ndarray
    is_phrase: np.ndarray
    parts: csr_array
    """Units by the words in them. A word is its own only part."""

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def is_name(self) -> np.ndarray:
        return self.classes == WordClass.NAME

    @property
    def shown_classes(self) -> np.ndarray:
        """To a reviewer, a phrase with a name in it is a name."""
        return np.where(self.parts @ self.is_name > 0, np.int8(WordClass.NAME), self.classes)

    @cached_property
    def content(self) -> csr_array:
        """Phrases by their content words."""
        cells = scale_rows(self.parts, self.is_phrase)
        return with_values(cells, self.classes[cells.indices] != WordClass.FUNCTION)

    @property
    def is_common(self) -> np.ndarray:
        return is_common(self.counts, self.classes) & ~self.is_phrase


@dataclass(frozen=True)
class Lexicon(Units):
    openers: np.ndarray
    """Each unit's first word."""
    translated: np.ndarray
    """Its count in parallel corpora."""
    habits: np.ndarray
    """The shares of its occurrences that are in citation form, capitalised and evenly spread."""
    lengths: np.ndarray
    company: csr_array
    """The words around it in the text."""
    cohesion: np.ndarray
    endings: np.ndarray
    tails: np.ndarray
    """Shorter endings, which more words share."""
    vectors: np.ndarray
    kin: csr_array
    grams: csr_array
    synonyms: csr_array
    lookalikes: csr_array
    sounds: Sounds
    encoded: np.ndarray | None


@dataclass(frozen=True)
class Links:
    """Link counts between two languages' units. There are none if the project lacks the corpus."""

    counts: csr_array
    left: Units
    right: Units

    @cached_property
    def totals(self) -> np.ndarray:
        """Each left unit's links to words. Those to phrases would count them twice."""
        return self.counts @ ~self.right.is_phrase

    @cached_property
    def chances(self) -> csr_array:
        """p(right | left)."""
        totals = np.where(self.left.is_phrase, LINKED_SHARE * self.left.counts, self.totals)
        cells = scale_rows(self.counts, 1 / (totals + 0.3))
        return with_values(cells, np.minimum(cells.data, 1) * (cells.data > 0.001))

    def as_compounds(self) -> "Links":
        """Link each left phrase with the words of its phrases too, as a compound word would be.

        The ranker has learned from headwords that are single words.
        """
        words = scale_rows(self.counts, self.left.is_phrase) @ shares(self.right.content)
        lacking = np.maximum(LINKED_SHARE * self.left.counts - self.totals, 0)
        scale = np.minimum(lacking / np.maximum(words.sum(axis=1), 1e-9), 1)
        return replace(self, counts=self.counts + scale_rows(words, scale))

    @cached_property
    def turned(self) -> "Links":
        return Links(self.counts.T.tocsr(), self.right, self.left)

    @cached_property
    def siblings(self) -> csr_array:
        """Left units by others that share their links, and so often mean the same."""
        there, size = strongest(self.chances, 4), len(self.left)
        return top_products(there, self.turned.chances, 8, identity(size)).as_matrix(size)
