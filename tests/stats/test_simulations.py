"""Each simulation against the value derived on paper, to within four of its standard errors."""

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import fsolve
from scipy.special import expit, logit

from oddsmith.basics.errors import InputError
from oddsmith.stats.simulations import World, intervened_means, omitted_slopes, sampled_slopes

# Nodes and weights for averaging over a standard normal.
Z, WEIGHTS = np.polynomial.hermite_e.hermegauss(80)
WEIGHTS /= WEIGHTS.sum()


def assert_centred(slopes, value):
    assert slopes.mean() == approx(value, abs=4 * slopes.std() / len(slopes) ** 0.5)


@pytest.mark.parametrize("n", [20, 80, 320])
def test_a_lines_slope_is_unbiased_and_tightens_with_the_root_of_n(n):
    slopes = sampled_slopes(n, 1000, 1)
    assert_centred(slopes, -2)
    # The noise has variance 1, and a uniform x has variance 1/12.
    assert slopes.std() == approx((12 / (n - 1)) ** 0.5, rel=0.1)


def test_a_logistic_slope_has_the_spread_that_the_information_gives():
    x = (np.arange(1000) + 0.5) / 1000
    information = np.mean(expit(1 - 2 * x) * expit(2 * x - 1) * (x - 0.5) ** 2)
    slopes = sampled_slopes(1000, 400, 1, binary=True)
    assert_centred(slopes, -2)
    assert slopes.std() == approx((1000 * information) ** -0.5, rel=0.12)


def test_a_logistic_slope_is_too_steep_in_small_samples():
    slopes = sampled_slopes(60, 2000, 1, binary=True)
    assert slopes.mean() < -2 - 3 * slopes.std() / 2000**0.5


@pytest.mark.parametrize("pull", [0, 1, 3])
def test_omitted_variable_bias_is_the_other_beta_times_its_slope_on_this_one(pull):
    covariance = -7 * pull
    both, alone = omitted_slopes(World(pull), "x1", 1000, 100, 1)
    assert_centred(both, -1)
    assert_centred(alone, -1 - 2 * covariance / (pull**2 + 1))
    both, alone = omitted_slopes(World(pull), "x2", 1000, 100, 1)
    assert_centred(both, -2)
    assert_centred(alone, -2 - covariance / (7**2 + 1))


def limiting_slope(pull):
    """Solves the logistic score equations for y ~ x1 in an endless sample."""
    variance = pull**2 + 1
    x1 = Z * variance**0.5
    x2 = (-pull / variance * x1)[:, None] + (2 - pull**2 / variance) ** 0.5 * Z
    p = expit(1 - x1[:, None] - 2 * x2) @ WEIGHTS
    design = np.array([np.ones_like(x1), x1])
    return fsolve(lambda b: design * (p - expit(b @ design)) @ WEIGHTS, [0.3, -0.3])[1]


@pytest.mark.parametrize("pull", [0, 1.5, 3])
def test_a_logistic_slope_moves_with_or_without_confounding(pull):
    both, alone = omitted_slopes(World(pull, binary=True), "x1", 4000, 40, 1)
    assert_centred(both, -1)
    assert_centred(alone, limiting_slope(pull))
    assert -0.6 < limiting_slope(0) < -0.4


@pytest.mark.parametrize(("target", "changes"), [("x1", [1, 0, -1]), ("u", [3, -7, 11])])
def test_an_intervention_follows_the_arrows(target, changes):
    before, after = (intervened_means(World(), target, at, 1000, 1) for at in (0, 1))
    assert [after[name] - before[name] for name in ("x1", "x2", "y")] == approx(changes)


@pytest.mark.parametrize(("target", "per_unit", "variance"), [("x1", -1, 8), ("u", 1, 5)])
def test_a_binary_intervention_moves_the_groups_log_odds_by_less(target, per_unit, variance):
    world = World(1, binary=True)
    means = [intervened_means(world, target, at, 100_000, 1)["y"] for at in (0, 1)]
    paper = [expit(1 + per_unit * at + variance**0.5 * Z) @ WEIGHTS for at in (0, 1)]
    assert means == approx(paper, abs=0.005)
    assert 0 < np.diff(logit(means))[0] / per_unit < 0.7


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((10**9, 100, 1), "500,000"),
        ((2, 100, 1), "at least 5"),
        ((20.5, 100, 1), "whole numbers"),
        ((5, 100, 1, True), "perfectly"),
    ],
)
def test_what_cannot_be_simulated_is_explained(arguments, cause):
    with pytest.raises(InputError, match=cause):
        sampled_slopes(*arguments)
