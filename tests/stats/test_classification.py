import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddsmith.stats.classification import Confusion, cheapest_threshold, confusion, sweep
from oddsmith.stats.scores import auc, brier, log_loss, precision_recall_points, roc_points

ACTUAL = np.array([False, False, True, False, True, True])
PREDICTED = np.array([0.1, 0.4, 0.4, 0.6, 0.7, 0.9])

# Hundredths, some impossible, so that ties with each other and with a threshold are common.
rows = st.lists(st.tuples(st.booleans(), st.integers(-20, 120)), min_size=1, max_size=25)


def columns(pairs):
    actual, hundredths = map(np.array, zip(*pairs, strict=True))
    return actual, hundredths * 0.01


def test_counts_are_python_integers():
    matrix = confusion(ACTUAL, PREDICTED, 0.4)
    assert matrix == Confusion(tn=1, fp=2, fn=0, tp=3)
    assert {type(count) for count in (matrix.tn, matrix.fp, matrix.fn, matrix.total)} == {int}


def test_rates():
    matrix = Confusion(tn=50, fp=10, fn=15, tp=25)
    assert (matrix.accuracy, matrix.baseline, matrix.prevalence) == (0.75, 0.6, 0.4)
    assert (matrix.sensitivity, matrix.specificity) == (25 / 40, 50 / 60)
    assert (matrix.precision, matrix.negative_predictive_value) == (25 / 35, 50 / 65)
    assert (matrix.flagged, matrix.cost(2, 10)) == (0.35, 170)
    assert type(matrix.accuracy) is type(matrix.baseline) is type(matrix.cost(1, 1)) is float


@pytest.mark.filterwarnings("error")
def test_undefined_rates_are_nan():
    assert math.isnan(Confusion(tn=5, fp=0, fn=2, tp=0).precision)
    assert math.isnan(Confusion(tn=5, fp=2, fn=0, tp=0).sensitivity)
    assert math.isnan(Confusion(0, 0, 0, 0).baseline)
    assert math.isnan(auc(np.array([True, True]), np.array([0.2, 0.4])))
    assert len(roc_points(np.array([True, True]), np.array([0.2, 0.4]))[0]) == 0


@pytest.mark.parametrize("step", [70, 290, 500, 570, 1000])
def test_rounding_error_does_not_change_a_call(step):
    threshold = step / 1000
    actual, predicted = np.array([True, True]), threshold - np.array([2e-16, 1e-9])
    expected = Confusion(tn=0, fp=0, fn=1, tp=1)
    assert confusion(actual, predicted, threshold) == sweep(actual, predicted).at(step) == expected


@given(rows, st.integers(0, 100), st.integers(0, 1))
def test_sweep_and_confusion_match_exact_arithmetic(pairs, hundredth, extra):
    step = min(10 * hundredth + extra, 1000)
    calls = [(actual, 10 * value >= step) for actual, value in pairs]
    expected = Confusion(*(calls.count((a, b)) for a in (False, True) for b in (False, True)))
    assert confusion(*columns(pairs), step / 1000) == expected
    swept = sweep(*columns(pairs))
    assert swept.at(step) == expected
    np.testing.assert_equal(swept.precision[step], expected.precision)


@given(rows)
def test_auc_is_the_share_of_pairs_won(pairs):
    wins = [
        Fraction((high > low) + (high >= low), 2)
        for yes, high in pairs
        for other, low in pairs
        if yes and not other
    ]
    expected = float(sum(wins) / len(wins)) if wins else math.nan
    assert auc(*columns(pairs)) == pytest.approx(expected, nan_ok=True)


def test_cheapest_threshold_is_the_lowest_of_the_cheapest():
    assert cheapest_threshold(ACTUAL, PREDICTED, fp_cost=1, fn_cost=10) == 0.101
    assert cheapest_threshold(ACTUAL, PREDICTED, fp_cost=10, fn_cost=1) == 0.601


def test_brier_and_log_loss():
    actual, predicted = np.array([True, False]), np.array([0.8, 0.4])
    assert brier(actual, predicted) == pytest.approx((0.04 + 0.16) / 2)
    assert log_loss(actual, predicted) == pytest.approx(-math.log(0.8 * 0.6) / 2)
    assert math.isnan(log_loss(actual, np.array([1.01, 0.4])))
    assert log_loss(actual, np.array([1 + 2e-16, -1e-17])) == 0
    assert log_loss(actual, np.array([0.0, 0.4])) == math.inf


def test_curves_of_a_small_example():
    x, y = roc_points(ACTUAL, PREDICTED)
    np.testing.assert_allclose(3 * x, [0, 0, 0, 1, 2, 3])
    np.testing.assert_allclose(3 * y, [0, 1, 2, 2, 3, 3])
    recall, precision = precision_recall_points(ACTUAL, PREDICTED)
    np.testing.assert_allclose(3 * recall, [1, 2, 2, 3, 3])
    np.testing.assert_allclose(precision, [1, 1, 2 / 3, 3 / 5, 1 / 2])


def test_a_thinned_curve_keeps_its_ends_and_its_area():
    random = np.random.default_rng(1)
    predicted = np.maximum(random.random(20_000), 0.3)
    actual = random.random(20_000) < predicted
    x, y = roc_points(actual, predicted, limit=100)
    assert len(x) <= 100
    assert (x[0], y[0], x[-1], y[-1]) == (0, 0, 1, 1)
    assert np.trapezoid(y, x) == pytest.approx(auc(actual, predicted), abs=0.001)
