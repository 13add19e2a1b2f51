import numpy as np
import pandas as pd
import pytest

from oddsmith import InputError, compare

BRGLM = (
    "family = binomial, method = brglm2::brglmFit, type = 'AS_mean', epsilon = 1e-10, maxit = 999"
)
CASES = {
    "endometrial": (
        {"outcome": "HG", "positive": 1, "predictors": ["NV", "PI", "EH"]},
        "HG ~ NV + PI + EH",
    ),
    "birthwt": ({"outcome": "low", "positive": 1, "predictors": ["bwt", "age"]}, "low ~ bwt + age"),
    "mtcars": ({"outcome": "am", "positive": 1, "predictors": ["mpg"]}, "am ~ mpg"),
    "titanic": (
        {
            "outcome": "Survived",
            "positive": "Yes",
            "predictors": ["Class", "Sex"],
            "weights": "Freq",
        },
        "Survived == 'Yes' ~ Class + Sex, weights = Freq",
    ),
}


@pytest.mark.r
@pytest.mark.parametrize("name", CASES)
def test_against_brglm2(name, r_table, r_says):
    choices, formula = CASES[name]
    fits = compare(r_table(name), **choices, penalty="firth")
    r = r_says(
        name,
        f"m <- glm({formula}, data = d, {BRGLM}); "
        "list(table = coef(summary(m)), figures = c(deviance(m), m$null.deviance, AIC(m)))",
    )
    np.testing.assert_allclose(fits.logistic.coefficients, r["table"], rtol=1e-5, atol=1e-12)
    summary = fits.logistic.summary
    assert [summary.deviance, summary.null_deviance, summary.aic] == pytest.approx(r["figures"])
    assert not fits.warning and any("Firth" in note for note in fits.notes)
    assert any("separation:" in note for note in fits.notes) == (name in ("endometrial", "birthwt"))


@pytest.mark.parametrize("size", [3, 1000, 10**9])
def test_a_saturated_model_adds_a_half_to_each_cell(size):
    table = pd.DataFrame({"g": ["a", "b"], "yes": [0, size], "no": [size, 2]})
    fit = compare(table, outcome="yes", failures="no", predictors=["g"], penalty="firth").logistic
    first, second = np.log([0.5 / (size + 0.5), (size + 0.5) / 2.5])
    assert fit.coefficients["estimate"].tolist() == pytest.approx([first, second - first], rel=1e-5)


@pytest.mark.parametrize("seed", range(25))
def test_separated_rows_always_get_finite_estimates(seed):
    rng = np.random.default_rng(seed)
    x = rng.standard_t(3, (rng.choice([8, 30, 2000]), rng.integers(1, 5))) * 10.0 ** rng.integers(
        -3, 6
    )
    table = pd.DataFrame(x).add_prefix("x").assign(y=x[:, 0] > np.median(x[:, 0]))
    fits = compare(
        table, outcome="y", positive=True, predictors=table.columns[:-1], penalty="firth"
    )
    assert np.isfinite(fits.logistic.coefficients).all(axis=None)
    assert fits.logistic.coefficients["estimate"]["x0"] > 0


def test_no_other_penalty():
    with pytest.raises(InputError, match="The only one is 'firth'"):
        compare(pd.DataFrame(), outcome="y", positive=1, predictors=["x"], penalty="ridge")
