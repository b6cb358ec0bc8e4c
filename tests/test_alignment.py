"""The word aligner and the phrases that it supports."""

from itertools import product

import numpy as np
import pytest
from planted import WORDS, sentences, share_recovered, sparse, text, translated

from bilex.methods import alignment, hmm, model1, phrases
from bilex.methods.alignment import align
from bilex.methods.ranking import parts, top_cells


def test_three_sentences_are_enough():
    # das Haus, das Buch, ein Buch; the house, the book, a book
    pairs = [[0, 1], [0, 2], [3, 2]]
    links, partners = align(text(pairs), text(pairs), (4, 4))
    assert top_cells(links).columns[:, 0].tolist() == [0, 1, 2, 3]
    assert partners[0].tolist() == partners[1].tolist() == [0, 1] * 3


def test_planted_links_are_recovered_whatever_the_cores(monkeypatch):
    left = sentences(1)
    texts = text(left), text(translated(left, 2))
    tables = []
    for cores in (1, 3):
        monkeypatch.setattr(alignment, "cores", lambda cores=cores: cores)
        tables.append(align(*texts, (WORDS, WORDS)).links)
    assert (tables[0] != tables[1]).nnz == 0
    assert share_recovered(top_cells(tables[0])) == 1
    assert tables[0].diagonal().sum() > 0.9 * tables[0].sum()


def test_empty_and_very_long_sentences_are_left_unaligned():
    left, right = [[0, 1], [], [2] * 1001, [1]], [[0, 1], [2], [2], []]
    links = align(text(left), text(right), (3, 3)).links.toarray()
    assert links[:2, :2].trace() > 0
    assert not links[2].any()


def test_a_round_of_model_1_against_plain_loops():
    random = np.random.default_rng(0)
    left, right = ([random.integers(0, 6, random.integers(1, 6)) for _ in range(20)] for _ in "lr")
    table = random.random((6, 6)) + 0.1
    scales, unlinked = 1 / np.array([table.sum(1), table.sum(0)], "f4"), random.random((2, 6), "f4")
    expected = np.zeros((6, 6))
    for these, those in zip(left, right, strict=True):
        onward = table[np.ix_(these, those)] * scales[0, these, None]
        back = table[np.ix_(these, those)] * scales[1, those]
        onward /= onward.sum(axis=0) + unlinked[1, those] * len(these)
        back /= (back.sum(axis=1) + unlinked[0, these] * len(those))[:, None]
        np.add.at(expected, np.ix_(these, those), onward * back * (onward * back > model1.FAINT))
    sides = [model1.Side(*text(s), scales[n], unlinked[n]) for n, s in enumerate((left, right))]
    counts, shortlists = np.zeros(36, np.int64), model1.Shortlists.blank(len(sides[0].tokens), 4)
    model1.count_links(*sides, shortlists, parts(sparse(table)), 0, 20, counts)
    assert np.allclose(counts.reshape(6, 6) / model1.UNIT, expected, atol=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_forward_backward_against_every_path(seed):
    random, words, positions = np.random.default_rng(seed), 4, 3
    emissions, stays = random.random((words, positions), "f4"), random.random(words, "f4")
    jumps = random.random(2 * model1.LONGEST + 1, "f4")
    expected, total = np.zeros((words, positions)), 0
    for path in product(range(-1, positions), repeat=words):
        chance, at = 1.0, -1
        for word, position in enumerate(path):
            if position < 0:
                chance *= stays[word]
                continue
            onward = jumps[model1.LONGEST - at + np.arange(positions)]
            chance, at = (
                chance * onward[position] / onward.sum() * emissions[word, position],
                position,
            )
        expected += chance * np.equal.outer(path, range(positions))
        total += chance
    values, places = emissions.flatten(), np.tile(np.arange(positions, dtype="i4"), words)
    ends, scratch = np.arange(words + 1, dtype="i4") * positions, np.empty((5, 99), "f4")
    hmm.link_probabilities(values, places, ends, stays, words, positions, jumps, scratch)
    assert np.allclose(values.reshape(words, positions), expected / total, atol=1e-4)


def test_a_word_is_linked_with_the_phrase_that_translates_it():
    compound, parts_ = WORDS, [WORDS, WORDS + 1]
    left = sentences(1, 600)
    right = [list(words) for words in left]
    for number in range(0, 600, 20):
        left[number].insert(2, compound)
        right[number][2:2] = parts_
    texts, size = (text(left), text(right)), WORDS + 2
    links, partners = align(*texts, (size, size))
    runs = []
    for side in texts:
        joined = np.ones(len(side.tokens), bool)
        joined[side.starts[1:] - 1] = False
        runs.append(phrases.find_runs(side, joined, np.zeros(size, bool)))
    table = phrases.phrase_links(*runs, partners, links)[0]
    (run,) = np.flatnonzero((runs[1].parts == [*parts_, -1, -1]).all(axis=1))
    assert runs[1].counts[size + run] == 30
    assert table[compound, size + run] == 30
    assert table[[compound]][:, size:].nnz == 1
