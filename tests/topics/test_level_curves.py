import numpy as np
import plotly.graph_objects as go
import pytest
from pytest import approx

from oddsmith.basics.errors import InputError
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.level_curves import level_curves

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def rows(table):
    return table.assign(many=[f"<b>{i % 8}" for i in range(len(table))])


@pytest.fixture
def model(upload, rows):
    data = upload(rows)
    return lambda **choices: data.model(
        ModelSpec.build(outcome="y", positive="1", **choices), "logistic"
    )


def traces(parts):
    return {trace.name: trace for trace in go.Figure(parts[0].figure).data}


def test_each_slope_is_the_reference_slope_plus_its_interaction(model):
    crossed = model(predictors=["age", "x", "group"], interactions=[("x", "group")])
    estimates = crossed.fit.coefficients["estimate"]
    drawn = traces(level_curves(crossed, scale="log-odds"))
    assert set(drawn) == {"north", "South", "west"}
    for level, trace in drawn.items():
        slope = estimates["x"] + estimates.get(f"x:group{level}", 0)
        assert np.polyfit(trace.x, trace.y, 1)[0] == approx(slope, rel=1e-3)


def test_no_curve_outruns_its_levels_data(model, rows):
    for level, trace in traces(level_curves(model(predictors=["x", "group"]), up_to=5)).items():
        seen = rows.x[rows.group == level]
        assert (trace.x[0], trace.x[-1]) == approx((seen.min(), min(seen.max(), 5)))


def test_many_levels_are_cut_to_a_few_and_stay_text(model):
    parts = level_curves(model(predictors=["x", "many"], transforms={"x": "log"}, test_share=0.2))
    assert [name[:9] for name in traces(parts)] == ["&lt;b&gt;"] * 6
    assert "6 of the 8 levels" in parts[1].text


def test_warns_under_separation(model):
    assert level_curves(model(predictors=["leak", "group"]))[-1].tone == "warning"


@pytest.mark.parametrize(
    ("predictors", "settings", "reason"),
    [
        (["x"], {}, "a number and a category"),
        (["x", "group"], {"by": "x"}, "a number and a category"),
        (["x", "group"], {"up_to": -1}, "No row has x"),
        (["x", "group"], {"scale": "odds"}, "The scale is"),
    ],
)
def test_says_what_it_needs(predictors, settings, reason, model):
    with pytest.raises(InputError, match=reason):
        level_curves(model(predictors=predictors), **settings)
