"""Predicted probabilities against the share of rows that turned out positive."""

from collections.abc import Sequence

import numpy as np

from oddsmith.basics.wording import counted, percent
from oddsmith.datasets import Model
from oddsmith.display import palette
from oddsmith.display.charts import Figure, axis, dots, figure, guide_line, model_marker, values
from oddsmith.display.parts import Chart, Part, Text, model_heading, side_by_side
from oddsmith.display.unscored import scorable
from oddsmith.stats.calibration import Calibration, calibration
from oddsmith.stats.doubts import Predictions
from oddsmith.topics.registry import exhibit
from oddsmith.topics.scores import scope_with_caution

HEIGHT = 320


@exhibit
def calibration_plots(models: Sequence[Model]) -> list[Part]:
    """Each model's predictions against the share of rows that turned out positive."""
    sample = models[0].sample
    models, warning = scorable(models, lambda p: p.doubt)
    if not models:
        return warning
    # At the limit, separated rows tie, and so stay in one group.
    groups = {
        m.kind: calibration(sample.actual, Predictions.of(m.fit).at_limit, sample.scored_counts)
        for m in models
    }
    reach = np.concatenate([[0], *(np.r_[g.predicted, g.upper] for g in groups.values())])
    span = float(reach.min()), float(reach.max())
    columns: list[list[Part]] = []
    for kind, found in groups.items():
        gap = _widest_gap(found)
        alt = f"Observed against predicted for the {kind} model. {gap}"
        chart = Chart(calibration_figure(kind, found, span), alt)
        columns.append([model_heading(kind), chart, Text(gap, "caption")])
    words = (
        "Of the rows given 30%, about 30% should turn out positive. Each dot is a group "
        "of rows with similar predictions, and its bar is a 95% interval. Above the dotted line "
        f"the model predicts too low; below it, too high. {scope_with_caution(sample)}"
    )
    return [*warning, *side_by_side(columns), Text(words, "caption")]


def _widest_gap(groups: Calibration) -> str:
    gaps = np.abs(groups.observed - groups.predicted)
    if gaps.max() < 1e-6:
        return "Every group's observed share equals its prediction."
    at = int(gaps.argmax())
    return (
        f"Widest gap: {percent(groups.predicted[at])} predicted and "
        f"{percent(groups.observed[at])} observed, in {counted(int(groups.count[at]), 'row')}."
    )


def calibration_figure(kind: str, groups: Calibration, span: tuple[float, float]) -> Figure:
    """`span` is what both axes must cover."""
    bars = {
        "array": values(groups.upper - groups.observed),
        "arrayminus": values(groups.observed - groups.lower),
        "color": palette.MODEL_COLOUR[kind],
        "thickness": 1.5,
        "width": 0,
    }
    points = dots(
        groups.predicted,
        groups.observed,
        model_marker(kind, 9),
        error_y=bars,
        customdata=groups.count.tolist(),
        hovertemplate="Predicted %{x:.1%}, observed %{y:.1%} of %{customdata:,}<extra></extra>",
    )
    low, high = span
    shares = {"range": [low - 0.05 * (high - low), high + 0.05 * (high - low)], "tickformat": "~%"}
    diagonal = [0, min(high, 1)]
    return figure(
        [guide_line(diagonal, diagonal, "Observed = predicted"), points],
        axis("Average prediction", **shares),
        axis("Observed share", **shares),
        HEIGHT,
    )
