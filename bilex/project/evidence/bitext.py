"""Tables of words by words, from the sentence pairs of two languages."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.alignment import align
from bilex.methods.matrices import matrix
from bilex.methods.pivot import chi_square_table
from bilex.project.corpora import parallel_corpora
from bilex.project.evidence.words import Words
from bilex.project.side import Side
from bilex.text.encoding import Text


class Half(NamedTuple):
    """One language's part of all the sentence pairs of two languages."""

    language: str
    sides: list[Side]
    chosen: list[np.ndarray | None]
    """For each side, the sentences that take part, or None for all."""

    def forms(self) -> list[Text]:
        pairs = zip(self.sides, self.chosen, strict=True)
        return [side.text if rows is None else side.text.take(rows) for side, rows in pairs]

    def sentences(self) -> list[str]:
        found: list[str] = []
        for side, rows in zip(self.sides, self.chosen, strict=True):
            every = list(side.sentences())
            found += every if rows is None else map(every.__getitem__, rows.tolist())
        return found


class Bitext:
    """Always computed with the languages in alphabetical order, so a reversed run reuses it."""

    def __init__(self, words: Words, one: str, other: str) -> None:
        self.words, self.languages = words, (one, other)
        self.ordered = sorted(self.languages)
        self.corpora = parallel_corpora(words.corpora, one, other)
        pivot = words.folder.pivot
        self.bridges = (
            []
            if pivot in self.languages
            else [
                (near, far)
                for near in parallel_corpora(words.corpora, self.ordered[0], pivot)
                for far in parallel_corpora(words.corpora, self.ordered[1], pivot)
            ]
        )
        every = [*self.corpora, *(corpus for bridge in self.bridges for corpus in bridge)]
        self.sides = [corpus.side(language) for corpus in every for language in corpus.languages]

    @cached_property
    def halves(self) -> list[Half]:
        """The pairs of the languages' own corpora, then those that share a pivot sentence."""
        halves = [
            Half(language, [c.side(language) for c in self.corpora], [None] * len(self.corpora))
            for language in self.ordered
        ]
        for bridge in self.bridges:
            near, far = (corpus.side(self.words.folder.pivot) for corpus in bridge)
            places = dict(zip(near.sentences(), range(bridge[0].sentences), strict=True))
            matches = np.array([places.get(sentence, -1) for sentence in far.sentences()])
            if len(shared := np.flatnonzero(matches >= 0)):
                for half, corpus, rows in zip(
                    halves, bridge, (matches[shared], shared), strict=True
                ):
                    half.sides.append(corpus.side(half.language))
                    half.chosen.append(rows)
        return halves

    def links(self) -> csr_array:
        return self._table(self._alignment)

    def partners(self) -> tuple[np.ndarray, np.ndarray]:
        """For each word of each half, the position of its partner in the other sentence, or -1."""
        return self._alignment["partners0"], self._alignment["partners1"]

    @cached_property
    def _alignment(self) -> Mapping[str, Any]:
        def compute(left: Text, right: Text, shape: tuple[int, int]) -> dict[str, Any]:
            links, partners = align(left, right, shape, self.words.progress)
            return {"table": links, "partners0": partners[0], "partners1": partners[1]}

        return self._cached("links", compute)

    def chi_square(self) -> csr_array:
        self.words.progress("Weighing pivot words", 0)
        stored = self._cached("chi-square", lambda *pair: {"table": chi_square_table(*pair)})
        return self._table(stored)

    def counts(self, language: str) -> np.ndarray:
        """Return how often each of the language's words occurs in these sentence pairs."""
        half, size = self.halves[self.ordered.index(language)], len(self.words.vocabulary(language))
        numbers = (self.words.form_numbers(language, side) for side in half.sides)
        return np.bincount(
            Text.join(list(map(Text.recode, half.forms(), numbers))).tokens, minlength=size
        )

    def _cached(self, name: str, compute: Callable[..., dict[str, Any]]) -> Mapping[str, Any]:
        """Compute on the pairs' own vocabularies, which no other corpus can change."""

        def with_words() -> dict[str, Any]:
            spelt, texts = [], []
            for half in self.halves if self.sides else ():
                if half.sides:
                    vocabulary, numbers = self.words.pooled(half.language, half.sides)
                    spelt.append(vocabulary.words)
                    texts.append(Text.join(list(map(Text.recode, half.forms(), numbers))))
            if not texts:
                return {"rows": [], "columns": [], "table": csr_array((0, 0))}
            return {
                "rows": spelt[0],
                "columns": spelt[1],
                **compute(*texts, tuple(map(len, spelt))),
            }

        return self.words.cached("-".join([name, *self.ordered]), self.sides, with_words)

    def _table(self, stored: Mapping[str, Any]) -> csr_array:
        first, second = map(self.words.vocabulary, self.ordered)
        cells = stored["table"].tocoo()
        rows, columns = first.find_all(stored["rows"]), second.find_all(stored["columns"])
        table = matrix(cells.data, rows[cells.row], columns[cells.col], (len(first), len(second)))
        return table if self.languages[0] == self.ordered[0] else table.T.tocsr()
