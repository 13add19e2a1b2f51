import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some
from pytest import approx

from oddsmith import InputError, compare, read_table
from oddsmith.stats import fisher_scoring
from oddsmith.stats.effects import marginal_effects, odds_ratios
from oddsmith.stats.r_random import r_sample
from oddsmith.stats.sentences import term_sentences
from oddsmith.stats.spec import ModelSpec

REFERENCE = Path(__file__).parents[1] / "reference"
R = json.loads((REFERENCE / "models.json").read_text())
LOANS = read_table(REFERENCE / "loans_simulated.csv")
MODELS = {
    "plain": {"predictors": ["income", "age", "region", "owner"]},
    "categorical": {"predictors": ["grade", "arrears"], "categorical": ["grade"]},
    "reference": {"predictors": ["region"], "references": {"region": "south"}},
    "interactions": {
        "predictors": ["age", "region", "grade"],
        "categorical": ["grade"],
        "interactions": [("region", "age"), ("region", "grade")],
    },
    "transforms": {
        "predictors": ["income", "arrears", "age"],
        "transforms": {"income": "log", "arrears": "log1p", "age": ("cap", 50)},
    },
    "split_at": {
        "predictors": ["age"],
        "interactions": [("age", "income")],
        "transforms": {"age": ("split", 40)},
    },
    "redundant": {"predictors": ["age", "income", "months"]},
    "held_out": {"predictors": ["age", "region"], "test_share": 0.3, "seed": 7},
}


def fit(table=LOANS, **choices):
    return compare(table, **{"outcome": "default", "positive": "Yes", **choices})


def estimates(fits):
    return fits.logistic.coefficients["estimate"]


@pytest.mark.parametrize("kind", ["linear", "logistic"])
@pytest.mark.parametrize("name", MODELS)
def test_agrees_with_r(name, kind):
    model, r = getattr(fit(**MODELS[name]), kind), R["models"][name][kind]
    assert list(model.coefficients.index) == r["terms"]
    assert list(model.coefficients.dropna().index) == r["estimated"]
    assert model.coefficients.dropna().to_numpy() == approx(np.array(r["coefficients"]), rel=1e-7)
    for figure in ("nobs", "deviance", "aic", "bic", "iterations"):
        assert getattr(model.summary, figure) == approx(r[figure])
    counts = model.confusion(0.5)
    assert [counts.tn, counts.fp, counts.fn, counts.tp] == r["confusion"]
    rows = LOANS.iloc[model.sample.scored_rows[:5]]
    assert model.predict(rows) == approx(r["predictions"])


@pytest.mark.parametrize("name", MODELS)
def test_a_specification_survives_being_written_out(name):
    spec = fit(**MODELS[name]).sample.spec
    assert ModelSpec.build(**json.loads(json.dumps(spec.choices()))) == spec


@pytest.mark.parametrize("r", R["samples"], ids=lambda r: str(r["n"]))
def test_shuffles_as_r_does(r):
    drawn = (r_sample(r["n"], r["seed"]) + 1).tolist()
    assert (drawn[:8], drawn[-8:]) == (r["head"], r["tail"])


def test_effects_and_odds_ratios_agree_with_r():
    model = fit(predictors=["age", "owner", "region"], interactions=[("age", "owner")]).logistic
    assert marginal_effects(model).to_dict() == approx(R["effects"], rel=1e-6)
    assert odds_ratios(model).to_numpy() == approx(np.array(R["odds_ratios"]))


def test_without_interactions_a_linear_effect_is_the_slope():
    model = fit(**MODELS["plain"]).linear
    slopes = [row[0] for row in R["models"]["plain"]["linear"]["coefficients"][1:]]
    assert marginal_effects(model).tolist() == approx(slopes)


@pytest.mark.parametrize("kind", ["linear", "logistic"])
def test_bands_agree_with_r(kind):
    band = getattr(fit(predictors=["age"]), kind).band({"age": [20, 45, 90]})
    assert np.array(band) == approx(np.array(R["bands"][kind]))


AGE_ONLY = estimates(fit(predictors=["age", "arrears"])).to_numpy()


@pytest.mark.parametrize(
    ("yes", "no", "positive"),
    [(True, False, "True"), (2, 1, "2"), (1.0, 0.0, "1"), (1, 0, 1), ("a", "b", "a")],
)
def test_the_named_level_is_positive_however_the_outcome_is_coded(yes, no, positive):
    table = LOANS.assign(default=np.where(LOANS["default"] == "Yes", yes, no))
    fits = fit(table, positive=positive, predictors=["age", "arrears"])
    assert estimates(fits).to_numpy() == approx(AGE_ONLY)


def test_naming_the_other_level_flips_every_sign():
    assert estimates(fit(positive="No", predictors=["age", "arrears"])).tolist() == approx(
        -AGE_ONLY
    )


def test_a_predictor_near_a_trillion_leaves_the_other_slopes_alone():
    table = LOANS.assign(age=1.7e12 + 1000 * LOANS["age"])
    slopes = estimates(fit(table, predictors=["age", "arrears"])).tolist()[1:]
    assert slopes == approx([AGE_ONLY[1] / 1000, AGE_ONLY[2]], rel=1e-7)


@pytest.mark.parametrize("header", ["age-arrears", "class", "C", "1st", "it's", "__import__('os')"])
def test_headers_are_never_run(header):
    fits = fit(LOANS.rename(columns={"age": header}), predictors=[header, "arrears"])
    assert estimates(fits)[header] == approx(AGE_ONLY[1])


def test_small_integers_do_not_overflow_in_a_product():
    table = LOANS.dropna().assign(half=lambda t: t["income"] // 10)
    choices = {"predictors": [], "interactions": [("half", "months")]}
    narrow = table.astype({"half": "int16", "months": "int16"})
    assert estimates(fit(narrow, **choices)).tolist() == approx(
        estimates(fit(table, **choices)).tolist()
    )


def test_plain_text_levels_are_ordered_without_regard_to_case():
    fits = fit(LOANS.astype({"region": object, "owner": object}), **MODELS["plain"])
    assert list(estimates(fits).index) == R["models"]["plain"]["logistic"]["terms"]


def test_a_level_emptied_by_missing_rows_is_dropped():
    table = LOANS.assign(age=LOANS["age"].where(LOANS["region"] != "east"))
    names = list(estimates(fit(table, predictors=["age", "region"])).index)
    assert names == ["(Intercept)", "age", "regionsouth"]


def test_says_how_many_rows_were_left_out_and_why():
    (note,) = fit(**MODELS["plain"]).notes
    lost = 300 - R["models"]["plain"]["linear"]["nobs"]
    assert f"{lost} of 300 rows" in note and "age (12) and region (5)" in note


def test_says_what_a_redundant_term_copies():
    assert "months is redundant" in (note := fit(**MODELS["redundant"]).notes[-1])
    assert "from age," in note


def test_a_level_seen_only_in_test_rows_is_counted():
    owner = LOANS["owner"].astype(object)
    owner.iloc[r_sample(300, 7)[-2:]] = "rented"
    fits = fit(LOANS.assign(owner=owner), predictors=["owner"], test_share=0.3, seed=7)
    assert fits.logistic.confusion().total == 88
    assert "2 test rows could not be scored" in fits.notes[0]
    assert np.isnan(fits.logistic.predict({"owner": "rented"})).all()


def test_one_level_against_the_rest():
    fits = fit(outcome="region", positive="south", predictors=["income"])
    assert fits.sample.y.sum() == (LOANS["region"] == "south").sum()
    assert (fits.sample.negative, len(fits.sample.y)) == ("not south", 295)
    assert "against all the rest" in fits.notes[-1]


def test_a_number_cut_at_a_value():
    fits = compare(LOANS, outcome="age", outcome_cut=40, predictors=["income"])
    assert fits.sample.y.sum() == (LOANS["age"] >= 40).sum()
    assert fits.sample.event == "age is 40 or more"


@pytest.mark.parametrize(
    ("table", "choices", "cause"),
    [
        (LOANS[LOANS["default"] == "No"], {}, "one class only"),
        (LOANS.dropna().head(5), {"predictors": ["age", "income", "arrears", "grade"]}, "too few"),
        (LOANS.assign(age=3), {}, "age is constant"),
        (LOANS.assign(age="same"), {}, "age is constant"),
        (LOANS.assign(age=np.nan), {}, "age is empty"),
        (LOANS.assign(age=np.inf), {}, "infinite"),
        (LOANS.assign(age=pd.Timestamp("2020-01-01")), {}, "dates"),
        (LOANS.assign(age=[f"id{i}" for i in range(300)]), {}, "an ID or a name"),
        (LOANS, {"predictors": ["age", "default"]}, "is the outcome"),
        (LOANS, {"predictors": []}, "at least one predictor"),
        (LOANS, {"predictors": ["height"]}, "no column called height"),
        (LOANS, {"positive": "Maybe"}, "Its levels are No and Yes"),
        (LOANS, {"outcome": "income"}, "Cut it at a value"),
        (LOANS, {"transforms": {"age": ("split", 99)}}, "same side of 99"),
        (LOANS, {"predictors": ["region"], "transforms": {"region": "log"}}, "only numbers"),
        (LOANS, {"test_share": 1.5}, "below 100%: write 20% as the number 0.2"),
        (LOANS, {"test_share": 0.0}, r"above 0% and below 100%\.$"),
        (LOANS, {"test_share": 1.0}, r"above 0% and below 100%\.$"),
        (
            LOANS,
            {"predictors": ["arrears"], "transforms": {"arrears": "log"}},
            rf"in {(LOANS['arrears'] == 0).sum()} rows.*log\(1 \+ x\)",
        ),
        (
            LOANS,
            {"categorical": ["age", "arrears"], "interactions": [("age", "arrears")]},
            "the limit is 200",
        ),
    ],
)
def test_a_model_that_cannot_be_fitted_names_the_cause(table, choices, cause):
    with pytest.raises(InputError, match=cause):
        fit(table, **{"predictors": ["age"], **choices})


def test_estimates_that_have_not_settled_are_withheld(monkeypatch):
    monkeypatch.setattr(fisher_scoring, "MOST_ITERATIONS", 2)
    fits = fit(predictors=["age", "arrears"])
    assert "did not converge" in fits.warning and estimates(fits).isna().all()


def test_sentences_read_the_coefficient_on_the_right_scale():
    # A 2 × 2 table: 1 in 5 against 3 in 5, so odds of 1/4 against 3/2.
    table = pd.DataFrame(
        {"plan": ["a"] * 50 + ["b"] * 50, "left": [1, 0, 0, 0, 0] * 10 + [1, 1, 1, 0, 0] * 10}
    )
    fits = compare(table, outcome="left", positive="1", predictors=["plan"])
    logistic, linear = term_sentences(fits.logistic), term_sentences(fits.linear)
    assert logistic["planb"] == (
        "When plan is b rather than a, the odds that left is 1 are 6.00 times as high."
    )
    assert "a probability of 20.0%" in logistic["(Intercept)"]
    assert "40.0 percentage points higher" in linear["planb"]


cells = some.sampled_from(
    [
        some.sampled_from([0, 1, 2]),
        some.sampled_from(["a", "b", "c", None]),
        some.floats(-1e6, 1e6, width=32) | some.just(np.nan),
        some.integers(-3, 30),
    ]
)


@settings(max_examples=300)
@given(some.data())
def test_any_small_table_and_model_gives_a_result_or_an_input_error(data):
    count = data.draw(some.integers(0, 25))

    def column(values):
        return data.draw(some.lists(values, min_size=count, max_size=count))

    table = pd.DataFrame({name: column(data.draw(cells)) for name in "abc"})
    table["y"] = column(some.sampled_from([0, 1]))
    transform = some.sampled_from([None] * 6 + ["log", "log1p", ("split", 1), ("cap", 1)])
    try:
        fits = compare(
            table,
            outcome="y",
            positive="1",
            predictors=["a", "b", "c"][: data.draw(some.integers(1, 3))],
            interactions=data.draw(some.sampled_from([[], [], [("a", "b")]])),
            transforms={"a": how} if (how := data.draw(transform)) else {},
            test_share=data.draw(some.sampled_from([None, None, 0.25])),
        )
    except InputError as error:
        assert str(error).endswith(".")
        return
    assert ((fits.logistic.predicted >= 0) & (fits.logistic.predicted <= 1)).all()
    assert fits.logistic.summary.deviance <= fits.logistic.summary.null_deviance + 1e-6
    for model in (fits.linear, fits.logistic):
        assert model.confusion().total == len(fits.sample.actual)
        assert len(term_sentences(model)) == len(model.coefficients)
        assert not np.isinf(marginal_effects(model)).any()


@pytest.mark.parametrize(
    ("names", "positive", "message"),
    [
        (600, "", "600 different values in 600 rows, so it looks like an ID or a name"),
        (600, "person 7", "looks like an ID or a name"),
        (250, "", "250 different values, and a logistic model needs two classes"),
    ],
)
def test_a_column_of_names_as_the_outcome(names, positive, message):
    table = pd.DataFrame({"who": [f"person {i % names}" for i in range(600)], "x": range(600)})
    with pytest.raises(InputError, match=message):
        compare(table, outcome="who", positive=positive, predictors=["x"])
