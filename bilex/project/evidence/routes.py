"""The links between the words and phrases of all three languages, through the pivot and direct."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from bilex.methods import phrases
from bilex.methods.matrices import empty, matrix
from bilex.methods.threads import in_parallel
from bilex.project.evidence.bitext import Bitext
from bilex.project.evidence.phrased import PhrasedHalf
from bilex.project.evidence.words import Words
from bilex.text.vocabulary import Vocabulary

FIXED = 0.08
"""The cohesion that a run needs to be a unit of its language, and not merely a translation."""
NO_KEYS = np.empty(0, np.uint64)


class Phrases(NamedTuple):
    """They are numbered after their language's words."""

    vocabulary: Vocabulary
    parts: np.ndarray
    cohesion: np.ndarray
    """How strongly its words go together, or go with one word of another language."""

    def take(self, numbers: np.ndarray) -> "Phrases":
        return Phrases(self.vocabulary.take(numbers), self.parts[numbers], self.cohesion[numbers])


class Routes:
    def __init__(self, words: Words) -> None:
        sides = [
            c.side(code) for c in words.corpora if len(c.languages) > 1 for code in c.languages
        ]
        languages = sorted(words.folder.languages)
        numbering = [words.vocabulary(language).fingerprint for language in languages]
        self._stored = words.cached("routes", sides, lambda: _find(words, languages), numbering)

    def phrases(self, language: str) -> Phrases:
        return Phrases(*(self._stored[f"{name}-{language}"] for name in Phrases._fields))

    def counts(self, language: str) -> np.ndarray:
        """Return each word's count in the text in which phrases were counted."""
        return self._stored[f"counts-{language}"]

    def table(self, one: str, other: str) -> csr_array:
        stored = self._stored["links-" + "-".join(sorted((one, other)))]
        return stored if one < other else stored.T.tocsr()


class _Table(NamedTuple):
    left: PhrasedHalf
    right: PhrasedHalf
    links: csr_array


def _find(words: Words, languages: list[str]) -> dict[str, Any]:
    tables: list[_Table] = []
    for pair in combinations(languages, 2):
        bitext = Bitext(words, *pair)
        if (links := bitext.links()).nnz:
            words.progress("Finding phrases", len(tables) / 3)
            left, right = in_parallel(lambda half: PhrasedHalf(words, half), bitext.halves)
            links, *renders = phrases.phrase_links(left.runs, right.runs, bitext.partners(), links)
            left.cohesion, right.cohesion = map(
                np.maximum, (left.cohesion, right.cohesion), renders
            )
            tables.append(_Table(left, right, links))
    fixed = {
        language: np.concatenate(
            [NO_KEYS, *(s.runs.keys[s.cohesion >= FIXED] for s in _of(tables, language))]
        )
        for language in languages
    }
    stored: dict[str, Any] = {}
    numbers: dict[PhrasedHalf, np.ndarray] = {}
    sizes = {}
    for language in languages:
        wanted = [fixed[language]]
        if language != words.folder.pivot:
            wanted += [_translating(table, language, fixed) for table in tables]
        found, by_side = _merge(words.vocabulary(language), _of(tables, language), wanted)
        stored |= {f"{name}-{language}": value for name, value in found._asdict().items()}
        numbers |= by_side
        counts = [side.runs.counts[: side.runs.words] for side in _of(tables, language)]
        stored[f"counts-{language}"] = np.max([0 * words.vocabulary(language).counts, *counts], 0)
        sizes[language] = len(words.vocabulary(language)) + len(found.vocabulary)
    for one, other in combinations(languages, 2):
        stored[f"links-{one}-{other}"] = empty(sizes[one], sizes[other])
    for left, right, links in tables:
        cells, shape = links.tocoo(), (sizes[left.language], sizes[right.language])
        renumbered = matrix(cells.data, numbers[left][cells.row], numbers[right][cells.col], shape)
        stored[f"links-{left.language}-{right.language}"] = renumbered
    return stored


def _of(tables: list[_Table], language: str) -> list[PhrasedHalf]:
    return [side for table in tables for side in table[:2] if side.language == language]


def _translating(table: _Table, language: str, fixed: dict[str, np.ndarray]) -> np.ndarray:
    """Return the keys of the language's runs that translate a word or a fixed phrase."""
    for side, other, links in (table, (table.right, table.left, table.links.T)):
        if side.language == language:
            is_unit = np.append(
                np.ones(other.runs.words), np.isin(other.runs.keys, fixed[other.language])
            )
            return side.runs.keys[(links @ is_unit)[side.runs.words :] > 0]
    return NO_KEYS


def _merge(
    words: Vocabulary, sides: list[PhrasedHalf], wanted: list[np.ndarray]
) -> tuple[Phrases, dict[PhrasedHalf, np.ndarray]]:
    """Number the runs with the wanted keys. Also return each side's units in that numbering."""
    cohesion = np.zeros(len(keys := np.unique(np.concatenate(wanted))))
    spelt, counts = np.full(len(keys), "", object), np.zeros(len(keys), np.int64)
    parts, numbers = np.zeros((len(keys), phrases.LONGEST), np.int32), {}
    for side in sides:
        chosen = np.flatnonzero(np.isin(side.runs.keys, keys))
        places = np.searchsorted(keys, side.runs.keys[chosen])
        here = side.runs.counts[len(words) + chosen]
        more = here > counts[places]
        spelt[places[more]], counts[places[more]] = side.wordings(chosen[more]), here[more]
        parts[places] = side.runs.parts[chosen]
        cohesion[places] = np.maximum(cohesion[places], side.cohesion[chosen])
        numbers[side] = np.append(np.arange(len(words)), np.full(len(side.runs.keys), -1))
        numbers[side][len(words) + chosen] = len(words) + places
    found = Vocabulary(spelt.tolist(), counts, np.zeros(len(keys), np.int8))
    # Two runs, or a run and a word, can be written alike; then the first stands for both.
    first = (words + found).find_all(found.words)
    kept = np.flatnonzero(first == len(words) + np.arange(len(keys)))
    same = np.where(
        first < len(words), first, len(words) + np.searchsorted(kept, first - len(words))
    )
    renumbered = np.concatenate([np.arange(len(words)), same, [-1]])
    return (
        Phrases(found, parts, cohesion).take(kept),
        {side: renumbered[units] for side, units in numbers.items()},
    )
