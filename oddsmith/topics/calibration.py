"""Predicted probabilities against the share of rows that turned out positive."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from oddsmith.basics.wording import counted, percent
from oddsmith.datasets import Model
from oddsmith.display import palette
from oddsmith.display.charts import Figure, axis, dots, figure, guide_line, model_marker, values
from oddsmith.display.parts import Chart, Part, Text, model_heading, side_by_side
from oddsmith.display.unscored import scorable
from oddsmith.listings import refits, results
from oddsmith.listings.judging import scored_lines
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, comment, lines, show_figure
from oddsmith.stats.calibration import Calibration, calibration, group_count
from oddsmith.stats.doubts import Predictions
from oddsmith.topics.registry import exhibit, model_code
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


@model_code
def calibration_code(named: NamedModel) -> Snippet:
    """The calibration plot, and the groups that it draws."""
    model, sample = named.model, named.model.sample
    count = group_count(sample.scored_size)
    r = lines(
        "edges <- sort(unique(predicted))",
        f"firsts <- (0:{count - 1} * length(predicted)) %/% {count} + 1",
        f"if (length(edges) > {count}) edges <- unique(sort(predicted)[firsts])",
        "sums <- rowsum(cbind(1, predicted, actual), findInterval(predicted, edges))",
        "rows <- sums[, 1]",
        "share <- sums[, 3] / rows",
        "z <- qnorm(0.975)",
        "middle <- (share + z^2 / (2 * rows)) / (1 + z^2 / rows)",
        "reach <- z * sqrt(share * (1 - share) / rows + z^2 / (4 * rows^2)) / (1 + z^2 / rows)",
        "shown <- cbind(rows, predicted = sums[, 2] / rows, observed = share)",
        "shown <- round(cbind(shown, lower = middle - reach, upper = middle + reach), 4)",
        "rownames(shown) <- seq_along(rows)",
        "plot(",
        "  shown[, 2], share, ylim = range(shown[, -1]),",
        '  xlab = "Average prediction", ylab = "Observed share"',
        ")",
        "segments(shown[, 2], middle - reach, y1 = middle + reach)",
        'abline(0, 1, lty = "dotted")',
    )
    python = lines(
        "edges = np.unique(predicted)",
        f"if len(edges) > {count}:",
        f"    firsts = np.arange({count}) * len(predicted) // {count}",
        "    edges = np.unique(np.sort(predicted)[firsts])",
        'group = edges.searchsorted(predicted, side="right")',
        "rows, found = actual.groupby(group).size(), actual.groupby(group).sum()",
        'lower, upper = sm.stats.proportion_confint(found, rows, method="wilson")',
        "x, y = predicted.groupby(group).mean(), found / rows",
        'shown = pd.DataFrame({"rows": rows, "predicted": x, "observed": y})',
        "shown = shown.assign(lower=lower, upper=upper).round(4)",
        "figure = px.scatter(x=x, y=y, error_y=upper - y, error_y_minus=y - lower)",
        'figure.add_scatter(x=[0, 1], y=[0, 1], mode="lines", name="Observed = predicted")',
        show_figure("Average prediction", "Observed share"),
    )
    groups = calibration(sample.actual, model.fit.predicted, sample.scored_counts)
    figures = {name: getattr(groups, name) for name in ("predicted", "observed", "lower", "upper")}
    table = pd.DataFrame({"rows": groups.count, **figures}, range(1, len(groups.count) + 1))
    note = comment(f"Calibration of {named.names.model}, with 95% Wilson intervals.")
    printed = refits.printing([note, scored_lines(named), Code(r, python)], table.round(4))
    return results.unsound(Code(printed.r, printed.python)) if model.fit.unsound else printed
