"""What a model leaves unexplained: row by row, and averaged in groups."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from oddsmith.basics.wording import counted
from oddsmith.datasets import Model
from oddsmith.display import charts, palette
from oddsmith.display.charts import MOST_DOTS, Figure, axis, dots, figure, values
from oddsmith.display.parts import Chart, Part, Text, model_heading, side_by_side
from oddsmith.display.row_names import training_note
from oddsmith.display.unscored import scorable
from oddsmith.listings import results
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, column, comment, exact, joined, lines
from oddsmith.stats import residuals
from oddsmith.stats.counts import owners
from oddsmith.stats.doubts import binning_doubt, refuse
from oddsmith.stats.residuals import BinnedResiduals
from oddsmith.topics.registry import exhibit, lesson_function, model_code

HEIGHT = 280


@exhibit
def residual_plots(models: Sequence[Model]) -> list[Part]:
    """Each training row's residual against its fitted value."""
    sample = models[0].sample
    columns: list[list[Part]] = []
    for model in models:
        drawn = owners(charts.some_rows(model.sample.size), model.sample.counts)
        fitted = model.fit.fitted[drawn]
        chart = residual_figure(model.kind, fitted, model.sample.y[drawn] - fitted)
        alt = f"The {model.kind} model's residuals against its fitted values form two stripes."
        columns.append([model_heading(model.kind), Chart(chart, alt)])
    caption = (
        f"A residual is the outcome minus the fitted value. Rows where {sample.event} make the "
        "upper stripe and the rest the lower. A 0/1 outcome gives stripes even in a good model."
    )
    if sample.size > MOST_DOTS:
        caption += f" The dots are {MOST_DOTS} of the {sample.size:,} rows, picked at random."
    return [*side_by_side(columns), Text(caption, "caption"), *training_note(models)]


@exhibit
def binned_residuals(models: Sequence[Model]) -> list[Part]:
    """The average residual in groups of similar predictions, and the bounds it should keep to."""
    models, warning = scorable(models, lambda p: binning_doubt(p.fit))
    if not models:
        return warning
    binned = [residuals.binned_residuals(model.fit) for model in models]
    reach = 1.15 * max(float(np.r_[np.abs(b.residual), b.bound, 0.01].max()) for b in binned)
    columns: list[list[Part]] = []
    for model, bins in zip(models, binned, strict=True):
        verdict = f"Outside the band: {bins.outside.sum()} of {counted(len(bins.count), 'group')}."
        if np.abs(bins.residual).max() < residuals.NO_GAP:
            verdict = "The model matches every group exactly, so this check can find nothing."
        alt = f"Binned residuals of the {model.kind} model. {verdict}"
        chart = Chart(binned_figure(model.kind, bins, reach), alt)
        columns.append([model_heading(model.kind), chart, Text(verdict)])
    caption = (
        "Each point is a group of rows with similar fitted values. Above 0, the model predicts too "
        "low there. If it were right, about 19 in 20 would lie in the gray band of two "
        "standard errors. Crosses lie outside it."
    )
    if any(((bins.fitted < 0) | (bins.fitted > 1)).any() for bins in binned):
        caption += " The band closes where the predictions are impossible."
    return [*warning, *side_by_side(columns), Text(caption, "caption"), *training_note(models)]


def _zero_line(colour: str = palette.DATA, dash: str = "dot") -> dict[str, Any]:
    across = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": 0, "y1": 0}
    return {**across, "line": {"color": colour, "width": 2, "dash": dash}}


def residual_figure(kind: str, fitted: np.ndarray, residuals: np.ndarray) -> Figure:
    zero = _zero_line(palette.MODEL_COLOUR[kind], palette.MODEL_DASH[kind])
    points = charts.row_dots(fitted, residuals)
    return figure([points], axis("Fitted value"), axis("Residual"), HEIGHT, shapes=[zero])


def binned_figure(kind: str, bins: BinnedResiduals, reach: float) -> Figure:
    """`reach` is the half height, so that models side by side share a scale."""
    band = {
        "type": "scatter",
        "mode": "lines",
        "x": values(np.r_[bins.fitted, bins.fitted[::-1]]),
        "y": values(np.r_[bins.bound, -bins.bound[::-1]]),
        "line": {"width": 1, "color": palette.faded(palette.DATA, 0.5)},
        "fill": "toself",
        "fillcolor": palette.faded(palette.DATA, 0.18),
        "hoverinfo": "skip",
    }
    marker = {
        "color": np.where(bins.outside, palette.WARNING, palette.MODEL_COLOUR[kind]).tolist(),
        "symbol": np.where(bins.outside, "x", palette.MODEL_SYMBOL[kind]).tolist(),
        "size": 10,
    }
    hover = "%{customdata:,} rows near %{x:.3f}: off by %{y:.3f}<extra></extra>"
    groups = dots(
        bins.fitted, bins.residual, marker, customdata=bins.count.tolist(), hovertemplate=hover
    )
    y = axis("Average residual", range=[-reach, reach])
    return figure([band, groups], axis("Fitted probability"), y, HEIGHT, shapes=[_zero_line()])


@model_code
def residual_plot_code(named: NamedModel) -> Snippet:
    """Residuals against fitted values."""
    plot = Code(
        'plot(fitted_p, seen - fitted_p, xlab = "Fitted value", ylab = "Residual")',
        'px.scatter(x=fitted_p, y=seen - fitted_p, labels={"x": "Fitted", "y": "Residual"}).show()',
    )
    return Snippet(*joined([fitted_and_seen(named), plot]))


@model_code
def binned_residual_code(named: NamedModel) -> Snippet:
    """Average residuals in groups of similar fitted values, and how many leave their bounds."""
    fit, bins = named.model.fit, residuals.binned_residuals(named.model.fit)
    places = residuals.FITTED_PLACES
    rounding = Code(
        f"fitted_p <- round(fitted_p, {places})  # Equal rows stay in one group.",
        f"fitted_p = fitted_p.round({places})  # Equal rows stay in one group.",
    )
    averages = Code(
        lines(
            "middle <- tapply(fitted_p, group, mean)",
            "average <- tapply(seen - fitted_p, group, mean)",
            "variance <- pmax(fitted_p * (1 - fitted_p), 0)",
            "bound <- 2 * sqrt(tapply(variance, group, sum)) / tabulate(group)",
            'matplot(middle, cbind(average, bound, -bound), type = c("p", "l", "l"),',
            '        pch = 19, lty = 1, col = c("black", "gray", "gray"),',
            '        xlab = "Fitted probability", ylab = "Average residual")',
        ),
        lines(
            "middle = fitted_p.groupby(group).mean()",
            "average = (seen - fitted_p).groupby(group).mean()",
            "variance = (fitted_p * (1 - fitted_p)).clip(lower=0).groupby(group)",
            "bound = 2 * np.sqrt(variance.sum()) / variance.size()",
            'figure = px.scatter(x=middle, y=average, labels={"x": "Fitted", "y": "Residual"})',
            'figure.add_scatter(x=middle, y=bound, mode="lines", name="Upper bound")',
            'figure.add_scatter(x=middle, y=-bound, mode="lines", name="Lower bound")',
            "figure.show()",
        ),
    )
    test = f"abs(average) > bound + {exact(residuals.NO_GAP)}"
    counts = {
        "groups": (Code("length(average)", "len(average)"), len(bins.count)),
        "outside": (Code(f"sum({test})", f"({test}).sum()"), int(bins.outside.sum())),
    }
    groups = group_lines(named, "fitted_p", fit.fitted.round(places))
    snippet = results.figures(joined([fitted_and_seen(named), rounding, groups, averages]), counts)
    return results.unless(binning_doubt(fit), snippet)


def fitted_and_seen(named: NamedModel) -> Code:
    names = named.names
    return Code(
        lines(f"fitted_p <- fitted({names.model})", f"seen <- model.frame({names.model})[[1]]"),
        lines(
            f"fitted_p = {names.model}.fittedvalues",
            f"seen = {column(names.train, names.outcome).python}",
        ),
    )


def group_lines(named: NamedModel, name: str, values: np.ndarray) -> Code:
    """Groups rows by the variable `name`, as `observed_shares` groups its `values`."""
    count = residuals.group_count(named.model.sample)
    if len(np.unique(values)) <= count:
        note = "One group for each value."
        edges = Code(f"edges <- sort(unique({name}))", f"edges = np.unique({name})")
    else:
        note = f"Up to {count} groups of about equal size."
        edges = Code(
            f"edges <- unique(sort({name})[(0:{count - 1} * length({name})) %/% {count} + 1])",
            f"edges = np.unique(np.sort({name})[np.arange({count}) * len({name}) // {count}])",
        )
    group = Code(f"group <- findInterval({name}, edges)", f"group = np.digitize({name}, edges)")
    return joined([comment(note), edges, group])


@lesson_function
def residual_groups(model: Model) -> dict[str, int]:
    """Of the binned residuals: the `total` number of groups, and how many are `outside`."""
    refuse(binning_doubt(model.fit))
    bins = residuals.binned_residuals(model.fit)
    return {"total": len(bins.count), "outside": bins.outside.sum()}
