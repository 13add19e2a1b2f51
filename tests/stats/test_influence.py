"""Influence, and the robust errors that rest on it, against R and against sums done by hand."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from oddsmith import InputError, compare
from oddsmith.stats.influence import influence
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


def test_a_row_alone_at_its_level_has_no_distance_and_needs_hc1():
    fits = fits_of({"x": list("aaaabbbbc"), "y": [0, 1, 1, 0, 1, 0, 0, 0, 1]})
    pull = influence(fits, "linear")
    assert pull.leverage == approx([0.25] * 8 + [1])
    assert np.isnan(pull.cooks_distance).tolist() == [False] * 8 + [True]
    assert pull.top(9).tolist() == [4, 0, 1, 2, 3, 5, 6, 7]
    assert robust_coefficients(fits.linear).kind == "HC1"
    with pytest.raises(InputError, match="finite estimates"):
        influence(fits, "logistic")
