"""Counting the lemmas of texts, and judging from the counts what kind of word each is."""

from collections.abc import Iterable, Mapping, Sequence
from operator import eq
from typing import NamedTuple

import numpy as np

from bilex.text.encoding import Text, number, numbering
from bilex.text.tokens import WordClass, fold, fold_all
from bilex.text.vocabulary import Vocabulary

SLICES = 20
FUNCTION_WORD_SHARE = 0.0025
FUNCTION_WORD_COUNT = 40
NAME_SHARE = 0.75
COMMON_WORD_SHARE = 0.04
"""A frequent part of names (Banco Central) is still a common word if this share is lower-case."""
COMMON_WORD_COUNT = 8


class Tally(NamedTuple):
    """Counts for each lemma of one text. Those of several texts add up."""

    lemmas: list[str]
    """One spelling each, with case folded away when they are counted."""
    by_class: np.ndarray
    """Occurrences under each tag, shape (lemmas, classes)."""
    inside: np.ndarray
    """Occurrences that follow another word, where a capital means something."""
    capitalised: np.ndarray
    """Those of `inside` that have a capital."""
    plain: np.ndarray
    """Occurrences that are written as the lemma is."""
    steady: np.ndarray
    """The count if every part of the text used the word as little as its lower quartile does."""


def tally(forms: Sequence[str], text: Text) -> tuple[Tally, np.ndarray]:
    """Count a text over packed tokens. Also return each token's lemma number, or -1."""
    fields = "\t".join(forms).split("\t") if forms else []
    spellings, lemmas, classes = fields[0::3], fields[1::3], np.array(fields[2::3], np.int8)
    is_word = classes != WordClass.NO_WORD
    words = np.flatnonzero(is_word)
    numbers = numbering()
    lemma_of = np.full(len(forms), -1, np.int32)
    lemma_of[words] = number(fold_all([lemmas[i] for i in words.tolist()]), numbers)

    def per_lemma(counts: np.ndarray) -> np.ndarray:
        return np.bincount(lemma_of[words], counts[words], len(numbers)).astype(np.int64)

    counts, inside, slices = np.zeros(len(forms), np.int64), np.zeros(len(forms), np.int64), []
    for block in text.blocks(-(-text.size // SLICES)):
        follows_word = np.append(False, is_word[block.tokens])
        follows_word[block.starts] = False
        inside += np.bincount(block.tokens[follows_word[:-1]], minlength=len(forms))
        here = np.bincount(block.tokens, minlength=len(forms))
        counts += here
        slices.append(per_lemma(here) / max(len(block.tokens), 1))
    by_class = np.zeros((len(numbers), WordClass.NO_WORD), np.int64)
    np.add.at(by_class, (lemma_of[words], classes[words]), counts[words])
    capital = np.array([spelling[:1].isupper() for spelling in spellings], bool)
    # A sentence's first word says little about case, so it only breaks ties.
    weight = inside + counts / (counts.max(initial=0) + 1) * np.where(capital, 1e-9, 1)
    weight[capital & (classes == WordClass.UNKNOWN)] *= COMMON_WORD_SHARE
    usual = _heaviest(lemma_of[words], weight[words], len(numbers))
    steady = np.quantile(slices, 0.25, axis=0) * len(text.tokens)
    chosen = [lemmas[i] for i in words[usual].tolist()]
    is_plain = np.fromiter(map(eq, fold_all(spellings), fold_all(lemmas)), bool, len(forms))
    sums = per_lemma(inside), per_lemma(inside * capital), per_lemma(counts * is_plain)
    return Tally(chosen, by_class, *sums, steady), lemma_of


def habits(tallies: Sequence[Tally], numbers: Sequence[np.ndarray], words: int) -> np.ndarray:
    """Return words by three shares: in citation form, with a capital, and evenly spread."""
    group = np.concatenate(numbers)
    columns = zip(*((t.by_class.sum(axis=1), *t[2:]) for t in tallies), strict=True)
    counts, inside, capitalised, plain, steady = (
        np.bincount(group, np.concatenate(column), words) for column in columns
    )
    shares = (plain + 0.5) / (counts + 1), capitalised / (inside + 1), steady / (counts + 1)
    return np.stack(shares, axis=1, dtype=np.float32)


def _heaviest(groups: np.ndarray, weights: np.ndarray, size: int) -> np.ndarray:
    """Return the place of the greatest weight in each group."""
    order = np.lexsort((-weights, groups))
    return order[np.searchsorted(groups[order], np.arange(size))]


def build_vocabulary(
    tallies: Sequence[Tally], merges: Mapping[str, str]
) -> tuple[Vocabulary, list[np.ndarray]]:
    """Pool tallies, most frequent word first. Also return each tally's numbers in the result."""
    spelt = [lemma for part in tallies for lemma in part.lemmas]
    keys = fold_all(spelt)
    if merges:
        right = {fold(wrong): lemma for wrong, lemma in merges.items()}
        spelt = [right.get(key, lemma) for key, lemma in zip(keys, spelt, strict=True)]
        keys = fold_all(spelt)
    numbers = numbering()
    group = number(keys, numbers)

    def pooled(columns: Iterable[np.ndarray]) -> np.ndarray:
        values = np.concatenate(list(columns))
        total = np.zeros((len(numbers), *values.shape[1:]), values.dtype)
        np.add.at(total, group, values)
        return total

    by_class = pooled(part.by_class for part in tallies)
    counts = by_class.sum(axis=1)
    inside, steady = pooled(p.inside for p in tallies), pooled(p.steady for p in tallies)
    capitalised = pooled(part.capitalised for part in tallies)
    untagged = by_class[:, WordClass.UNKNOWN] > counts / 2
    by_class[:, WordClass.UNKNOWN] = 0
    classes = by_class.argmax(axis=1).astype(np.int8)
    is_common = inside - capitalised >= np.maximum(COMMON_WORD_SHARE * inside, COMMON_WORD_COUNT)
    is_name = untagged & (capitalised > NAME_SHARE * inside) & ~is_common
    classes[is_name] = WordClass.NAME
    usual_count = np.median(counts) if len(counts) else 0
    often = max(FUNCTION_WORD_SHARE * counts.sum(), FUNCTION_WORD_COUNT, 5 * usual_count)
    classes[untagged & (steady > often)] = WordClass.FUNCTION

    says = [p.inside - (1 - COMMON_WORD_SHARE) * p.capitalised for p in tallies]
    usual = _heaviest(group, np.concatenate(says), len(numbers))
    words = [spelt[place] for place in usual.tolist()]
    for name in np.flatnonzero(is_name).tolist():
        words[name] = _with_capital(words[name])
    order = np.argsort(-counts, kind="stable")
    renumbered = np.argsort(order).astype(np.int32)[group]
    ends = np.cumsum([len(part.lemmas) for part in tallies])
    return Vocabulary(words, counts, classes).take(order), np.split(renumbered, ends[:-1])


def _with_capital(word: str) -> str:
    capital = word[:1].upper() + word[1:]
    return capital if capital.lower() == word.lower() else word
