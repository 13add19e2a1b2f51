"""Listings for counts, preparation and Firth's fit print our numbers in real R and Python."""

import inspect

import numpy as np
import pandas as pd
import pytest

from oddsmith import InputError
from oddsmith.listings.script import assemble
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.coefficients import summary_code
from oddsmith.topics.distributions import histogram_code
from oddsmith.topics.grouped_fit import grouped_fit_code
from oddsmith.topics.registry import SNIPPETS
from tests.listings.running import assert_reproduces

pytestmark = pytest.mark.r

COUNTED = {"predictors": ["x", "group"], "outcome": "wins"}
MODELS = {
    "weights": {"predictors": ["x", "group", "gappy"], "weights": "gappy count"},
    "split weights": {"weights": "n", "test_share": 0.3, "standardized": ["x"]},
    "trials": COUNTED | {"trials": "n", "positive": None, "keep": [("age", ">", 25)]},
    "shares": COUNTED | {"outcome": "share", "trials": "n", "positive": None, "squared": ["x"]},
    "failures": COUNTED | {"failures": "gappy count", "positive": None, "standardized": ["x"]},
    "prepared": {
        "outcome": "three",
        "positive": "top",
        "predictors": ["age", "x", "grade", "group", "gappy"],
        "keep": [
            ("sex", "in", ["female", "male"]),
            ("gappy", "<=", 1.5),
            ("grade", "in", [2, 10, 100000]),
        ],
        "levels": {
            "three": {"high": "top", "low": "rest", "mid": "rest"},
            "grade": {2: "junior", 10: "junior", 100000: 'the "top"'},
        },
        "references": {"grade": 100000},
        "transforms": {"x": "log"},
        "standardized": ["age", "x"],
        "squared": ["age"],
        "interactions": [("age", "group")],
    },
    "scaled with gaps": {"predictors": ["x", "gappy"], "standardized": ["x"], "squared": ["gappy"]},
    "firth": {"predictors": ["x", "quasi"], "penalty": "firth"},
    "firth with counts": {
        "predictors": ["leak"],
        "penalty": "firth",
        "weights": "n",
        "test_share": 0.2,
    },
}


@pytest.fixture
def data(table, upload):
    rng = np.random.default_rng(3)
    table["n"] = rng.integers(0, 6, len(table))
    table["wins"] = rng.binomial(table["n"], 1 / (1 + np.exp(1.5 - 0.5 * table["x"])))
    table["share"] = (table["wins"] / table["n"]).round(3)
    table["gappy count"] = table["n"].mask(rng.random(len(table)) < 0.05)
    return upload(table)


def every_snippet(model):
    offered = {"rows": {"x": [1, 4]} if "x" in model.spec.predictors else {}, "splits": 2}
    for write in SNIPPETS.values():
        first, *rest = inspect.signature(write).parameters.values() or [None]
        if first is None or first.name not in ("named", "model"):
            continue
        if all(p.name in offered or p.default is not p.empty for p in rest):
            try:
                yield write(model, **{p.name: offered[p.name] for p in rest if p.name in offered})
            except InputError:
                continue


@pytest.mark.parametrize("name", MODELS)
def test_every_snippet_of_a_model(name, data, tmp_path, run_r):
    usual = {"outcome": "y", "positive": 1, "predictors": ["x"]}
    linear, logistic = data.both_models(ModelSpec.build(**usual | MODELS[name]))
    snippets = [summary_code(linear), *every_snippet(logistic)]
    assert len(snippets) > 12
    looks = [histogram_code(each, "x") for each in (data, logistic.prepared)]
    assert_reproduces([assemble([*looks, *snippets])], tmp_path, run_r)


def test_counts_too_large_to_write_out_are_fitted_as_a_table(upload, tmp_path, run_r):
    counts = np.array([4, 36, 9, 31, 17, 23]) * 10**8 + 7
    data = upload(pd.DataFrame({"x": [1, 1, 2, 2, 3, 3], "y": ["yes", "no"] * 3, "n": counts}))
    spec = ModelSpec.build(outcome="y", positive="yes", predictors=["x"], weights="n")
    models = data.both_models(spec)
    listing = assemble([*map(summary_code, models), grouped_fit_code(models[1])])
    assert "too many to write out" in listing.r_output.replace("\n# ", " ")
    assert "rep(seq_len" not in listing.r and listing.r.count("glm(") == 1
    assert_reproduces([listing], tmp_path, run_r)


def test_the_few_residuals_of_a_small_table_have_rs_labels(upload, tmp_path, run_r):
    data = upload(
        pd.DataFrame({"x": [1, 2, None, 3, 4], "y": [0, 1, 1, 0, 1], "n": [2, 1, 2, 2, 2]})
    )
    choices = {"outcome": "y", "positive": 1, "predictors": ["x"], "weights": "n"}
    specs = (ModelSpec.build(**choices, test_share=share) for share in (None, 0.2))
    listings = [assemble([summary_code(data.model(spec, "linear"))]) for spec in specs]
    assert not any("Median" in listing.r_output for listing in listings)
    assert_reproduces(listings, tmp_path, run_r)
