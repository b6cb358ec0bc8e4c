"""English lemmas from simplemma, with the class of any form that gives its class away.

English is the usual pivot, so its classes can be carried to languages that have no tags.
"""

import re
from collections.abc import Iterator

import simplemma

from bilex.text.spaced import read_lemmas
from bilex.text.tokens import Token, WordClass

INFLECTIONS = (
    (("ed", "ing"), WordClass.VERB),
    (("er", "est"), WordClass.ADJECTIVE),
    (("s",), WordClass.NOUN),
)
DERIVATIONS = (
    (re.compile(r"...(?:[ts]ion|ness|ment|ity|[ae]nce|ism|ship|hood)$"), WordClass.NOUN),
    (re.compile(r"...(?:ous|ful|less|[ai]ble|ical|ional)$"), WordClass.ADJECTIVE),
    (re.compile(r"...(?<![pi])ly$"), WordClass.ADVERB),
)

split = str.split


def read(piece: str) -> Iterator[Token]:
    for token in read_lemmas("en", piece):
        taggable = token.word_class is WordClass.UNKNOWN and token.form.islower()
        yield token._replace(word_class=_shown_class(*token[:2])) if taggable else token


def _shown_class(form: str, lemma: str) -> WordClass:
    if form != lemma:
        regular = len(lemma) > 2 and form.startswith(lemma[:-1])
        shown = (word_class for ends, word_class in INFLECTIONS if regular and form.endswith(ends))
        return next(shown, WordClass.UNKNOWN)
    for ending, word_class in DERIVATIONS:
        if ending.search(form):
            return word_class
    stem = re.sub("y$", "i", form)
    if simplemma.is_known(stem + "ness", "en") and simplemma.is_known(stem + "ly", "en"):
        return WordClass.ADJECTIVE
    return WordClass.UNKNOWN
