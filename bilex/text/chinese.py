"""Chinese words and their classes from jieba."""

from collections.abc import Iterator

from bilex.errors import MissingInput
from bilex.text.tokens import Token, WordClass

try:
    import rjieba
except ImportError:
    raise MissingInput(
        'Chinese needs the "zh" extra: install it with pip install "bilex[zh]".'
    ) from None

# ICTCLAS tags, by their first two letters or else their first.
CLASSES = {
    **dict.fromkeys(("n", "s", "t", "an"), WordClass.NOUN),
    **dict.fromkeys(("nr", "ns", "nt", "en"), WordClass.NAME),
    "v": WordClass.VERB,
    **dict.fromkeys(("a", "b", "z"), WordClass.ADJECTIVE),
    "d": WordClass.ADVERB,
    **dict.fromkeys(("c", "e", "f", "m", "p", "q", "r"), WordClass.FUNCTION),
    **dict.fromkeys(("u", "y"), WordClass.NO_WORD),
    "vn": WordClass.UNKNOWN,
}


def tokenise(sentence: str) -> Iterator[Token]:
    for word, tag in rjieba.tag(sentence):
        if any(map(str.isalpha, word)):
            yield Token(word, word, CLASSES.get(tag[:2], CLASSES.get(tag[:1], WordClass.UNKNOWN)))
        elif word.strip():
            yield Token(word, word, WordClass.NO_WORD)
