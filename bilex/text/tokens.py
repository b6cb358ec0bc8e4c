"""What an analyser says about a word."""

import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple


class WordClass(IntEnum):
    """Projects store these numbers, so they never change."""

    UNKNOWN = 0
    NOUN = 1
    VERB = 2
    ADJECTIVE = 3
    ADVERB = 4
    NAME = 5
    FUNCTION = 6
    NO_WORD = 7
    """Punctuation, numerals, and particles or endings that no dictionary lists as words."""

    @property
    def label(self) -> str:
        unlabelled = self in (WordClass.UNKNOWN, WordClass.NO_WORD)
        return "" if unlabelled else "function word" if self is self.FUNCTION else self.name.lower()


class Token(NamedTuple):
    form: str
    """As the sentence spells it."""
    lemma: str
    word_class: WordClass


class AnalysedSentence(NamedTuple):
    """A sentence that came with its lemmas and tags."""

    text: str
    tokens: tuple[Token, ...]


Sentence = str | AnalysedSentence


def fold(word: str) -> str:
    """Return the spelling under which two words count as the same."""
    return unicodedata.normalize("NFC", word).lower().replace("’", "'").strip()


def fold_all(words: Sequence[str]) -> list[str]:
    """Fold many words at once, in a fraction of the time."""
    folded = fold("|" + "\n".join(words) + "|")[1:-1].split("\n")
    return list(map(str.strip, folded)) if len(folded) == len(words) else list(map(fold, words))


def pack(token: Token) -> str:
    """Write a token as one line, which is cheap to hash, send and store."""
    line = f"{token.form}\t{token.lemma}\t{token.word_class:d}"
    if line.count("\t") > 2 or "\n" in line:
        form, lemma = (" ".join(text.split()) for text in token[:2])
        return pack(Token(form, lemma, token.word_class))
    return line


def unpack(line: str) -> Token:
    form, lemma, word_class = line.split("\t")
    return Token(form, lemma, WordClass(int(word_class)))
