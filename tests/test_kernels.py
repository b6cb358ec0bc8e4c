"""Each fast kernel beside a plain way of computing the same."""

import math
from itertools import product

import numpy as np
import pytest
from planted import random_cells, sparse, text
from scipy.stats import chi2_contingency

from bilex.methods import association, sounds, spelling, vectors
from bilex.methods.best import measures
from bilex.methods.best.signals.company import translated_cosines
from bilex.methods.cooccurrence import window_cooccurrence
from bilex.methods.matrices import identity
from bilex.methods.ranking import nearest, parts, top_products


@pytest.fixture(params=range(3))
def random(request):
    return np.random.default_rng(request.param)


def assert_ranks(ranking, scores):
    for columns, found, row in zip(*ranking, scores, strict=True):
        expected = np.sort(row[row > 0])[::-1][: len(columns)]
        assert np.allclose(found[columns >= 0], expected, atol=1e-5)
        assert np.allclose(row[columns[columns >= 0]], expected, atol=1e-5)


def test_top_products_leave_out_the_banned(random):
    left, right, banned = (random_cells(random, shape) for shape in ((30, 9), (9, 40), (30, 40)))
    ranking = top_products(sparse(left), sparse(right), 7, sparse(banned))
    assert_ranks(ranking, left @ right * (banned == 0))


def test_weighted_jaccard(random):
    left, right = random_cells(random, (20, 12), 0.6), random_cells(random, (25, 12), 0.6)
    pairs = left[:, None], right[None]
    ranking = top_products(sparse(left), sparse(right.T), 5, jaccard=True)
    assert_ranks(ranking, np.minimum(*pairs).sum(axis=2) / np.maximum(*pairs).sum(axis=2))


def test_nearest_vectors_across_tiles(random):
    left, right = (random.standard_normal((n, 8), np.float32) for n in (800, 2100))
    assert_ranks(nearest(left, right, 6), left @ right.T)


def test_sparse_times_dense(random):
    cells, dense = random_cells(random, (1100, 20)), random.standard_normal((20, 5))
    assert np.allclose(vectors.times(sparse(cells), dense), cells @ dense, atol=1e-5)


def test_principal_axes_find_a_planted_spectrum(random):
    axes = np.linalg.qr(random.standard_normal((60, 60)))[0]
    strengths = np.r_[90, 40, 20, random.random(57)]
    found, values = vectors.principal_axes(sparse(axes * strengths @ axes.T), 3)
    assert np.allclose(np.prod(values), np.prod(strengths[:3]), rtol=0.01)
    assert np.allclose(found @ found.T, axes[:, :3] @ axes[:, :3].T, atol=0.01)


def test_windows_stop_at_the_sentence(random):
    sentences = [random.integers(0, 12, random.integers(0, 9)).tolist() for _ in range(50)]
    nearness, expected = np.array([1, 0.5, 0.25]), np.zeros((12, 12))
    for words in sentences:
        for (i, one), (j, other) in product(enumerate(words), repeat=2):
            if 0 < abs(i - j) <= 3:
                expected[one, other] += nearness[abs(i - j) - 1]
    shares = window_cooccurrence(text(sentences), 12, nearness, lambda n, a, b, t: n * t / a / b)
    margins = expected.sum(axis=1)
    assert np.allclose(shares.toarray(), expected * margins.sum() / np.outer(margins, margins))


@pytest.mark.parametrize(
    ("name", "statistic"), [("chi-square", "pearson"), ("log-likelihood", "log-likelihood")]
)
def test_association_agrees_with_scipy(name, statistic):
    expected = chi2_contingency([[30, 20], [70, 880]], False, statistic).statistic
    found = association.MEASURES[name](np.array([30, 6, 1]), np.float64(50), np.float64(100), 1000)
    assert found == pytest.approx([expected, 0, 0])  # then insignificant, then below chance


def test_mutual_information_by_hand():
    found = association.mutual_information(np.array([20, 1]), np.float64(50), np.float64(100), 1000)
    assert found == pytest.approx([math.log(4), 0])


def common_subsequence(one, other):
    above = [0] * (len(other) + 1)
    for letter in one:
        row = [0]
        for j, theirs in enumerate(other):
            row.append(above[j] + 1 if letter == theirs else max(row[j], above[j + 1]))
        above = row
    return above[-1]


def test_string_similarity(random):
    words = ["".join(random.choice(list("abcd"), size)) for size in (0, 1, 32, *range(3, 20))]
    rows, columns = np.indices((len(words),) * 2).reshape(2, -1)
    letters = sounds.Sounds.of(words).letters
    expected = [2 * common_subsequence(a, b) / (len(a + b) + 2) for a, b in product(words, words)]
    assert sounds.similarity(letters, letters, rows, columns) == pytest.approx(expected)


def test_loanwords_are_found_across_scripts():
    these = sounds.Sounds.of(["컴퓨터", "телефон", "나무"])
    those = sounds.Sounds.of(["árbol", "teléfono", "computer"])
    found = sounds.soundalikes(these, those, 1).tocoo()
    assert list(zip(found.row, found.col, strict=True)) == [(0, 2), (1, 1)]


def test_words_that_share_characters_are_alike():
    grams = spelling.character_grams(["경제", "경제학", "사과", "사과나무"], range(1, 4))
    alike = spelling.alike(grams, grams, 1, identity(4))
    assert alike.indices.tolist() == [1, 0, 3, 2]


def test_measures_of_a_pool(random):
    left, middle, right = (random_cells(random, shape) for shape in ((15, 15), (15, 20), (20, 20)))
    pool = measures.Pool.of(np.arange(15), sparse(random_cells(random, (15, 20), 0.1)))
    pairs = pool.rows, pool.columns
    found = measures.product(sparse(left), sparse(middle), 0.5).values(pool)
    assert np.allclose(found, np.log1p(2 * (left @ middle)[pairs]), atol=1e-5)
    found = measures.closeness(middle, right).values(pool)
    assert np.allclose(found, (middle @ right.T)[pairs], atol=1e-5)

    columns, weights = random.integers(0, 20, (15, 3), np.uint32), random.random((15, 3), "f4")
    dictionary = np.zeros((15, 20))
    np.add.at(dictionary, (np.arange(15)[:, None], columns), weights)
    y = left @ dictionary
    expected = y @ right.T / np.maximum(np.linalg.norm(y, axis=1), 1e-6)[:, None]
    found = translated_cosines(parts(sparse(left)), columns, weights, parts(sparse(right)), pool)
    assert np.allclose(found, expected[pairs], atol=1e-5)
