import json
from itertools import accumulate

import numpy as np
import pytest

from oddsmith.basics.errors import InputError
from oddsmith.topics.threshold import panel_data
from tests.topics.against_r import BOTH_KINDS, Shown, assert_cells, split_models

ACTUAL = np.array([False, False, True, False, True, True, True])
PREDICTED = np.array([-0.5, 0.29, 0.29, 0.6, 0.7, 1.0, 1.05])


def data_for(actual=ACTUAL, predicted=PREDICTED, **options):
    return panel_data(actual, {"linear": predicted}, **{"negative": "N", "positive": "Y"} | options)


def unpacked(packed):
    return list(accumulate(int(change or 0) for change in packed.split(",")))


def test_series_hold_counts_and_tenths_of_a_percent():
    data = data_for()
    series = {name: unpacked(packed) for name, packed in data["models"][0]["series"].items()}
    assert {len(values) for values in series.values()} == {1001}
    assert [values[290] for values in series.values()] == [1, 0, 714, 1000, 333, 667]
    assert [values[291] for values in series.values()] == [2, 1, 714, 750, 667, 750]
    assert data["rows"] == {"negative": 3, "positive": 4}
    assert (data["text"]["guess"], data["text"]["baseline"]) == ("Always guessing “Y”", "57.1%")


def test_impossible_predictions_fill_the_tails_and_exactly_one_is_possible():
    model = data_for()["models"][0]
    assert model["impossible"] == 2
    assert (model["below"]["end"], model["below"]["negative"]) == ("−0.50", [0, 0, 0, 0, 1])
    assert (model["above"]["end"], model["above"]["positive"]) == ("1.10", [0, 0, 1, 0, 0])


def test_costs_and_the_cheapest_step():
    cost = data_for(costs=(0.5, 1250))["models"][0]["cost"]
    assert unpacked(cost["units"])[500] * cost["unit"] == 1250.5
    assert (cost["cheapest"], cost["decimals"]) == (0, 1)
    assert data_for(costs=(9, 1))["models"][0]["cost"]["cheapest"] == 601
    assert data_for(costs=(0, 0), show_cheapest=False)["models"][0]["cost"]["cheapest"] is None


def test_one_class_gives_valid_json_with_undefined_figures():
    data = json.loads(json.dumps(data_for(np.zeros(7, dtype=bool)), allow_nan=False))
    model = data["models"][0]
    assert (model["auc"], model["roc"]) == ("undefined", "")
    assert set(unpacked(model["series"]["sensitivity"])) == {-1}


def test_braces_in_a_name_stay_text():
    assert "“{negative}”" in data_for(positive="{negative}")["metrics"][1]["words"]


@pytest.mark.parametrize("rows", [26_000, 250_000])
def test_stays_small(rows):
    random = np.random.default_rng(0)
    chance = random.random(rows)
    predictions = {"linear": 1.2 * chance - 0.1, "logistic": chance}
    actual = random.random(rows) < chance
    data = panel_data(actual, predictions, negative="N", positive="Y", costs=(100, 500))
    assert len(json.dumps(data)) < 45_000


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"actual": ACTUAL[:0], "predicted": PREDICTED[:0]}, "no rows"),
        ({"predicted": PREDICTED * np.nan}, "no prediction"),
        ({"costs": (-1, 1)}, "cost"),
        ({"costs": (1, np.nan)}, "cost"),
    ],
)
def test_bad_input_names_its_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        data_for(**options)


@pytest.mark.r
@pytest.mark.parametrize(("place", "kind"), BOTH_KINDS)
def test_the_panel_holds_carets_figures_at_each_threshold(place, kind, in_r):
    (panel,) = Shown("threshold_panel", split_models(), 0.4, (1, 3)).parts
    model = panel.data["models"][place]
    series = {
        name: np.cumsum([int(change or 0) for change in packed.split(",")])
        for name, packed in {**model["series"], "cost": model["cost"]["units"]}.items()
    }
    rates = ["accuracy", "sensitivity", "specificity", "precision"]
    for step in (250, 400, 700):
        tn, fp, fn, tp, *shares = in_r(f"""m <- caret_at({kind}, {step} / 1000)
            c(m$table, m$overall[1], m$byClass[1:3])""")
        assert [series[name][step] for name in ("tn", "fn", "cost")] == [tn, fn, fp + 3 * fn]
        assert [series[name][step] / 1000 for name in rates] == pytest.approx(shares, abs=5e-4)
        assert panel.data["rows"] == {"negative": tn + fp, "positive": fn + tp}
    expected = in_r(f"c(score(chance({kind}), test$y)[[1]], max(mean(test$y), 1 - mean(test$y)))")
    assert_cells([[model["auc"], panel.data["text"]["baseline"]]], [expected])


@pytest.mark.parametrize(
    ("positives", "highest", "far_out", "reach"),
    [(30, 0.09, 0, 100), (30, 0.09, 10, 100), (30, 0.09, 11, 1000), (300, 0.09, 0, 1000)],
)
def test_the_axis_zooms_when_nearly_all_of_a_rare_outcomes_predictions_are_low(
    positives, highest, far_out, reach
):
    predicted = np.r_[np.full(far_out, 0.9), np.linspace(0, highest, 1000 - far_out)]
    actual = np.arange(1000) < positives
    data = panel_data(actual, {"logistic": predicted}, negative="No", positive="Yes")
    assert data["reach"] == reach and bool(data["text"]["zoom"]) == (reach < 1000)
