"""Residuals, influence and robust errors, against R and against sums done by hand."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from oddsmith import InputError, compare
from oddsmith.stats.influence import influence
from oddsmith.stats.linearity import empirical_logits, linearity_axis
from oddsmith.stats.residuals import binned_residuals
from oddsmith.stats.robust import robust_coefficients

EMAIL = Path(__file__).parents[2] / "data" / "email.csv"


def fits_of(table, predictors=("x",)):
    return compare(pd.DataFrame(table), outcome="y", positive=1, predictors=predictors)


@pytest.mark.r
def test_every_row_and_term_agrees_with_r(tmp_path, run_r):
    code = f"""
        email <- read.csv("{EMAIL.as_posix()}")
        line <- lm(spam ~ exclaim_mess + number + winner * format, email)
        curve <- glm(formula(line), binomial, email)
        pull <- function(m) list(unname(hatvalues(m)), unname(cooks.distance(m)))
        robust <- unname(sqrt(diag(sandwich::vcovHC(line))))
        p <- unname(2 * pt(-abs(coef(line) / robust), df.residual(line)))
        cat(jsonlite::toJSON(
          list(linear = pull(line), logistic = pull(curve), robust = robust, p = p), digits = NA
        ))
    """
    in_r = json.loads(run_r(code, tmp_path))
    fits = compare(
        pd.read_csv(EMAIL),
        outcome="spam",
        positive=1,
        predictors=["exclaim_mess", "number"],
        interactions=[("winner", "format")],
    )
    for kind in ("linear", "logistic"):
        pull = influence(fits, kind)
        assert pull.leverage == approx(in_r[kind][0], rel=1e-7)
        assert pull.cooks_distance == approx(in_r[kind][1], rel=1e-7)
    robust = robust_coefficients(fits.linear)
    assert robust.kind == "HC3"
    assert robust.coefficients["std_error"].tolist() == approx(in_r["robust"], rel=1e-8)
    assert robust.coefficients["p_value"].tolist() == approx(in_r["p"], rel=1e-6)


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


def test_a_row_alone_at_its_level_has_no_distance_and_needs_hc1():
    fits = fits_of({"x": list("aaaabbbbc"), "y": [0, 1, 1, 0, 1, 0, 0, 0, 1]})
    pull = influence(fits, "linear")
    assert pull.leverage == approx([0.25] * 8 + [1])
    assert np.isnan(pull.cooks_distance).tolist() == [False] * 8 + [True]
    assert pull.top(9).tolist() == [4, 0, 1, 2, 3, 5, 6, 7]
    assert robust_coefficients(fits.linear).kind == "HC1"
    with pytest.raises(InputError, match="finite estimates"):
        influence(fits, "logistic")


def test_two_values_have_no_line_to_check():
    fits = fits_of({"x": [0, 0, 0, 5, 5, 5], "y": [0, 1, 0, 1, 1, 0]})
    for along in (None, "x"):
        with pytest.raises(InputError, match="no straight line"):
            linearity_axis(fits.sample, along)
