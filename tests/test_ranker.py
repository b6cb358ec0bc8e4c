"""The network that orders the candidates of `best`, and its calibration."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.special import expit

from bilex.methods.best.learning import platt_scaling
from bilex.methods.best.measures import Pool
from bilex.methods.best.ranker import Ranker, default_ranker
from bilex.methods.best.signals import SIGNALS, corrections

RANDOM = np.random.default_rng(0)
FEATURES = RANDOM.standard_normal((20_000, 3), np.float32) * 2 + 1
UNTRAINED = Ranker.untrained("abc", FEATURES)


def test_it_learns_planted_probabilities_that_no_line_gives():
    chances = expit((FEATURES[:, 0] - 1) * (FEATURES[:, 1] - 1))
    right = (np.random.default_rng(1).random(len(chances)) < chances).astype(np.float32)
    ranker = UNTRAINED.trained(FEATURES, right, np.ones_like(right), 30, 0.01, 0.1, False)
    assert np.abs(expit(ranker.log_odds(FEATURES)) - chances).mean() < 0.03


def test_slopes_agree_with_finite_differences():
    points = FEATURES[:50].astype(float)
    steps = [UNTRAINED.log_odds(points + 1e-6 * axis) for axis in np.eye(3)]
    expected = (np.array(steps) - UNTRAINED.log_odds(points)).T / 1e-6
    assert np.allclose(UNTRAINED.slopes(points), expected, atol=1e-3)


def test_a_missing_feature_is_zero_and_a_new_one_is_ignored():
    expected = UNTRAINED.log_odds(FEATURES * np.float32([1, 0, 1]))
    found = UNTRAINED.taking(["c", "new", "a"]).log_odds(FEATURES[:, ::-1])
    assert np.allclose(found, expected, atol=1e-4)


def test_weights_survive_as_plain_text():
    copy = Ranker.from_json(UNTRAINED.as_json())
    assert np.allclose(copy.log_odds(FEATURES), UNTRAINED.log_odds(FEATURES), atol=0.01)


def test_the_default_weights_know_every_signal():
    assert {name.partition(":")[0] for name in default_ranker().names} == set(SIGNALS)


def test_calibration_finds_a_planted_overconfidence():
    random, odds = np.random.default_rng(2), UNTRAINED.log_odds(FEATURES) * 4 + 16
    signs = np.where(random.random(len(odds)) < expit(0.5 * odds - 1), 1, -1)
    assert platt_scaling(odds, signs) == pytest.approx((0.5, -1), abs=0.08)
    rescaled = UNTRAINED.rescaled(0.5, -1).log_odds(FEATURES)
    assert np.allclose(rescaled, 0.5 * UNTRAINED.log_odds(FEATURES) - 1, atol=1e-4)


def corrections_for_the_second_headword(chances, accepted):
    """The first headword's two candidates were judged, and the second headword is its kin."""

    def cells(first_row, second_row=(0, 0)):
        return csr_array(np.float32([first_row, second_row]))

    none, same = cells((0, 0)), np.zeros(2, int)

    class End(SimpleNamespace):
        synonyms, classes, tails, openers, is_phrase = none, same, same, same, same

        def __len__(self):
            return 2

    clues = SimpleNamespace(
        source=End(kin=cells((0, 0), (1, 0))),
        target=End(kin=none),
        up=SimpleNamespace(siblings=none),
        down=SimpleNamespace(turned=SimpleNamespace(siblings=none)),
        known=SimpleNamespace(given=cells(accepted)),
        foreseen=cells(chances),
    )
    pool = Pool.of(np.array([1]), csr_array([[1, 1]]))
    return {name: measure.values(pool) for name, measure in corrections.measures(clues).items()}


def test_corrections_worked_by_hand():
    found = corrections_for_the_second_headword((0.5, 0.5), (0, 1))
    assert found["candidate"] == pytest.approx(5 * np.array([-0.5, 0.5]) / (0.25 + 6))
    assert found["for kin"] == pytest.approx(np.arcsinh([-2.5, 2.5]))
    assert not found["ending for the class"].any()
    assert not found["for synonyms"].any()


def test_verdicts_that_were_foreseen_correct_next_to_nothing():
    found = corrections_for_the_second_headword((0.01, 0.99), (0, 1))
    assert np.abs(list(found.values())).max() < 0.01


def test_a_value_beyond_all_that_were_seen_counts_as_the_greatest_usual_one():
    ranker = Ranker.from_json(UNTRAINED.bounded(FEATURES, [True, False, False]).as_json())
    greatest = 1 + 2 * 2.326  # the normal distribution's 99th percentile
    far, edge, usual = ranker.log_odds(np.float32([[99, 1, 1], [greatest, 1, 1], [1, 1, 1]]))
    assert far == pytest.approx(edge, abs=0.05)
    assert far != pytest.approx(usual, abs=0.05)
