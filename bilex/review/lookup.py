"""Find a word of either language from an inflected form, a prefix or a spelling without accents."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex

from bilex.project import log
from bilex.project.folder import Folder
from bilex.project.lemmas import Lemmas
from bilex.project.run import Run
from bilex.project.runs import latest_run
from bilex.project.side import Side
from bilex.text.tally import build_vocabulary
from bilex.text.tokens import WordClass, fold
from bilex.text.vocabulary import Vocabulary

MOST_MATCHES = 10
LONGEST_WORD = 100
EXACT_WEIGHT = 100
_ACCENT = regex.compile(r"(?V1)[\p{Mn}&&\p{Diacritic}]")


class Word(NamedTuple):
    text: str
    language: str


class Usage(NamedTuple):
    word_class: WordClass
    sentences: int
    occurrences: int
    place: int | None
    """In the order of frequency. None, with no occurrences, if the latest run left it uncounted."""


class WordIndex:
    """The words of one language: those of the latest run and the corpora, and those decided on."""

    def __init__(self, folder: Folder, language: str) -> None:
        self.folder, self.language = folder, language
        self.lemmas = Lemmas(folder, language)
        run = latest_run(folder)
        self.vocabulary, self.bare = _listed(run or tuple(self.lemmas.sides), language)

    def usage(self, text: str) -> Usage:
        sentences = sum(len(side.sentences_with(text)) for side in self.lemmas.sides)
        row = self.vocabulary.find(text)
        if row is None or not self.vocabulary.counts[row]:
            return Usage(WordClass.UNKNOWN, sentences, 0, None)
        word_class = WordClass(self.vocabulary.classes[row])
        return Usage(word_class, sentences, int(self.vocabulary.counts[row]), row + 1)

    def spelling(self, text: str) -> str | None:
        """Return the word in its usual case, if the project has it."""
        if (row := self.vocabulary.find(text)) is not None:
            return self.vocabulary.words[row]
        side = side_in(self.folder, self.language)
        with self.folder.reading() as database:
            query = f"SELECT {side} FROM standing_decisions WHERE {side}_key = ? LIMIT 1"
            decided = database.execute(query, (fold(text),)).fetchone()
        return decided[0] if decided else text if self.lemmas.holds(text) else None

    def readings(self, text: str) -> list[str]:
        """Return the words that the text is, or is a form of."""
        forms = [lemma for side in self.lemmas.sides for lemma in side.lemmas_of(text)]
        return list(filter(None, map(self.spelling, {text, self.lemmas.of(text), *forms})))

    def starting_with(self, text: str) -> list[str]:
        """Return the most frequent such words, after any that differ only in their accents."""
        start = _without_accents(fold(text))
        rows = [row for row, key in enumerate(self.bare) if start and key.startswith(start)]
        rows.sort(key=lambda row: self.bare[row] != start)
        return [self.vocabulary.words[row] for row in rows[:MOST_MATCHES]]

    def frequency(self, text: str) -> int:
        row = self.vocabulary.find(text)
        return 0 if row is None else int(self.vocabulary.counts[row])


def side_in(folder: Folder, language: str) -> str:
    return log.SIDES[language != folder.source]


def find_words(
    folder: Folder, typed: str, language: str | None = None, only: str | None = None
) -> list[Word]:
    """Return the likeliest first, from both languages or `only` one.

    Naming a `language` puts its word of that very spelling first.
    """
    if not (text := " ".join(unicodedata.normalize("NFC", typed[:LONGEST_WORD]).split())):
        return []
    codes = [only] if only else [folder.source, folder.target]
    indexes = {code: WordIndex(folder, code) for code in codes}
    readings = [Word(w, code) for code in indexes for w in indexes[code].readings(text)]
    longer = [Word(w, code) for code in indexes for w in indexes[code].starting_with(text)]

    def likelihood(word: Word) -> tuple:
        key, frequency = fold(word.text), indexes[word.language].frequency(word.text)
        asked_for = key == fold(text) and word.language == language
        whole = word in readings or _without_accents(key) == _without_accents(fold(text))
        # Stray foreign words and slips occur in every corpus, so a rare exact match gives way.
        weight = (frequency + 1) * (EXACT_WEIGHT if key == fold(text) else 1)
        return asked_for, whole, weight if whole else frequency, word

    return sorted({*readings, *longer}, key=likelihood, reverse=True)[:MOST_MATCHES]


@lru_cache(maxsize=4)
def _listed(origin: Run | tuple[Side, ...], language: str) -> tuple[Vocabulary, list[str]]:
    if isinstance(origin, Run):
        vocabulary = origin.headwords if language == origin.languages[0] else origin.translations
    elif origin:
        vocabulary, _ = build_vocabulary([side.tally for side in origin], {})
    else:
        vocabulary = Vocabulary.unseen([])
    return vocabulary, list(map(_without_accents, vocabulary.keys))


def _without_accents(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", text)))
