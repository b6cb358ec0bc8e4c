"""Each published method: a case worked by hand, a plain reference, and planted translations."""

from itertools import islice

import numpy as np
import pytest
from planted import WORDS, known, random_cells, sentences, share_recovered, sparse, text, translated

from bilex.methods import iterative, standard, synonyms
from bilex.methods.alignment import align
from bilex.methods.matrices import empty
from bilex.methods.pivot import chi_square_table, pivot_vectors
from bilex.methods.ranking import Ranking, top_products
from bilex.methods.seed import seed_weights

EVERY, SQUARE = np.arange(WORDS), (WORDS, WORDS)


def unit(rows):
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-12)


def scores(ranking, width):
    return ranking.as_matrix(width).toarray()


@pytest.mark.parametrize(
    ("similarity", "expected"),
    [
        ("triangulation", [3 / 4 * 4 / 5, 3 / 4 * 1 / 5 + 1 / 4]),
        ("cosine", [3 / 10**0.5, 6 / 10]),
        ("jaccard", [0.75 / 1.25, 0.5 / 1.5]),
    ],
)
def test_pivot_by_hand(similarity, expected):
    # Over the pivot words bank and shore: 은행, then banco and orilla.
    vectors = pivot_vectors(sparse([[3, 1]]), sparse([[4, 0], [1, 3]]), similarity)
    assert scores(vectors.rank(np.arange(1), empty(1, 2)), 2)[0] == pytest.approx(expected)


def test_pivot_chi_square_against_plain_loops():
    left = [[word % 15 for word in words] for words in sentences(1, 200)]
    right = translated(left, 2)
    expected = np.zeros((15, 15))
    for one, other in np.ndindex(15, 15):
        cells = np.zeros((2, 2))
        for these, those in zip(left, right, strict=True):
            cells[int(one not in these), int(other not in those)] += 1
        chance = np.outer(cells.sum(axis=1), cells.sum(axis=0)) / 200
        chi_square = ((cells - chance) ** 2 / chance).sum()
        expected[one, other] = chi_square * (chi_square > 3.841 and cells[0, 0] > chance[0, 0])
    table = chi_square_table(text(left), text(right), (15, 15))
    assert np.allclose(table.toarray(), expected, rtol=1e-4)
    ranking = pivot_vectors(table, table, "cosine").rank(np.arange(15), empty(15, 15))
    assert np.allclose(scores(ranking, 15), unit(expected) @ unit(expected).T, atol=1e-5)


@pytest.mark.parametrize("similarity", ["triangulation", "cosine", "jaccard"])
@pytest.mark.parametrize("weigh", [chi_square_table, lambda *pair: align(*pair).links])
def test_pivot_recovers_planted_translations(weigh, similarity):
    pivots = sentences(1), sentences(2)
    tables = [weigh(text(translated(pivot, 3)), text(pivot), SQUARE) for pivot in pivots]
    assert share_recovered(pivot_vectors(*tables, similarity).rank(EVERY, empty(*SQUARE))) > 0.97


def test_standard_by_hand():
    # The first context word has two translations, of which one is three times as frequent.
    seed, counts = sparse([[1, 1, 0], [0, 0, 1]]), np.array([30, 10, 5])
    targets = sparse([[1, 0, 0], [0, 3, 4], [3, 1, 2]])
    ranking = standard.rank_by_context(
        sparse([[4, 2]]), targets, seed, counts, "cosine", empty(1, 3)
    )
    assert scores(ranking, 3)[0] == pytest.approx([3 / 14**0.5, 11 / 5 / 14**0.5, 1])


def test_standard_against_dense_algebra():
    random = np.random.default_rng(0)
    sources, targets, seed = (random_cells(random, (18, 18), share) for share in (0.4, 0.4, 0.1))
    counts = random.integers(1, 50, 18)
    dictionary = seed * counts / np.maximum((seed * counts).sum(axis=1, keepdims=True), 1e-12)
    expected = unit(sources @ dictionary) @ unit(targets * seed.any(axis=0)).T
    arguments = *map(sparse, (sources, targets, seed)), counts, "cosine", empty(18, 18)
    assert np.allclose(scores(standard.rank_by_context(*arguments), 18), expected, atol=1e-5)


@pytest.mark.parametrize("association", ["mutual-information", "log-likelihood", "chi-square"])
def test_standard_recovers_the_words_that_the_seed_lacks(association):
    contexts = [standard.context_vectors(text(sentences(n)), WORDS, association) for n in (1, 2)]
    seed = sparse(np.diag(EVERY % 4 > 0))
    ranking = standard.rank_by_context(*contexts, seed, np.ones(WORDS), "cosine", empty(*SQUARE))
    assert share_recovered(ranking, EVERY % 4 == 0) > 0.9


def test_a_given_pair_outweighs_the_machine_in_the_seed():
    machine = Ranking(np.array([[0, 1, 2]] * 2), np.array([[0.6, 0.2, 0.2]] * 2))
    people = known((2, 3), given=[[0, 0, 0], [0, 0, 1]], rejected=[[0, 1, 0], [0, 0, 0]])
    assert np.allclose(
        seed_weights(machine, people).toarray(), [[0.75, 0, 0.25], [0.15, 0.05, 0.8]]
    )


def trained(sources, targets, seed, epochs, rule=iterative.PUBLISHED, **pairs):
    people = known(np.shape(seed), **pairs)
    training = iterative.train(*map(sparse, (sources, targets, seed)), people, rule)
    return list(islice(training, epochs + 1))[-1]


@pytest.mark.parametrize(
    ("only_grow", "expected"), [(False, [0.802, 0.203, 0.099]), (True, [0.802, 0.203, 0.1])]
)
def test_iterative_by_hand(only_grow, expected):
    # y = (.8, .2, .1) is nearest to d = (1, .5, 0), so W gains .01 × (.2, .3, -.1).
    targets = [[1, 0.5, 0], [0.5, 1, 0], [0, 0, 1]]
    weights = trained([[1]], targets, [[0.8, 0.2, 0.1]], 1, iterative.Rule(only_grow=only_grow))
    assert weights.toarray()[0] == pytest.approx(expected)


@pytest.mark.parametrize("only_grow", [False, True])
def test_iterative_against_the_papers_pseudocode(only_grow):
    random = np.random.default_rng(0)
    sources, targets = (np.maximum(random_cells(random, (n, n)), np.eye(n)) for n in (12, 14))
    given, rejected = np.zeros((2, 12, 14), bool)
    given[0, 3] = rejected[1, 2] = rejected[5, 5] = True
    seed = np.maximum(random_cells(random, (12, 14)), given) * ~rejected
    expected = seed.astype(float)
    for x in [*sources] * 8:
        y = x @ expected
        update = 0.01 * np.outer(x, targets[np.argmax(unit(targets) @ y)] - y) * ~(given | rejected)
        expected = np.maximum(expected + update, expected * only_grow)
    rule = iterative.Rule(only_grow=only_grow)
    weights = trained(sources, targets, seed, 8, rule, given=given, rejected=rejected)
    assert np.allclose(weights.toarray(), expected, atol=1e-4)
    assert not np.allclose(expected, seed, atol=0.02)


@pytest.mark.parametrize("rule", [iterative.PUBLISHED, iterative.DEFAULT])
def test_iterative_recovers_the_words_that_the_seed_lacks(rule):
    contexts = [standard.context_vectors(text(sentences(n)), WORDS, "chi-square") for n in (1, 2)]
    sources, targets = (synonyms.context_synonyms(side, WORDS).toarray() for side in contexts)
    lacking, seed = EVERY % 10 == 0, np.diag(EVERY % 10 > 0)
    before, after = (
        top_products(sparse(sources), trained(sources, targets, seed, epochs, rule))
        for epochs in (0, 60)
    )
    found = [(r.columns == EVERY[:, None])[lacking].any(axis=1).mean() for r in (before, after)]
    print(found, share_recovered(after, lacking))
    assert found[0] == 0
    assert found[1] > 0.5
    assert share_recovered(after, ~lacking) > 0.95
