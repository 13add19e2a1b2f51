"""Real files, as published, against what R computes from them."""

import json

import numpy as np
import pytest
from pytest import approx

from oddsmith import compare, read_table
from oddsmith.stats.doubts import Predictions, measures_doubt
from oddsmith.stats.scores import auc
from tests.conftest import SHARED

CASES_FILE = SHARED / "uploads" / "cases.json"
CASES = json.loads(CASES_FILE.read_text()) if CASES_FILE.exists() else [{"id": "absent"}]
SEPARATED = {"ames_none": "MasVnrType", "auto_quasi": "rep78"}


def by_term(figures):
    return {term.strip(): np.nan if value is None else value for term, value in figures.items()}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_matches_r(case, shared):
    table = read_table(shared / "uploads" / case["file"])
    fits = compare(
        table,
        outcome=case["outcome"],
        positive=case["positive"],
        predictors=[name.strip() for name in case["predictors"]],
        categorical=case["as_categorical"],
    )
    linear, logistic = fits.linear, fits.logistic
    assert (len(table), logistic.summary.nobs) == (case["rows_in_file"], case["n_used"])
    expected = by_term(case["lm_coefficients"])
    assert linear.coefficients["estimate"].to_dict() == approx(expected, nan_ok=True)
    assert linear.summary.r_squared == approx(case["lm_r_squared"])

    kind = {"none": "", "quasi": "Quasi-complete", "complete": "Complete"}[case["separation"]]
    assert fits.warning.split(" ")[0] == kind
    if case["separation"] == "complete":
        assert logistic.coefficients.isna().all(axis=None)
        return
    culprit = SEPARATED.get(case["id"])
    for column, key in (("estimate", "glm_coefficients"), ("std_error", "glm_std_errors")):
        expected = by_term(case[key])
        if culprit:
            assert f"where {culprit} is" in fits.warning
            expected |= {t: np.nan for t in expected if t.startswith((culprit, "(Intercept)"))}
        assert logistic.coefficients[column].to_dict() == approx(expected, nan_ok=True)
    scored = Predictions.of(logistic)
    assert not (scored.calls_doubt() or scored.ranking_doubt() or measures_doubt(logistic))
    for figure in ("deviance", "null_deviance", "aic", "bic", "iterations"):
        assert getattr(logistic.summary, figure) == approx(case[f"glm_{figure}"])
    assert vars(logistic.confusion(0.5)) == case["confusion_at_half"]
    assert auc(fits.sample.actual, logistic.predicted) == approx(case["auc"], abs=1e-4)
