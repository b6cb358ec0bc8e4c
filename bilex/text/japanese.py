"""Japanese dictionary forms from Sudachi."""

import threading
from collections.abc import Iterator
from typing import Any

from bilex.errors import MissingInput
from bilex.text.tokens import Token, WordClass

try:
    import sudachidict_core  # noqa: F401
    import sudachipy
except ImportError:
    raise MissingInput(
        'Japanese needs the "ja" extra: install it with pip install "bilex[ja]".'
    ) from None

CLASSES = {
    "名詞": WordClass.NOUN,
    "固有名詞": WordClass.NAME,
    "数詞": WordClass.NO_WORD,
    "動詞": WordClass.VERB,
    "形容詞": WordClass.ADJECTIVE,
    "形状詞": WordClass.ADJECTIVE,
    "副詞": WordClass.ADVERB,
    **dict.fromkeys(("代名詞", "連体詞", "接続詞", "感動詞"), WordClass.FUNCTION),
}
_DICTIONARY = sudachipy.Dictionary()
_THREAD = threading.local()


def _tokenizer() -> Any:
    """Threads may share the dictionary, but not a tokenizer."""
    if not hasattr(_THREAD, "tokenizer"):
        _THREAD.tokenizer = _DICTIONARY.tokenizer()
    return _THREAD.tokenizer


def tokenise(sentence: str) -> Iterator[Token]:
    for morpheme in _tokenizer().tokenize(sentence):
        if form := morpheme.surface().strip():
            kind, subkind, *_ = morpheme.part_of_speech()
            word_class = CLASSES.get(subkind, CLASSES.get(kind, WordClass.NO_WORD))
            yield Token(form, morpheme.dictionary_form(), word_class)
