"""Residuals in groups, against sums done by hand."""

import numpy as np
import pandas as pd
from pytest import approx

from oddsmith import compare
from oddsmith.stats.linearity import empirical_logits
from oddsmith.stats.residuals import binned_residuals


def fits_of(table, predictors=("x",)):
    return compare(pd.DataFrame(table), outcome="y", positive=1, predictors=predictors)


def test_a_bend_shows_in_the_groups():
    # Shares of 0.1, 0.7 and 0.2 in hundreds: the line is 1/3 + 0.05 (x − 1).
    y = np.concatenate([np.arange(100) < positives for positives in (10, 70, 20)]).astype(int)
    fits = fits_of({"x": np.repeat([0, 1, 2], 100), "y": y})
    line, bins = 1 / 3 + np.array([-0.05, 0, 0.05]), binned_residuals(fits.linear)
    assert bins.residual == approx([0.1, 0.7, 0.2] - line)
    assert bins.bound == approx(2 * np.sqrt(line * (1 - line) / 100))
    assert bins.outside.all()
    logits = empirical_logits(fits.logistic, "x")
    assert logits.observed == approx(np.log([10.5 / 90.5, 70.5 / 30.5, 20.5 / 80.5]))
    assert np.diff(logits.expected, 2) == approx(0, abs=1e-9)


def test_a_true_model_seldom_leaves_its_bounds():
    rng, outside = np.random.default_rng(1), []
    for _ in range(40):
        x = rng.normal(size=2000)
        y = (rng.random(2000) < 1 / (1 + np.exp(1 - x))).astype(int)
        outside += list(binned_residuals(fits_of({"x": x, "y": y}).logistic).outside)
    assert 0.015 < np.mean(outside) < 0.07
