"""From a file's columns to clean rows that are fit to analyse."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, islice
from operator import itemgetter
from typing import Any

from bilex.formats.corpus.content import Content
from bilex.text.cleaning import clean_all
from bilex.text.sentences import split_sentences
from bilex.text.tagged import complete
from bilex.text.tokens import Sentence

MAX_SENTENCE = 5_000
BATCH = 4_000
Batch = tuple[list[tuple[Sentence, ...]], list[tuple[str, ...]]]
"""Rows, and the text alone of the same rows."""

_has_letter = re.compile(r"[^\W\d_]").search


def clean_batches(
    content: Content, columns: Sequence[int], languages: Sequence[str], skipped: Counter[str]
) -> Iterator[Batch]:
    rows: Iterator[Any] = content.rows()
    if len(columns) == 1 and isinstance(content.head[0][columns[0]], str):
        head: list[Any] = [row[columns[0]] for row in content.head[:300]]
        lines = map(itemgetter(columns[0]), rows)
        rows = zip(split_sentences(lines, languages[0], head, content.holds_paragraphs))
        columns = [0]
    while batch := list(islice(rows, BATCH)):
        sides = [
            _clean_side([row[column] for row in batch], language)
            for column, language in zip(columns, languages, strict=True)
        ]
        sentences, texts = zip(*sides, strict=True)
        keep = _judge(texts, skipped)
        yield (
            list(compress(zip(*sentences, strict=True), keep)),
            list(compress(zip(*texts, strict=True), keep)),
        )
    skipped += content.skipped


def _clean_side(cells: list[Any], language: str) -> tuple[Sequence[Sentence], list[str]]:
    if isinstance(cells[0], str):
        texts = clean_all(cells)
        return texts, texts
    sentences = [complete(cell, language) for cell in cells]
    return sentences, [sentence.text for sentence in sentences]


def _judge(sides: Sequence[list[str]], skipped: Counter[str]) -> list[bool]:
    """Return which rows to keep, and count the reasons against the others."""
    keep = [True] * len(sides[0])
    doubtful = {
        place
        for side in sides
        for place, text in enumerate(side)
        if len(text) > MAX_SENTENCE
        or "\ufffd" in text
        or not (text[:1].isalpha() or _has_letter(text))
    }
    if len(sides) == 2:
        doubtful.update(compress(range(len(keep)), map(str.__eq__, *sides)))
    for place in sorted(doubtful):
        keep[place] = False
        if texts := [side[place] for side in sides if side[place]]:
            skipped[_reason(texts)] += 1
    return keep


def _reason(texts: list[str]) -> str:
    if any(len(text) > MAX_SENTENCE for text in texts):
        return f"longer than {MAX_SENTENCE:,} characters"
    if any("\ufffd" in text for text in texts):
        return "with unreadable characters"
    if not all(map(_has_letter, texts)):
        return "without words"
    return "untranslated"
