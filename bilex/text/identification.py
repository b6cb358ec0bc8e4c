"""Whether a sample of text is plainly not in the language that it is said to be in."""

from collections.abc import Sequence

import chardet
import regex

from bilex.text.analysers import SIMPLEMMA_CODES, analyser_name
from bilex.text.languages import language_name, usual_scripts

_FEWEST_WORDS = 8
_MOST_WORDS = 1_000


def likely_language(sentences: Sequence[str]) -> str | None:
    """Guess from pairs of letters, which takes a millisecond and needs no dictionary."""
    return chardet.detect(" ".join(sentences).encode())["language"]


def mismatch(sentences: Sequence[str], language: str, others: Sequence[str]) -> str | None:
    """Return what the text is instead, as in "is French, not Spanish", or None if it may be right.

    Dictionaries are slow to load, so they are asked only when the quick guess disagrees.
    """
    text = " ".join(sentences)
    guess = likely_language(sentences)
    if not _has_script(text, language):
        return f"is not written in the script of {language_name(language)}"
    if guess == language:
        return None
    words = regex.findall(r"[\p{L}\p{M}]{2,}", text)[:_MOST_WORDS]
    if len(set(words)) < _FEWEST_WORDS:
        return None
    own = count_known(words, language)
    if own is not None and own > 0.8 * len(words):
        return None
    needed = 0.9 if own is None else max(0.75, own / len(words) + 0.25)
    for other in dict.fromkeys(filter(None, [guess, *others])):
        if _has_script(text, other) and (count_known(words, other) or 0) >= needed * len(words):
            return f"is {language_name(other)}, not {language_name(language)}"
    return None


def _has_script(text: str, language: str) -> bool:
    scripts = usual_scripts(language)
    if not scripts:
        return True
    letters = regex.sub(r"\P{L}+", "", text)
    classes = "".join(rf"\p{{Script={script}}}" for script in scripts)
    own = regex.sub(f"[^{classes}]+", "", letters)
    # Text in any script may quote many Latin letters.
    return len(own) >= len(letters) * (0.4 if scripts == ("Latn",) else 0.1)


def count_known(words: Sequence[str], language: str) -> int | None:
    """Return how many of the words a language's dictionary knows, or None if it has none."""
    if analyser_name(language) != "simplemma":
        return None
    from simplemma import is_known

    code = SIMPLEMMA_CODES.get(language, language)
    return sum(is_known(word, code) for word in words)
