"""The checks draw, or refuse with a sentence, whatever the model; and so does their tab."""

import json

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from streamlit.testing.v1 import AppTest

from oddsmith.basics.errors import InputError
from oddsmith.datasets import Dataset
from oddsmith.display.markup import to_html
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables import read_file
from oddsmith.topics.influence import influential_rows
from oddsmith.topics.linearity import linearity_check
from oddsmith.topics.notation import equations
from oddsmith.topics.repeated_splits import lead_figure, split_luck
from oddsmith.topics.residuals import binned_residuals, residual_plots
from oddsmith.topics.robust import robust_errors
from oddsmith.ui.store.connection import _Visit
from oddsmith.ui.store.replica import Replica
from oddsmith.ui.workbench.checks import TAB

NAME = "<img src=x>"


def models_of(table, **choices):
    data = Dataset.uploaded(read_file(pd.DataFrame(table).to_csv(index=False).encode(), "t.csv"))
    return data.both_models(ModelSpec.build(outcome="y", positive=1, **choices))


def awkward(count=3000):
    rng = np.random.default_rng(3)
    x = rng.gamma(2, 1, count)
    y = (x + rng.logistic(size=count) > 2).astype(int)
    group = rng.choice(["a", NAME], count)
    return {"y": y, NAME: x, "twice": 2 * x, "group": group, "leak": y + x / 100, "same": y}


def drawn(part):
    text = json.dumps(part.figure, allow_nan=False)
    assert go.Figure(part.figure).data and len(text) < 40_000
    return text


@pytest.mark.parametrize(
    ("choices", "refused"),
    [
        ({"predictors": [NAME, "twice"], "interactions": [(NAME, "group")]}, set()),
        ({"predictors": [NAME], "transforms": {NAME: "log"}, "test_share": 0.3}, set()),
        ({"predictors": ["group", NAME], "transforms": {NAME: ("split", 2)}}, {"linearity"}),
        ({"predictors": ["leak"]}, {"linearity", "logistic rows", "luck"}),
        ({"predictors": ["same"]}, {"linearity", "logistic rows", "luck", "linear rows", "robust"}),
    ],
)
def test_each_check_draws_or_says_why_not(choices, refused):
    linear, logistic = models = models_of(awkward(), **choices)
    checks = {
        "equations": lambda: equations(models),
        "residuals": lambda: residual_plots(models),
        "binned": lambda: binned_residuals(models),
        "linearity": lambda: linearity_check(logistic),
        "linear rows": lambda: influential_rows(linear),
        "logistic rows": lambda: influential_rows(logistic),
        "robust": lambda: robust_errors(linear),
        "luck": lambda: split_luck(logistic, 3),
    }
    for name, make in checks.items():
        if name in refused:
            with pytest.raises(InputError):
                make()
        else:
            assert "<img" not in to_html(make(), drawn), name


def test_the_equations_hold_the_estimates():
    # Shares of 1/4 and 3/4 are log-odds of ∓ln 3.
    models = models_of({"g": list("aaaabbbb"), "y": [1, 0, 0, 0, 1, 1, 1, 0]}, predictors=["g"])
    text = " ".join(to_html(equations(models)).split())
    assert "p = 0.2500 + 0.5000 × [g is b]" in text
    assert "= −1.099 + 2.197 × [g is b]" in text


def test_no_bar_mixes_wins_with_ties():
    bars = lead_figure(np.array([-1e-6, 0, 0, 1e-6, 0.5, 0.51]), "Lead")["data"]
    totals = {bar["name"]: sum(bar["y"]) for bar in bars}
    assert totals == {"Linear wins": 1, "Tie": 2, "Logistic wins": 3}


@pytest.mark.parametrize("check", TAB.sections)
def test_the_tab_shows_each_check_and_its_code(check):
    def tab(check):
        import streamlit as st

        from oddsmith.datasets.catalog import served
        from oddsmith.datasets.links import example
        from oddsmith.ui.store.connection import connected
        from oddsmith.ui.workbench.checks import TAB
        from oddsmith.ui.workbench.state import Bench, View

        bench = Bench("attrition", served("attrition"))
        st.session_state["bench-check-code"] = True
        models = bench.data.both_models(example("attrition").spec)
        with connected():
            bench.values["Check"] = check
            TAB.show(View(bench, models, 0.5, "TotalWorkingYears", {}, None))

    screen = AppTest.from_function(tab, args=(check,), default_timeout=120)
    screen.session_state["visit"] = _Visit(Replica(is_loaded=True))
    screen.run()
    assert not screen.exception
    assert [code.language for code in screen.code] == ["r", "python"]
