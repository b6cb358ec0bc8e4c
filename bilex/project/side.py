"""One language's half of a corpus, on disk: its sentences, their analysis and an index."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from bilex.project.arrays import load_arrays, save_arrays
from bilex.text.encoding import Text, number, numbering
from bilex.text.tally import Tally, tally
from bilex.text.tokens import Token, fold, fold_all, unpack


class SideWriter:
    """Takes a side batch by batch."""

    def __init__(self, path: Path) -> None:
        path.mkdir(parents=True)
        self.path = path
        self.forms = numbering()
        self.lengths, self.sizes = array("i"), array("i")
        self.spilled = path / "tokens.part"

    def add_sentences(self, sentences: Sequence[str]) -> None:
        encoded = list(map(str.encode, sentences))
        self.sizes.extend(map(len, encoded))
        with (self.path / "sentences.txt").open("ab") as file:
            file.write(b"\n".join(encoded) + b"\n")

    def add_analysis(self, forms: list[str], text: Text) -> None:
        self.lengths.extend(text.lengths.tolist())
        with self.spilled.open("ab") as file:
            file.write(number(forms, self.forms)[text.tokens].tobytes())

    def finish(self) -> Tally:
        text = Text.from_lengths(np.fromfile(self.spilled, np.int32), self.lengths)
        self.spilled.unlink()
        counted, lemma_of = tally(forms := list(self.forms), text)
        self._save(tokens=text.tokens, starts=text.starts)
        text = text.recode(lemma_of)
        index = _sentences_by_lemma(text, len(counted.lemmas))
        save_arrays(
            self.path / "words.npz", {"forms": forms, "lemma_of": lemma_of, **counted._asdict()}
        )
        offsets = np.cumsum(np.append(-1, self.sizes) + 1, dtype=np.int64)
        self._save(offsets=offsets, postings=index.tokens, posting_starts=index.starts)
        return counted

    def _save(self, **arrays: np.ndarray) -> None:
        for name, values in arrays.items():
            np.save(self.path / f"{name}.npy", values)


def _sentences_by_lemma(text: Text, lemmas: int) -> Text:
    from scipy.sparse import csr_array

    starts = text.starts.astype(np.int32) if len(text.tokens) < 2**31 else text.starts
    marks = np.ones(len(text.tokens), bool)
    transposed = csr_array((marks, text.tokens, starts), (text.size, lemmas)).tocsc()
    transposed.sum_duplicates()
    return Text(transposed.indices, transposed.indptr)


class Side:
    def __init__(self, path: Path) -> None:
        self.path = path

    def _mapped(self, name: str) -> np.ndarray:
        return np.asarray(np.load(self.path / f"{name}.npy", mmap_mode="r"))

    @cached_property
    def forms(self) -> list[str]:
        """The distinct tokens, packed."""
        return load_arrays(self.path / "words.npz", "forms")["forms"]

    @cached_property
    def lemma_of(self) -> np.ndarray:
        """Each form's place in the tally, or -1."""
        return load_arrays(self.path / "words.npz", "lemma_of")["lemma_of"]

    @cached_property
    def tally(self) -> Tally:
        return Tally(**load_arrays(self.path / "words.npz", *Tally._fields))

    @cached_property
    def text(self) -> Text:
        """The sentences as numbers of forms."""
        return Text(self._mapped("tokens"), self._mapped("starts"))

    def recoded(self, numbers: np.ndarray) -> Text:
        """Recode the whole text, from a mapping of its own that does not stay in memory."""
        return Side(self.path).text.recode(numbers)

    @cached_property
    def _index(self) -> Text:
        return Text(self._mapped("postings"), self._mapped("posting_starts"))

    @cached_property
    def _offsets(self) -> np.ndarray:
        return self._mapped("offsets")

    @cached_property
    def _lemma_numbers(self) -> dict[str, int]:
        return {key: place for place, key in enumerate(fold_all(self.tally.lemmas))}

    @cached_property
    def _spellings(self) -> tuple[np.ndarray, np.ndarray]:
        """Hashes of the folded spellings in order, and their forms: a dictionary, but small."""
        spellings = fold_all([form.partition("\t")[0] for form in self.forms])
        hashes = np.fromiter(map(hash, spellings), np.int64)
        order = np.argsort(hashes)
        return hashes[order], order

    @cached_property
    def lengths(self) -> np.ndarray:
        return self.text.lengths

    @property
    def word_count(self) -> int:
        return int(self.tally.by_class.sum())

    def sentence(self, number: int) -> str:
        start, end = self._offsets[number : number + 2]
        with (self.path / "sentences.txt").open("rb") as file:
            file.seek(start)
            return file.read(end - start - 1).decode()

    def sentences(self) -> Iterator[str]:
        with (self.path / "sentences.txt").open("rb") as file:
            for size in np.diff(self._offsets).tolist():
                yield file.read(size)[:-1].decode()

    def tokens(self, number: int) -> list[Token]:
        return [unpack(self.forms[form]) for form in self.text.sentence(number).tolist()]

    def lemmas_of(self, form: str) -> list[str]:
        return [self.tally.lemmas[lemma] for lemma in self._lemmas_spelt(form)]

    def _lemmas_spelt(self, form: str) -> list[int]:
        hashes, forms = self._spellings
        wanted = hash(fold(form))
        same = forms[np.searchsorted(hashes, wanted) : np.searchsorted(hashes, wanted, "right")]
        return sorted(set(self.lemma_of[same].tolist()) - {-1})

    def _readings(self, word: str) -> list[list[int]]:
        """Return the lemmas that each part of a word or phrase may have."""
        if (lemma := self._lemma_numbers.get(fold(word))) is not None:
            return [[lemma]]
        parts = fold(word).replace("'", "' ").replace("-", "- ").split()
        if len(parts) < 2:
            return [[]]
        return [
            [*self._lemmas_spelt(part), *self._readings(part.rstrip("'-"))[0]] for part in parts
        ]

    def sentences_with(self, word: str) -> np.ndarray:
        readings = self._readings(word)
        if not all(readings):
            return np.empty(0, np.int32)
        rarest = min(readings, key=lambda lemmas: sum(len(self._index.sentence(i)) for i in lemmas))
        if len(readings) == 1:
            return self._index.sentence(rarest[0])
        possible = np.unique(self._index.take(np.array(rarest)).tokens)
        text = self.text.take(possible)
        found = np.searchsorted(text.starts, self._matches(text, readings), "right") - 1
        return possible[np.unique(found)]

    def _matches(self, text: Text, readings: list[list[int]]) -> np.ndarray:
        """Return the places in the text at which the word or phrase starts."""
        lemmas = self.lemma_of[text.tokens]
        places = np.flatnonzero(np.isin(lemmas, readings[0]))
        ends = text.starts[np.searchsorted(text.starts, places, "right")]
        places = places[places + len(readings) <= ends]
        for step, allowed in enumerate(readings[1:], 1):
            places = places[np.isin(lemmas[places + step], allowed)]
        return places

    def spans(self, number: int, word: str) -> list[tuple[int, int]]:
        """Return the character ranges of a word or phrase in a sentence."""
        sentence, cursor, ranges = self.sentence(number), 0, []
        for token in self.tokens(number):
            start = sentence.find(token.form, cursor)
            cursor = cursor if start < 0 else start + len(token.form)
            ranges.append((cursor if start < 0 else start, cursor))
        readings = self._readings(word)
        places = self._matches(self.text.take(np.array([number])), readings).tolist()
        spans = [(ranges[place][0], ranges[place + len(readings) - 1][1]) for place in places]
        return [(start, end) for start, end in spans if start < end]
