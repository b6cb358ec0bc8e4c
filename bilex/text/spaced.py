"""Languages that put spaces between words, with simplemma's lemmas or with none."""

from collections.abc import Iterator

import regex
import simplemma

from bilex.text.tokens import Token, WordClass

LETTERS = r"\p{L}[\p{L}\p{M}\u200c\u200d]*"
WORD_OR_OTHER = regex.compile(rf"({LETTERS}(?:['’-]{LETTERS})*['’]?)|\P{{L}}+((?<=\d)\p{{L}}+)?")
APOSTROPHE = regex.compile(r"(?<=['’])")
CAPITALISED_NOUNS = {"de", "lb"}


def read_plain(piece: str) -> Iterator[Token]:
    for match in WORD_OR_OTHER.finditer(piece):
        form = match[0].rstrip("'’") if match[1] else match[0]
        yield Token(form, form, WordClass.UNKNOWN if match[1] else WordClass.NO_WORD)


def read_lemmas(language: str, piece: str) -> Iterator[Token]:
    for match in WORD_OR_OTHER.finditer(piece):
        if match[1]:
            yield from _words(language, match[1])
        else:
            yield Token(match[0], match[0], WordClass.NO_WORD)


def _words(language: str, form: str) -> tuple[Token, ...]:
    """Split elisions (l'homme) and chance compounds, but not what the dictionary lists."""
    if not form.isalpha() and not simplemma.is_known(form, language):
        if "-" in form:
            *firsts, last = (token for part in form.split("-") for token in _words(language, part))
            return (*(token._replace(form=token.form + "-") for token in firsts), last)
        head, *rest = APOSTROPHE.split(form, maxsplit=1)
        if any(rest) and simplemma.is_known(head, language):
            return _words(language, head) + _words(language, rest[0])
        form = form.rstrip("'’")
    lemma = simplemma.lemmatize(form, language)
    is_noun = language in CAPITALISED_NOUNS and lemma.istitle()
    return (Token(form, lemma, WordClass.NOUN if is_noun else WordClass.UNKNOWN),)
