"""Which analyser reads which language."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib import import_module
from typing import NamedTuple

from bilex.text.tokens import Token, pack, unpack

PLAIN = "plain tokeniser"
ANALYSERS = {
    "en": ("simplemma", "bilex.text.english"),
    "ko": ("MeCab", "bilex.text.korean"),
    "ja": ("Sudachi", "bilex.text.japanese"),
    "zh": ("jieba", "bilex.text.chinese"),
}
"""A module gives `tokenise(sentence)` or, to be faster, `split` and `read` as in `Analyser`."""
SIMPLEMMA_CODES = {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs", "sh": "hbs", "fil": "tl"}


class Analyser(NamedTuple):
    """Works in two steps, so that each distinct piece of a corpus is read only once."""

    name: str
    split: Callable[[str], list[str]]
    read: Callable[[str], Iterable[Token]]


@cache
def analyser_for(language: str) -> Analyser:
    if language in ANALYSERS:
        name, module_name = ANALYSERS[language]
        module = import_module(module_name)
        if hasattr(module, "split"):
            return Analyser(name, module.split, module.read)
        return Analyser(name, lambda text: list(map(pack, module.tokenise(text))), _unpack_one)

    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    from bilex.text import spaced

    code = SIMPLEMMA_CODES.get(language, language)
    if code in SUPPORTED_LANGUAGES:
        return Analyser("simplemma", str.split, partial(spaced.read_lemmas, code))
    return Analyser(PLAIN, str.split, spaced.read_plain)


def _unpack_one(packed: str) -> list[Token]:
    return [unpack(packed)]


def analyser_name(language: str) -> str:
    return ANALYSERS[language][0] if language in ANALYSERS else analyser_for(language).name


def analyse_sentence(language: str, sentence: str) -> list[Token]:
    analyser = analyser_for(language)
    return [token for piece in analyser.split(sentence) for token in analyser.read(piece)]
