"""Korean citation forms from MeCab's morphemes."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from bilex.text.tokens import Token, WordClass

# Each morpheme comes out as: the white space before it, \x1e, then tag, form and base forms.
FORMAT = "%pS\x1e%f[0]\t%m\t{}\t%f[0]"
# A piece keeps together what may make one word: a stem, its affixes and a bound auxiliary.
BOUNDARY = re.compile("\x1e(?:(?<= \x1e)|(?<!XPN\x1e)(?!XS|VX|EC\t[아어]\t\tEC\x1eVX))")
CLASSES = {
    "NNG": WordClass.NOUN,
    "NNP": WordClass.NAME,
    "SL": WordClass.NAME,
    "VV": WordClass.VERB,
    "VA": WordClass.ADJECTIVE,
    "VCN": WordClass.ADJECTIVE,
    "MAG": WordClass.ADVERB,
    "XR": WordClass.UNKNOWN,
    **dict.fromkeys(("NNB", "NNBC", "NP", "NR", "MAJ", "MM", "IC"), WordClass.FUNCTION),
}
PREDICATES = {"VV", "VA", "VCN"}
PREDICATE_SUFFIXES = {"XSV": WordClass.VERB, "XSA": WordClass.ADJECTIVE}
DERIVING_SUFFIXES = {"적": WordClass.ADJECTIVE, "성": WordClass.NOUN, "화": WordClass.NOUN}
DERIVING_AUXILIARIES = {"하", "지"}


class Morpheme(NamedTuple):
    tag: str
    form: str
    base: str


@cache
def _tagger() -> Any:
    import mecab_ko

    known, unknown = FORMAT.format("%f[7]"), FORMAT.format("")
    return mecab_ko.Tagger(f"-F '{known}' -U '{unknown}' -E ' '")


def split(sentence: str) -> list[str]:
    return BOUNDARY.split(_tagger().parse(" ".join(sentence.split())))


def _morphemes(piece: str) -> Iterator[Morpheme]:
    for text in filter(None, piece.strip().split("\x1e")):
        tags, form, parts, _ = text.split("\t")
        tag = tags.partition("+")[0]
        inflected = parts and ("+" in tags or tag in PREDICATES or tag in PREDICATE_SUFFIXES)
        yield Morpheme(tag, form, parts.partition("/")[0] if inflected else form)


def read(piece: str) -> Iterator[Token]:
    return words(list(_morphemes(piece)))


def words(morphemes: list[Morpheme]) -> Iterator[Token]:
    while morphemes:
        token, used = _longest_word(morphemes)
        yield token
        del morphemes[:used]


def _longest_word(morphemes: list[Morpheme]) -> tuple[Token, int]:
    """Return the word at the start of the morphemes, and how many of them it takes."""
    prefixed = morphemes[0].tag == "XPN" and [m.tag for m in morphemes[1:2]] == ["NNG"]
    used = 2 if prefixed else 1
    stem = morphemes[used - 1]
    word_class = CLASSES.get(stem.tag, WordClass.NO_WORD)
    ending = "다" if stem.tag in PREDICATES else ""
    if stem.tag in ("NNG", "XR", "MAG"):
        for suffix in morphemes[used:]:
            if suffix.tag in PREDICATE_SUFFIXES:
                used, word_class, ending = used + 1, PREDICATE_SUFFIXES[suffix.tag], "다"
                break
            if suffix.tag != "XSN" or suffix.base not in DERIVING_SUFFIXES:
                break
            used, word_class = used + 1, DERIVING_SUFFIXES[suffix.base]
    elif stem.tag == "VA":
        for place, auxiliary in enumerate(morphemes[1:3], 2):
            if auxiliary.tag == "VX" and auxiliary.base in DERIVING_AUXILIARIES:
                used, word_class = place, WordClass.VERB
                break
    start, last = "".join(m.form for m in morphemes[: used - 1]), morphemes[used - 1]
    return Token(start + last.form, start + last.base + ending, word_class), used
