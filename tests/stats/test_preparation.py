import numpy as np
import pandas as pd
import pytest

from oddsmith import InputError, compare
from oddsmith.stats.effects import marginal_effects
from oddsmith.stats.new_rows import predict_new_rows
from oddsmith.stats.sentences import term_sentences
from oddsmith.stats.spec import ModelSpec
from oddsmith.stats.write_up import term_report

pytestmark = pytest.mark.r

LOW = {"outcome": "low", "positive": 1}
PREPARED = LOW | {
    "predictors": ["age", "lwt", "race", "smoke"],
    "keep": [("age", "<", 40), ("ftv", "in", [0, 1, 2])],
    "levels": {"race": {1: "white", 2: "other", 3: "other"}, "low": {0: "normal", 1: "low"}},
    "squared": ["age"],
    "standardized": ["lwt"],
    "event": "a low birth weight",
}
IN_R = """
    d <- subset(d, age < 40 & ftv %in% 0:2)
    d$race <- factor(d$race, labels = c("white", "other", "other"))
    m <- glm(low ~ age + I(age^2) + scale(lwt) + race + smoke, binomial, d)
    at <- function(...) unname(predict(m, transform(d, ...), type = "response"))
    new <- data.frame(age = 30:31, lwt = 150, race = "other", smoke = 1)
    list(table = coef(summary(m)), names = names(coef(m)), b = coef(m), middle = median(d$age),
         new = predict(m, new, type = "response"),
         slope = mean(at(age = age + 1e-5) - at(age = age - 1e-5)) / 2e-5)
"""


def test_against_r(r_table, r_says):
    fits, r = compare(r_table("birthwt"), **PREPARED), r_says("birthwt", IN_R)
    fit = fits.logistic
    assert list(fit.coefficients.index) == r["names"]
    np.testing.assert_allclose(fit.coefficients, r["table"], rtol=1e-6)
    assert marginal_effects(fit)["age"] == pytest.approx(r["slope"][0], rel=1e-5)
    for race in (3, "other"):
        raw = pd.DataFrame({"age": [30, 31], "lwt": 150, "race": race, "smoke": 1, "low": [1, 0]})
        assert fit.predict(raw) == pytest.approx(r["new"])
        new = predict_new_rows(fits, raw)
        assert new.predicted["logistic"] == pytest.approx(r["new"])
        assert new.actual.tolist() == [1, 0]
    said = term_sentences(fit)
    step = np.exp(r["b"][1] + r["b"][2] * (2 * r["middle"][0] + 1))
    assert f"median of 22.5, the odds of a low birth weight are {step:.4f} times" in said["age"]
    assert f"highest where age is {-r['b'][1] / 2 / r['b'][2]:.3g}" in said["I(age^2)"]
    assert said["smoke"].startswith("When smoke is 1 rather than 0, the odds of a low birth weight")
    assert said["scale(lwt)"].startswith("For each extra standard deviation")
    assert "multiplied" not in term_report(fit, "age") + term_report(fit, "I(age^2)")


def test_a_scale_comes_from_the_training_rows(r_table, r_says):
    choices = LOW | {"predictors": ["lwt"], "standardized": ["lwt"], "test_share": 0.3, "seed": 4}
    fits = compare(r_table("birthwt"), **choices)
    r = r_says("birthwt", "set.seed(4); x <- d$lwt[sample(189)[1:132]]; c(mean(x), sd(x))")
    assert fits.sample.design.variable("lwt").scale == pytest.approx(r)
    assert "of the 132 training rows" in fits.notes[0]


def test_a_second_file_has_the_files_own_levels_even_if_names_were_swapped(r_table):
    table, choices = r_table("birthwt"), LOW | {"predictors": ["race"]}
    swapped = compare(table, **choices, levels={"race": {1: "2", 2: "1"}})
    plain = compare(table, **choices, categorical=["race"])
    expected = plain.logistic.predict(table)
    assert predict_new_rows(swapped, table).predicted["logistic"] == pytest.approx(expected)
    assert swapped.logistic.fitted == pytest.approx(expected)


def test_choices_build_the_same_specification_and_name_only_what_is_used():
    spec = ModelSpec.build(**PREPARED, weights="ptl", penalty="firth")
    assert ModelSpec.build(**spec.choices()) == spec
    plain = ModelSpec.build(**LOW, predictors=["age"], levels={"age": {}}, event=" ", keep=[])
    assert plain.choices() == {"outcome": "low", "positive": "1", "predictors": ["age"]}


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"keep": [("age", ">", 99)]}, "No row is kept: there is none where age is above 99"),
        ({"keep": [("race", "in", [7])]}, "race has no level “7”"),
        ({"keep": ["age > 9"]}, "Write a condition as"),
        ({"levels": {"race": {7: "x"}}}, "no level “7” to name"),
        ({"levels": {"race": ["a"]}}, "Name the levels of race"),
        ({"levels": {"race": {1: "x", 2: "x", 3: "x"}}}, "race is constant"),
        ({"levels": {"race": {1: "x"}}, "squared": ["race"]}, "only numbers can be squared"),
        ({"transforms": {"age": ("split", 20)}, "standardized": ["age"]}, "split in two"),
        ({"squared": ["lwt"]}, "not one of the predictors"),
    ],
)
def test_what_cannot_be_done(choices, message, r_table):
    with pytest.raises(InputError, match=message):
        compare(r_table("birthwt"), **LOW, predictors=["age", "race"], **choices)
