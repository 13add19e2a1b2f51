"""Checks of a model's shape: residual plots, and linearity in log-odds."""

from collections.abc import Sequence

import numpy as np

from oddsmith.datasets import Model
from oddsmith.exhibits.fits import MOST_DOTS
from oddsmith.exhibits.parts import (
    Chart,
    Heading,
    Part,
    SideBySide,
    Text,
    model_heading,
    side_by_side,
)
from oddsmith.exhibits.registry import exhibit
from oddsmith.exhibits.row_names import training_note
from oddsmith.exhibits.unscored import scorable
from oddsmith.figures.diagnostics import (
    binned_figure,
    logit_figure,
    residual_figure,
    scatter_figure,
)
from oddsmith.stats import residuals
from oddsmith.stats.bent_line import POINTS, bent_line
from oddsmith.stats.doubts import binning_doubt
from oddsmith.wording import counted, fixed, number, plain


def some_rows(count: int) -> np.ndarray:
    """Every position, or as many as can be drawn, picked at random."""
    return np.sort(np.random.default_rng(0).choice(count, min(count, MOST_DOTS), replace=False))


@exhibit
def residual_plots(models: Sequence[Model]) -> list[Part]:
    """Each training row's residual against its fitted value."""
    sample = models[0].sample
    columns: list[list[Part]] = []
    for model in models:
        drawn = some_rows(len(model.sample.y))
        fitted = model.fit.fitted[drawn]
        chart = residual_figure(model.kind, fitted, model.sample.y[drawn] - fitted)
        alt = f"The {model.kind} model's residuals against its fitted values form two stripes."
        columns.append([model_heading(model.kind), Chart(chart, alt)])
    caption = (
        f"A residual is the outcome minus the fitted value. Rows where {sample.event} make the "
        "upper stripe and the rest the lower. A 0/1 outcome gives stripes even in a good model."
    )
    if len(sample.y) > MOST_DOTS:
        caption += f" The dots are {MOST_DOTS} of the {len(sample.y):,} rows, picked at random."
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
        "low there. If it were right, about 19 in 20 would lie in the grey band of two "
        "standard errors. Crosses lie outside it."
    )
    if any(((bins.fitted < 0) | (bins.fitted > 1)).any() for bins in binned):
        caption += " The band closes where the predictions are impossible."
    return [*warning, *side_by_side(columns), Text(caption, "caption"), *training_note(models)]


@exhibit
def linearity_check(model: Model, along: str | None = None) -> list[Part]:
    """The log-odds seen in groups along a numeric predictor, beside the logistic model's."""
    variable = residuals.linearity_axis(model.sample, along)
    logits, title = (
        residuals.empirical_logits(model.fit, variable.column),
        variable.spelled(variable.column),
    )
    first, last = (fixed(logits.observed[i], 1) for i in (0, -1))
    alt = (
        f"Log-odds in {counted(len(logits.x), 'group')} along {title}, beside the model's. They go "
        f"from {first} at {number(logits.x[0])} to {last} at {number(logits.x[-1])}."
    )
    caption = (
        f"Each dot is the log-odds that {model.sample.event} in a group of rows, give or take two "
        "standard errors. The line joins the model's log-odds for the same groups."
    )
    caption += (
        " It need not be straight, as the other predictors differ from group to group."
        if len(model.spec.predictors) > 1
        else " Averaging over a wide group can kink it a little."
    )
    if not (logits.positives * logits.negatives).all():
        caption += (
            " A triangle is a group with one outcome only: its log-odds could lie anywhere in the "
            "direction that it points."
        )
    return [
        Chart(logit_figure(logits, title), alt),
        Text(caption, "caption"),
        *training_note([model]),
    ]


@exhibit
def line_and_residuals(bend: float) -> list[Part]:
    """Simulated points with a bend in them, their fitted line and its residual plot."""
    points = bent_line(bend)
    shape = "scatter evenly around 0" if bend == 0 else f"follow a bend of {plain(bend)}"
    scatter = Chart(
        scatter_figure(points.x, points.y, points.fitted),
        f"{POINTS} simulated points and the straight line fitted to them.",
    )
    leftovers = Chart(
        residual_figure("linear", points.fitted, points.y - points.fitted),
        f"Against the fitted values, the residuals {shape}.",
    )
    return [
        SideBySide(
            [[Heading("The data and the line"), scatter], [Heading("The residuals"), leftovers]]
        ),
        Text(f"Simulated data. The line's R² is {fixed(points.r_squared, 2)}.", "caption"),
    ]
