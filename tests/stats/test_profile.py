import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from oddsmith import compare
from oddsmith.basics.errors import InputError
from oddsmith.stats import profile
from oddsmith.stats.profile import profile_odds_ratios

LOANS = pd.read_csv(Path(__file__).parents[1] / "reference" / "loans_simulated.csv")
# One positive row in a level makes the interval very lopsided.
RARE = pd.DataFrame({"default": ["Yes", *["No"] * 30, *["Yes", "No"] * 9]}).assign(
    region=["b"] * 31 + ["a"] * 18, age=np.arange(49) % 7
)


def logistic(table, predictors, **choices):
    fits = compare(table, outcome="default", positive="Yes", predictors=predictors, **choices)
    return fits.logistic


@pytest.mark.r
@pytest.mark.parametrize(
    ("table", "formula", "predictors", "interactions"),
    [
        (LOANS, "age + region + age:region", ["age", "region"], [("age", "region")]),
        (LOANS, "income + age + months + owner", ["income", "age", "months", "owner"], []),
        (RARE, "region + age", ["region", "age"], []),
    ],
)
def test_the_limits_are_rs(table, formula, predictors, interactions, tmp_path, run_r):
    table.to_csv(tmp_path / "t.csv", index=False)
    code = f"""
        m <- glm(default == "Yes" ~ {formula}, binomial, read.csv("t.csv", na.strings = ""))
        cat(jsonlite::toJSON(confint(m), digits = NA, na = "null"))
    """
    expected = np.array(json.loads(run_r(code, tmp_path)), dtype=float)
    fit = logistic(table, predictors, interactions=interactions)
    ours = np.log(profile_odds_ratios(fit)[["lower", "upper"]].to_numpy())
    errors = fit.coefficients[["std_error"]].to_numpy()
    np.testing.assert_allclose(ours / errors, expected / errors, atol=5e-5, rtol=0)


def test_a_separated_fit_is_refused():
    with pytest.raises(InputError, match="no estimate"):
        profile_odds_ratios(logistic(RARE.iloc[1:], ["region"]))


def test_a_large_model_is_refused_before_any_refit(monkeypatch):
    monkeypatch.setattr(profile, "MAX_PROFILE_CELLS", 97)
    monkeypatch.setattr(profile, "_refit", None)
    with pytest.raises(InputError, match="49 rows and 2 terms"):
        profile_odds_ratios(logistic(RARE, ["age"]))
