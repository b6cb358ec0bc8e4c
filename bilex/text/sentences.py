"""Running text, cut into sentences."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import regex
from sentencex import segment

LONGEST_PLAIN_LINE = 600
_WRAP_WIDTH = 130
_STRETCH = 20_000
_FINISHED = regex.compile(r"(?r)[\p{Sentence_Terminal}…][\p{P}\s]*$")


def split_sentences(
    lines: Iterable[str], language: str, sample: Sequence[str], paragraphs: bool = False
) -> Iterator[str]:
    """Yield the sentences of the lines, which may be sentences, paragraphs or wrapped text.

    The sample, which is the first lines, shows which. Lines that are sentences stay as they are.
    """
    filled = [line for line in sample if line.strip()]
    with_several = sum(len(segment(language, line[:_STRETCH])) > 1 for line in filled)
    several = with_several > len(filled) / 20
    if not paragraphs and _is_wrapped(filled):
        runs = groupby(map(str.strip, lines), bool)
        joiner = " " if any(" " in line.strip() for line in filled) else ""
        lines, paragraphs = (joiner.join(run) for _, run in runs), True
    longest = 0 if paragraphs or several else LONGEST_PLAIN_LINE
    for line in lines:
        if len(line) > longest:
            yield from _segment(line, language)
        else:
            yield line


def _is_wrapped(lines: list[str]) -> bool:
    """Wrapped lines run up to a margin and break off, and their sentences end inside them."""
    lengths = sorted(len(line.strip()) for line in lines)
    if len(lines) < 2 or (margin := lengths[len(lines) * 9 // 10]) > _WRAP_WIDTH:
        return False
    broken_off = [line for line in lines if not _FINISHED.search(line)]
    at_margin = sum(len(line.strip()) > 0.75 * margin for line in broken_off)
    with_an_end = sum(bool(regex.search(r"\p{Sentence_Terminal}\D", line)) for line in broken_off)
    return 2 * at_margin >= len(lines) and with_an_end > len(broken_off) / 8


def _segment(text: str, language: str) -> Iterator[str]:
    """Work in stretches, so that time grows in step with the length."""
    unfinished = ""
    for start in range(0, len(text), _STRETCH):
        stretch = unfinished + text[start : start + _STRETCH]
        *finished, unfinished = segment(language, stretch) or [""]
        yield from finished
        if len(unfinished) > _STRETCH:
            yield unfinished
            unfinished = ""
    yield unfinished
