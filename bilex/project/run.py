"""A finished run: its candidates, and the evidence that explains them."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple
from zipfile import BadZipFile

import numpy as np

from bilex.errors import BadProject
from bilex.formats.candidates import write_candidates
from bilex.project.arrays import load_arrays
from bilex.project.atomic import replacing
from bilex.project.folder import Folder
from bilex.project.settings import Settings
from bilex.text.tokens import WordClass
from bilex.text.vocabulary import Vocabulary

if TYPE_CHECKING:
    import pandas as pd

ARRAYS = "run.npz"
End = Literal["source", "target"]
Weighted = list[tuple[str, float]]


@dataclass(frozen=True)
class RunInfo:
    id: int
    settings: Settings
    measured_on: str
    """One of "gold", "set-aside" and "convergence"."""
    started_at: str
    seconds: float | None
    kept_epoch: int | None
    path: Path

    @property
    def finished(self) -> bool:
        return self.seconds is not None

    @property
    def label(self) -> str:
        s = self.settings
        extras = [s.weighting, s.similarity, s.association, s.encoder and "with encoder"]
        extras += [s.preset if s.preset != "default" else None, "reverse" if s.reverse else None]
        return ", ".join([f"Run {self.id}: {s.method}", *filter(None, extras)])


class Candidate(NamedTuple):
    target: str
    rank: int
    score: float
    word_class: WordClass


class PivotPath(NamedTuple):
    pivot: str
    from_headword: float
    to_target: float

    @property
    def strength(self) -> float:
        return self.from_headword * self.to_target


class Contribution(NamedTuple):
    synonym: str
    similarity: float
    weight: float
    amount: float


class Run:
    """Reads each array when it is first needed. "Source" is the side of this run's headwords."""

    def __init__(self, folder: Folder, info: RunInfo) -> None:
        self.info = info
        self.languages = folder.ends(info.settings.reverse)
        self.is_probability = info.settings.method == "best"
        self._arrays: dict[str, Any] = {}

    def _stored(self, name: str) -> Any:
        if name not in self._arrays:
            try:
                self._arrays[name] = load_arrays(self.info.path / ARRAYS, name).get(name)
            except (FileNotFoundError, BadZipFile, ValueError) as error:
                raise BadProject(f"Run {self.info.id} is damaged: extract again.") from error
        return self._arrays[name]

    @property
    def headwords(self) -> Vocabulary:
        return self._stored("headwords")

    @property
    def translations(self) -> Vocabulary:
        return self._stored("translations")

    @property
    def pivots(self) -> Vocabulary:
        return self._stored("pivots") or Vocabulary.unseen([])

    @property
    def targets(self) -> np.ndarray:
        """For each headword, its candidates' numbers in `translations`, padded with -1."""
        return self._stored("targets")

    @property
    def scores(self) -> np.ndarray:
        return self._stored("scores")

    @property
    def set_aside(self) -> list[tuple[str, list[str], list[str]]]:
        """Each headword set aside, its answers, and its candidates before they were known."""
        return self._stored("set_aside")

    @property
    def known_headwords(self) -> list[str]:
        """Those with pairs that were imported or decided when the run was made."""
        return self._stored("known_headwords")

    @property
    def checkpoints(self) -> list[int]:
        return self._stored("checkpoints") or []

    def candidates(self, headword: str, top: int = 20) -> list[Candidate]:
        if (row := self.headwords.find(headword)) is None:
            return []
        words, classes = self.translations.words, self.translations.classes
        return [
            Candidate(
                words[column], place + 1, float(self.scores[row, place]), WordClass(classes[column])
            )
            for place, column in enumerate(self.targets[row, :top].tolist())
            if column >= 0
        ]

    def table(self, top: int = 20) -> "pd.DataFrame":
        import pandas as pd

        rows, places = np.nonzero(self.targets[:, :top] >= 0)
        return pd.DataFrame(
            {
                "source": pd.array(self.headwords.words, "str")[rows],
                "target": pd.array(self.translations.words, "str")[self.targets[rows, places]],
                "rank": places + 1,
                "score": self.scores[rows, places],
            }
        )

    def write_candidates(self, path: Path, top: int = 20) -> None:
        with replacing(path) as draft:
            ranked = self.targets[:, :top], self.scores[:, :top]
            write_candidates(draft, self.headwords.words, self.translations.words, *ranked)

    def _vocabulary(self, side: End) -> Vocabulary:
        return self.headwords if side == "source" else self.translations

    def _row(self, name: str, word: str, rows: Vocabulary, columns: Vocabulary) -> Weighted:
        """Return a word's row of a stored matrix, greatest first."""
        cells, row = self._stored(name), rows.find(word)
        if cells is None or row is None or row >= cells.shape[0]:
            return []
        span = slice(*cells.indptr[row : row + 2])
        words = [columns.words[column] for column in cells.indices[span].tolist()]
        return sorted(zip(words, cells.data[span].tolist(), strict=True), key=lambda cell: -cell[1])

    def pivot_vector(self, word: str, side: End = "source") -> Weighted:
        return self._row(f"{side}_pivots", word, self._vocabulary(side), self.pivots)

    def pivot_paths(self, headword: str, target: str, faintest: float = 0) -> list[PivotPath]:
        """Return the strongest first, and none with less than `faintest` of its strength."""
        onward = dict(self.pivot_vector(target, "target"))
        paths = [PivotPath(p, w, onward[p]) for p, w in self.pivot_vector(headword) if p in onward]
        paths.sort(key=lambda path: -path.strength)
        return [path for path in paths if path.strength >= faintest * paths[0].strength]

    def synonyms(self, word: str, side: End = "source") -> Weighted:
        return self._row(f"{side}_synonyms", word, self._vocabulary(side), self._vocabulary(side))

    def likeness_to(self, amounts: np.ndarray) -> np.ndarray:
        """Give each headword the amounts of those whose synonym it is, by squared similarity."""
        if (synonyms := self._stored("source_synonyms")) is None:
            return np.zeros(len(amounts))
        cells = synonyms.tocoo()
        given = amounts[cells.row] * cells.data**2 * (cells.row != cells.col)
        return np.bincount(cells.col, given, len(amounts))

    def weights(self, headword: str, epoch: int | None = None) -> Weighted:
        """Return the word's row of W, at a checkpoint or at the end."""
        epoch = max(self.checkpoints, default=0) if epoch is None else epoch
        return self._row(f"weights{epoch}", headword, self.headwords, self.translations)

    def translated_vector(self, headword: str, epoch: int | None = None) -> Weighted:
        """Return y = xW."""
        y: dict[str, float] = defaultdict(float)
        for synonym, similarity in self.synonyms(headword):
            for target, weight in self.weights(synonym, epoch):
                y[target] += similarity * weight
        return sorted(y.items(), key=lambda cell: -cell[1])

    def contributions(
        self, headword: str, target: str, epoch: int | None = None
    ) -> list[Contribution]:
        """Return the terms of y = xW for a candidate. In an iterative run they sum to its score."""
        column = self.translations.find(target)
        spelt = None if column is None else self.translations.words[column]
        terms = [
            Contribution(synonym, similarity, weight, similarity * weight)
            for synonym, similarity in self.synonyms(headword)
            for word, weight in self.weights(synonym, epoch)
            if word == spelt
        ]
        return sorted(terms, key=lambda term: -term.amount)

    def reasons(self, headword: str, target: str) -> Weighted:
        """Return each kind of evidence with its share, for or against, in a `best` run's choice."""
        row, column = self.headwords.find(headword), self.translations.find(target)
        explained = self._stored("explained")
        if (
            explained is None
            or row is None
            or row >= len(explained)
            or column not in explained[row]
        ):
            return []
        amounts = self._stored("reasons")[row, explained[row].tolist().index(column)].astype(float)
        shares = (amounts / max(np.abs(amounts).sum(), 1e-9)).tolist()
        named = zip(self._stored("reason_names"), shares, strict=True)
        return sorted(((name, share) for name, share in named if share), key=lambda r: -r[1])
