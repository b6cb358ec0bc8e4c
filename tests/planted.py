"""Invented languages whose translations are known: word i of one is word i of any other."""

from functools import cache

import numpy as np
from scipy.sparse import csr_array

from bilex.methods.known import Known
from bilex.methods.matrices import empty
from bilex.text.encoding import Text

WORDS = 300
TOPICS = 30


def text(sentences):
    tokens = np.array([word for sentence in sentences for word in sentence], np.int32)
    return Text.from_lengths(tokens, list(map(len, sentences)))


def sparse(rows):
    return csr_array(np.array(rows, np.float32))


def known(shape, given=None, rejected=None):
    given, rejected = (empty(*shape) if m is None else sparse(m) for m in (given, rejected))
    return Known(given, given, rejected, empty(*shape))


def random_cells(random, shape, density=0.3):
    return (random.random(shape) * (random.random(shape) < density)).astype(np.float32)


def sentences(seed, count=3000):
    """Random walks in which each word has a few usual successors, mostly of its own topic."""
    grammar, random = np.random.default_rng(0), np.random.default_rng(seed)
    successors = grammar.integers(0, WORDS, (WORDS, 6))
    successors[:, :3] += np.arange(WORDS)[:, None] % TOPICS - successors[:, :3] % TOPICS
    successors[:, 5] = (np.arange(WORDS) + 1) % WORDS
    found = []
    for _ in range(count):
        sentence = [int(random.integers(WORDS))]
        for choice in random.integers(0, 6, random.integers(4, 9)):
            sentence.append(int(successors[sentence[-1], choice]))
        found.append(sentence)
    return found


def translated(originals, seed):
    """Drop a word now and then, and reverse the order of the rest."""
    random = np.random.default_rng(seed)
    return [[word for word in words[::-1] if random.random() > 0.1] for words in originals]


@cache
def spellings(language):
    """The spellings of a word in two languages have nothing to do with each other."""
    syllables = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
    drawn = np.random.default_rng([*language.encode()]).choice(syllables, (WORDS, 4))
    return ["".join(word) for word in drawn]


def written(language, numbered):
    return [" ".join(spellings(language)[word] for word in words) + "." for words in numbered]


def share_recovered(ranking, words=slice(None)):
    return np.mean((ranking.columns[:, 0] == np.arange(len(ranking.columns)))[words])
