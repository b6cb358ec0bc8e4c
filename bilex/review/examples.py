"""Example sentences and concordance lines from the project's corpora."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
import regex

from bilex.project.corpora import Corpus
from bilex.project.side import Side
from bilex.text.encoding import Text

BEST_LENGTH = 10
"""Tokens: enough for a whole clause, and read at a glance."""
WEIGHED = 150
READ = 8
SHORTLIST_FROM = 20_000
WHOLE = regex.compile(r"[¿¡]?[\p{Lu}\p{Lo}].*\p{Sentence_Terminal}")
CLUTTER = regex.compile(r"[\d\p{Ps}\p{Pe}\p{S}/:;\"“”«»]|\.\.|--|…|\p{Lu}{3}")


class Line(NamedTuple):
    text: str
    spans: list[tuple[int, int]]
    """Where the word stands, in characters."""
    language: str


class Quotation(NamedTuple):
    line: Line
    translation: Line | None
    """The other side of a parallel corpus."""
    corpus: str


class ExamplePair(NamedTuple):
    """A sentence for each word of a pair. Either is None when no corpus has the word."""

    shared: str
    """The pivot word that both sentences are translated with, if any."""
    headword: Quotation | None
    translation: Quotation | None


def examples(
    corpora: Sequence[Corpus], language: str, words: Mapping[str, str], count: int = 3
) -> list[Quotation]:
    """Return short, whole, typical sentences in a language, the best first.

    `words` gives, for that language and perhaps one more, the word that its side must hold.
    """
    scored = []
    for corpus in corpora:
        if set(words) <= set(corpus.languages):
            side = corpus.side(language)
            for number, score in _shortlist(corpus, language, words):
                text = side.sentence(number)
                score += 2 * bool(WHOLE.fullmatch(text)) - 0.7 * len(CLUTTER.findall(text))
                scored.append((score + len(corpus.languages), text, corpus, number))
    best: dict[str, tuple[Corpus, int]] = {}
    for _, text, corpus, number in sorted(scored, key=lambda found: -found[0]):
        best.setdefault(text, (corpus, number))
    return [_quote(*place, language, words) for place in list(best.values())[:count]]


def example_pairs(
    corpora: Sequence[Corpus],
    pair: Mapping[str, str],
    pivot: str,
    pivot_words: Sequence[str],
    count: int = 3,
) -> list[ExamplePair]:
    """Illustrate {language: headword, language: translation}, by the closest link there is.

    That is one sentence and its translation from a direct corpus; else two sentences that are
    translated with the same pivot word; else any good sentence for each word.
    """
    (near, headword), (far, translation) = pair.items()
    pairs = [
        ExamplePair(
            "", Quotation(found.line, None, found.corpus), Quotation(other, None, found.corpus)
        )
        for found in examples(corpora, near, pair, count)
        if (other := found.translation)
    ]
    for shared in pivot_words:
        if wanted := count - len(pairs):
            quoted = (
                examples(corpora, language, {language: word, pivot: shared}, min(wanted, 2))
                for language, word in pair.items()
            )
            pairs += [ExamplePair(shared, *both) for both in zip(*quoted, strict=False)]
    return pairs or [
        ExamplePair("", *both)
        for both in zip_longest(
            examples(corpora, near, {near: headword}, count),
            examples(corpora, far, {far: translation}, count),
        )
    ]


def concordance(
    corpora: Sequence[Corpus], language: str, word: str, start: int = 0, count: int = 50
) -> tuple[int, list[Quotation]]:
    """Return how many sentences hold the word, and a page of them. Parallel corpora come first."""
    total, page = 0, []
    for corpus in sorted(corpora, key=lambda corpus: -len(corpus.languages)):
        if language in corpus.languages:
            numbers = corpus.side(language).sentences_with(word)
            shown = numbers[max(start - total, 0) : max(start + count - total, 0)]
            page += [_quote(corpus, n, language, {language: word}) for n in shown.tolist()]
            total += len(numbers)
    return total, page


def _shortlist(corpus: Corpus, language: str, words: Mapping[str, str]) -> list[tuple[int, float]]:
    """Score sentences without reading them: by their length, and by their rarest other word."""
    numbers, *others = sorted(
        (corpus.side(code).sentences_with(word) for code, word in words.items()), key=len
    )
    numbers = numbers[:: len(numbers) // SHORTLIST_FROM + 1]
    for other in others if len(numbers) else ():
        numbers = numbers[other.take(np.searchsorted(other, numbers), mode="clip") == numbers]
    if not len(numbers):
        return []
    lengths = [corpus.side(code).lengths[numbers].clip(1) for code in corpus.languages]
    scores = -3 * np.mean([np.abs(np.log(length / BEST_LENGTH)) for length in lengths], axis=0)
    kept = np.argsort(-scores, kind="stable")[:WEIGHED]
    text, familiarity = _forms(corpus.side(language))
    text = text.take(numbers[kept])
    rarest = np.minimum.reduceat(familiarity[text.tokens], text.starts[:-1])
    scores = scores[kept] + 0.4 * rarest
    best = np.argsort(-scores, kind="stable")[:READ]
    return list(zip(numbers[kept][best].tolist(), scores[best].tolist(), strict=True))


@lru_cache(maxsize=64)
def _forms(side: Side) -> tuple[Text, np.ndarray]:
    """Return the text, and each form's log frequency, capped where a word is plainly common."""
    counts = np.append(side.tally.by_class.sum(axis=1), 100)  # lemma -1 is punctuation
    return side.text, np.log(counts.clip(1, 100), dtype=np.float32)[side.lemma_of]


def _quote(corpus: Corpus, number: int, language: str, words: Mapping[str, str]) -> Quotation:
    lines = {}
    for code in corpus.languages:
        side = corpus.side(code)
        spans = side.spans(number, words[code]) if code in words else []
        lines[code] = Line(side.sentence(number), spans, code)
    return Quotation(lines.pop(language), next(iter(lines.values()), None), corpus.name)
