"""Which rows a split keeps for testing, and how far off their predictions are."""

import numpy as np

from oddsmith.datasets import Model
from oddsmith.display import palette
from oddsmith.display.charts import dots, line, row_dots
from oddsmith.display.parts import Chart, Part, Text, model_heading
from oddsmith.display.unscored import warnings
from oddsmith.stats.curves import fitted_curve, positions
from oddsmith.stats.doubts import Predictions
from oddsmith.stats.effects import typical_row
from oddsmith.stats.preparation import numbers_of
from oddsmith.topics.curves import curve_figure, probability_range
from oddsmith.topics.registry import exhibit

MOST_DOTS = 300


@exhibit
def held_out_rows(model: Model, along: str) -> list[Part]:
    """The curve fitted to the training rows, with each test row joined to its prediction."""
    sample = model.sample
    train, test = sample.one_by_one(MOST_DOTS), sample.one_by_one(MOST_DOTS, scored=True)
    x = numbers_of(sample.table, along)[sample.scored_rows[test]]
    actual, predicted = sample.actual[test], model.fit.predicted[test]
    curve = fitted_curve(model.fit, along, typical_row(sample), [x.min(), x.max()])
    training = row_dots(positions(sample, along)[train], sample.y[train])
    y_range = probability_range([curve.prediction])
    chart = curve_figure(
        {model.kind: curve}, {**training, "name": "Training row"}, along, y_range, {}
    )
    gaps = np.full(len(x), np.nan)
    misses = line(
        np.c_[x, x, gaps].ravel(), np.c_[actual, predicted, gaps].ravel(), palette.POSITIVE
    )
    misses["line"]["width"] = 1.5
    marker = {"color": palette.POSITIVE, "size": 10, "symbol": "square"}
    tested = dots(x, actual, marker, name="Test row")
    warning = warnings([model.fits.warning] if model.fit.unsound else [])
    if Predictions.of(model.fit).mse_doubt():
        chart["data"] += [tested]
        alt = f"The {model.kind} curve where the fitting stopped, with {len(x)} test rows."
        return [model_heading(model.kind), Chart(chart, alt), *warning]
    chart["data"] += [{**misses, "showlegend": False}, tested]
    alt = f"The {model.kind} fit, with {len(x)} test rows joined to their predictions."
    caption = (
        f"{sample.scope} Each upright line is one test row's error. Square them and average to "
        "get the MSE."
    )
    if (tests := sample.scored_size) > len(x):
        caption += f" Only the first {len(x)} test rows are drawn, and the MSE uses all {tests:,}."
    return [model_heading(model.kind), Chart(chart, alt), Text(caption, "caption"), *warning]
