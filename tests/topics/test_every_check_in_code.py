"""The checks' listings print, in R and in Python, the numbers that we display."""

import shutil

import pytest

from oddsmith.basics.errors import InputError
from oddsmith.basics.settings import BUNDLE
from oddsmith.datasets.catalog import bundled
from oddsmith.listings.script import assemble
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.bent_line import bent_line_code
from oddsmith.topics.influence import influence_code
from oddsmith.topics.linearity import linearity_code
from oddsmith.topics.repeated_splits import split_luck_code
from oddsmith.topics.residuals import binned_residual_code, residual_plot_code
from oddsmith.topics.robust import robust_code
from tests.listings.running import assert_reproduces

pytestmark = pytest.mark.r
FEATURES = [
    {"predictors": ["x", "group", "grade"], "categorical": ["grade"]},
    {"interactions": [("x", "group")], "transforms": {"x": "log"}},
    {"predictors": ["gappy", "sex"], "outcome": "answer", "positive": "Yes", "test_share": 0.3},
    {"predictors": ["gappy", "sex"], "outcome": "answer", "positive": "Yes"},
    {"predictors": ["age", "months", "x"]},
    {"predictors": ["huge", "x"]},
    {"predictors": ["group"]},
    {"predictors": ["x", "rare"]},
    {"predictors": ["x", "lone"]},
]


def every_check(linear, logistic):
    makers = [
        lambda: residual_plot_code(logistic),
        lambda: binned_residual_code(linear),
        lambda: binned_residual_code(logistic),
        lambda: linearity_code(logistic),
        lambda: influence_code(linear),
        lambda: influence_code(logistic),
        lambda: robust_code(linear),
        lambda: split_luck_code(logistic, 8, 0.4),
    ]
    for make in makers:
        try:
            yield make()
        except InputError:
            assert logistic.fit.unsound or logistic.spec.predictors == ("group",)


def test_every_check_of_every_kind_of_model(table, upload, tmp_path, run_r):
    table["rare"] = table["lone"] = table["sex"]
    table.loc[[table["y"].idxmin(), table["y"].idxmax()], "rare"] = "other"
    table.loc[0, "lone"] = "other"
    data, listings = upload(table), []
    for choices in FEATURES:
        spec = ModelSpec.build(**{"outcome": "y", "positive": 1, "predictors": ["x"], **choices})
        listings.append(assemble(list(every_check(*data.both_models(spec)))))
    listings.append(assemble([bent_line_code(-0.35)]))
    assert "setdiff" in listings[-3].r and '"HC1"' in listings[-2].r
    assert_reproduces(listings, tmp_path, run_r)


def test_the_checks_of_a_fit_with_extreme_rows(tmp_path, run_r):
    shutil.copy(BUNDLE / "data" / "email.csv", tmp_path)
    listings = []
    for transforms in ({}, {"exclaim_mess": "log1p"}):
        spec = ModelSpec.build(
            outcome="spam", positive=1, predictors=["exclaim_mess"], transforms=transforms
        )
        listings.append(assemble(list(every_check(*bundled("email").both_models(spec)))))
    assert_reproduces(listings, tmp_path, run_r)
