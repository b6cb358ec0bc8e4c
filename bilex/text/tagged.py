"""Tokens from the lemmas and tags that another tool gave."""

import re
from functools import cache, lru_cache
from unicodedata import normalize

from bilex.text import korean
from bilex.text.analysers import analyse_sentence
from bilex.text.tokens import AnalysedSentence, Token, WordClass

# Universal Dependencies, Penn, CLAWS, STTS, FreeLing and TreeTagger's own sets. The first fits.
_TAGS = {
    WordClass.NO_WORD: r"PUNC?T?|SYM|NUM.*|CA?R?D|MC.*|SENT|POS|GG",
    WordClass.FUNCTION: r"ADP|AUX|[CS]CONJ|DET.*|PA?RT|PRO(?!PN).*|INTJ|PRE?P.*|KO.*|A?RT|APPR.*"
    r"|AT.*|CC.*|CS.*|CJ.|D[A-Z].*|I[A-Z].*|MD|TO|EX|RP|W[DPR].*|P[PIDN].*|SP.*",
    WordClass.NAME: r"PROPN|NN?P.*|NE|NAM",
    WordClass.NOUN: r"NOUN|NOM|N[NC].*",
    WordClass.VERB: r"V.*",
    WordClass.ADJECTIVE: r"ADJ.*|J[JB].*|AJ.*|AQ.*",
    WordClass.ADVERB: r"ADV.*|R[BRG].*|AV0",
}
_KAIST_TO_SEJONG = {
    **dict.fromkeys(("NCN", "NCPA", "NCPS"), "NNG"),
    **{"NQ": "NNP", "PVG": "VV", "PAA": "VA", "XSM": "XSA", "XP": "XPN"},
}
_HANGUL = re.compile("[가-힣]")


def tagged_tokens(form: str, lemma: str, tag: str, morpheme_tags: str = "") -> list[Token]:
    """Return the tokens of one word. An empty lemma is left for `complete`."""
    form, lemma = normalize("NFC", form), normalize("NFC", lemma)
    if not any(map(str.isalpha, form)):
        return [Token(form, form, WordClass.NO_WORD)]
    word_class = _word_class(tag)
    if _HANGUL.search(lemma):
        if "+" in lemma:
            return _korean_words(form, lemma.split("+"), (morpheme_tags or tag).split("+"))
        if word_class in (WordClass.VERB, WordClass.ADJECTIVE) and not lemma.endswith("다"):
            lemma = ""
    return [Token(form, lemma, word_class)]


def complete(sentence: AnalysedSentence, language: str) -> AnalysedSentence:
    """Ask the language's own analyser for the lemmas that the file lacks."""
    tokens = (token if token.lemma else _with_lemma(token, language) for token in sentence.tokens)
    return AnalysedSentence(" ".join(normalize("NFC", sentence.text).split()), tuple(tokens))


@cache
def _word_class(tag: str) -> WordClass:
    fitting = (found for found, pattern in _TAGS.items() if re.fullmatch(pattern, tag.upper()))
    return next(fitting, WordClass.UNKNOWN)


@lru_cache(maxsize=1 << 16)
def _with_lemma(token: Token, language: str) -> Token:
    if token.word_class in (WordClass.NAME, WordClass.NO_WORD):
        return token._replace(lemma=token.form)
    parts = analyse_sentence(language, token.form)
    words = [part for part in parts if part.word_class != WordClass.NO_WORD]
    is_predicate = token.word_class in (WordClass.VERB, WordClass.ADJECTIVE)
    fits = len(words) == 1 or (words and is_predicate)
    return token._replace(lemma=words[0].lemma if fits else token.form)


def _korean_words(form: str, bases: list[str], tags: list[str]) -> list[Token]:
    """Join morphemes such as 지속+되+ㄹ into citation forms such as 지속되다."""
    tags = [_KAIST_TO_SEJONG.get(tag, tag) for tag in map(str.upper, tags)]
    if len(bases) != len(tags) or not all(bases):
        return analyse_sentence("ko", form)
    tokens = []
    for word in korean.words(list(map(korean.Morpheme, tags, bases, bases))):
        # Where morphemes fuse, the rest of the written word belongs to this token.
        spelling = word.form if form.startswith(word.form) else form
        form = form[len(spelling) :]
        if spelling or word.word_class != WordClass.NO_WORD:
            tokens.append(word._replace(form=spelling))
    return tokens
