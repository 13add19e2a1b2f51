import json

import numpy as np
import pandas as pd
import pytest

from oddsmith import InputError, compare, read_table
from oddsmith.stats.confusion_statistics import confusion_statistics
from oddsmith.stats.grouped_fit import grouped_fit
from oddsmith.stats.profile import profile_odds_ratios
from oddsmith.stats.robust import robust_coefficients
from oddsmith.stats.scores import auc

DOSES = pd.DataFrame({"dose": [1, 2, 3, 4], "dead": [4, 9, 17, 26], "n": [40, 40, 40, 40]})
TRIALS = {"outcome": "dead", "predictors": ["dose"], "trials": "n"}
GROUPED = {
    "admissions": (
        {"outcome": "Admit", "positive": "Admitted", "predictors": ["Gender"], "weights": "Freq"},
        "Admit == 'Admitted' ~ Gender, weights = Freq",
    ),
    "titanic": (
        {
            "outcome": "Survived",
            "positive": "Yes",
            "predictors": ["Class", "Age"],
            "weights": "Freq",
        },
        "Survived == 'Yes' ~ Class + Age, weights = Freq",
    ),
    "menarche": (
        {"outcome": "Menarche", "predictors": ["Age"], "trials": "Total"},
        "cbind(Menarche, Total - Menarche) ~ Age",
    ),
    "esoph": (
        {"outcome": "ncases", "predictors": ["alcgp"], "failures": "ncontrols"},
        "cbind(ncases, ncontrols) ~ alcgp",
    ),
}


@pytest.mark.r
@pytest.mark.parametrize("name", GROUPED)
def test_against_glm_on_the_table_itself(name, r_table, r_says):
    choices, formula = GROUPED[name]
    fits = compare(r_table(name), **choices)
    r = r_says(
        name,
        f"m <- glm({formula}, data = d, family = binomial); list(table = coef(summary(m))[, 1:2], "
        "figures = c(deviance(m), m$null.deviance, m$df.residual, AIC(m)))",
    )
    ours = fits.logistic.coefficients[["estimate", "std_error"]]
    np.testing.assert_allclose(ours, r["table"], rtol=2e-4)
    assert list(vars(grouped_fit(fits.logistic)).values()) == pytest.approx(r["figures"])
    assert f"{r['figures'][2]} " in fits.notes[-1]


@pytest.mark.parametrize("file", ["count_column.csv", "successes_trials.csv"])
def test_the_awkward_files(file, shared):
    cases = json.loads((shared / "awkward" / "cases.json").read_text())
    (case,) = (case for case in cases if case["file"] == file)
    found = compare(read_table(shared / "awkward" / file), **case["compare"]).logistic.coefficients
    assert dict(found["estimate"]) == pytest.approx(case["glm_coefficients"], rel=1e-7)
    assert dict(found["std_error"]) == pytest.approx(case["glm_std_errors"], rel=1e-4)


def test_billions_of_rows_with_a_rare_level():
    cells = {"a": (3 * 10**9, 9 * 10**9), "b": (8 * 10**9, 4 * 10**9), "rare": (1, 40)}
    table = pd.DataFrame([(g, *pair) for g, pair in cells.items()], columns=["g", "yes", "no"])
    fits = compare(table, outcome="yes", failures="no", predictors=["g"])
    fit, sample = fits.logistic, fits.sample
    # A saturated model's estimates are the observed log-odds, with variances of 1 / count.
    expected = np.log([1 / 3, 2 * 3, 3 / 40])
    np.testing.assert_allclose(fit.coefficients["estimate"], expected, rtol=1e-3)
    assert fit.coefficients["std_error"].iloc[2] == pytest.approx((1 + 1 / 40) ** 0.5, rel=0.05)
    assert vars(fit.confusion()) == {"tn": 9e9 + 40, "fp": 4e9, "fn": 3e9 + 1, "tp": 8e9}
    assert auc(sample.actual, fit.predicted, sample.counts) == pytest.approx((8 / 11 + 9 / 13) / 2)
    assert fits.linear.summary.df_residual == 24 * 10**9 + 41 - 3
    assert confusion_statistics(fit.confusion()).accuracy_p_value == 0
    robust = robust_coefficients(fits.linear).coefficients["std_error"].iloc[0]
    assert robust == pytest.approx((0.25 * 0.75 / 12e9) ** 0.5)
    assert profile_odds_ratios(fit).iloc[1].tolist() == pytest.approx([6] * 3, rel=1e-4)
    with pytest.raises(InputError, match="limit for that is 500,000"):
        compare(table, outcome="yes", failures="no", predictors=["g"], test_share=0.2)


def test_separation_is_found_among_billions():
    table = pd.DataFrame({"g": list("abc"), "yes": [5e9, 6e9, 0], "no": [5e9, 5e9, 2]})
    fits = compare(table, outcome="yes", failures="no", predictors=["g"])
    assert "the trial is a failure in every row where g is c" in fits.warning
    assert fits.logistic.coefficients["estimate"].isna().tolist() == [False, False, True]


def test_lines_that_count_nothing_change_nothing():
    more = pd.DataFrame({"dose": [90, 5, 6], "dead": [0, np.nan, 3], "n": [0, 10, np.nan]})
    fits, plain = compare(pd.concat([DOSES, more]), **TRIALS), compare(DOSES, **TRIALS)
    pd.testing.assert_frame_equal(fits.logistic.coefficients, plain.logistic.coefficients)
    assert "stand for 160 rows" in fits.notes[0] and "missing count: 2 lines" in fits.notes[0]


def test_a_proportion_of_the_trials_is_the_same_outcome():
    shares = compare(DOSES.assign(dead=DOSES["dead"] / 40), **TRIALS).logistic.coefficients
    pd.testing.assert_frame_equal(shares, compare(DOSES, **TRIALS).logistic.coefficients)


@pytest.mark.parametrize(
    ("columns", "choices", "message"),
    [
        ({"n": [40, -1, 40, 40]}, {}, r"n is negative in 1 row \(−1 in row 2\)"),
        ({"n": [40, 40, 40.5, 40]}, {}, "n is not a whole number"),
        ({"n": [40, 40, 40, 20]}, {}, r"dead is above n in 1 row \(26 in row 4\)"),
        ({"n": 0, "dead": 0}, {}, "Every count in n is 0 or missing"),
        ({"n": list("abcd")}, {}, "n must hold counts"),
        ({"n": 1e11}, {}, "the limit is 100,000,000,000"),
        ({"dead": 0}, {}, "failure in every row used"),
        ({"dead": [0.11, 0.2, 0.4, 0.6]}, {}, "holds proportions, but times n"),
        (
            {"dead": [0.1, 0.2, 0.4, 0.6]},
            {"trials": None, "weights": "n", "positive": 1},
            "as the trials",
        ),
        ({}, {"trials": "total"}, "no column called total"),
        ({}, {"trials": "dose"}, "cannot also be a predictor"),
        ({}, {"trials": [40] * 4}, "name of a column"),
        ({}, {"weights": "n"}, "only one of weights and trials"),
        ({}, {"positive": 4}, "has no positive level"),
        ({}, {"trials": None}, "give outcome='dead', trials='n'"),
    ],
)
def test_what_cannot_be_counts(columns, choices, message):
    with pytest.raises(InputError, match=message):
        compare(DOSES.assign(**columns), **TRIALS | choices)
