"""Which rows a cutoff flags, and how many."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted, fixed, percent, plain
from oddsmith.datasets import Model
from oddsmith.display import palette
from oddsmith.display.charts import (
    Figure,
    Trace,
    axis,
    dots,
    figure,
    model_line,
    model_marker,
    share_dots,
)
from oddsmith.display.parts import Chart, Part, Stat, Stats, Table, Text
from oddsmith.display.row_names import firth_note, training_note
from oddsmith.display.unscored import scorable
from oddsmith.listings import results
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.scored_rows import if_calls_hold, predicted_lines
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, exact
from oddsmith.stats.classification import is_positive
from oddsmith.stats.counts import how_many
from oddsmith.stats.curves import Curve, fitted_curve, shares_along
from oddsmith.stats.flagging import USUAL_CUTOFFS, flagged_share
from oddsmith.topics.curves import probability_range
from oddsmith.topics.registry import exhibit, model_code

GRID = np.arange(201) / 200


def only_number(model: Model) -> str:
    """The name of the model's one predictor, which must be a number."""
    first, *others = model.sample.design.variables
    if others or first.levels or first.transform or first.squared:
        raise InputError("This needs a model with one predictor: a number, not transformed.")
    return first.column


def _check_pair(models: Sequence[Model]) -> None:
    kinds = {model.kind for model in models}
    if len(kinds) < len(models) or len({(m.data.key, m.spec) for m in models}) != 1:
        raise InputError("This takes a linear model, a logistic one, or both on the same rows.")


@exhibit
def matched_cutoffs(models: Sequence[Model], at: float) -> list[Part]:
    """With one predictor: the cutoff at which each model divides the rows at this value."""
    _check_pair(models)
    if any(model.fit.unsound for model in models):
        raise InputError(models[0].fits.warning)
    along, sample = only_number(models[0]), models[0].sample
    curves = {str(m.kind): fitted_curve(m.fit, along, {}, [at]) for m in models}
    cutoffs = {str(m.kind): float(m.fit.predict({along: at})[0]) for m in models}
    stats = []
    for model in models:
        cutoff = cutoffs[model.kind]
        flagged = how_many(is_positive(model.fit.predicted, cutoff), sample.scored_counts)
        rows = counted(flagged, "test row" if sample.spec.split else "row")
        stats.append(Stat(f"{model.kind.capitalize()} cutoff", fixed(cutoff, 3), f"flags {rows}"))
    data = share_dots(shares_along(sample, along))
    alt = f"Each model's predictions along {along}, cut where it is {plain(at)}."
    caption = f"Each gray dot is the share of a group of rows in which {sample.event}."
    drawn = matched_figure(curves, cutoffs, data, along, at)
    return [Chart(drawn, alt), Stats(stats), Text(caption, "caption"), *training_note(models)]


@exhibit
def flagged_shares(models: Sequence[Model], cutoffs: Sequence[float] = USUAL_CUTOFFS) -> list[Part]:
    """The share of the scored rows that each cutoff calls positive."""
    _check_pair(models)
    sample = models[0].sample
    models, warning = scorable(models, lambda p: p.calls_doubt([*cutoffs, *GRID]))
    if not models:
        return warning
    shares = {
        str(m.kind): flagged_share(m.fit.predicted, GRID, sample.scored_counts) for m in models
    }
    marks = {
        str(m.kind): dict(
            zip(cutoffs, flagged_share(m.fit.predicted, cutoffs, sample.scored_counts), strict=True)
        )
        for m in models
    }
    rows = [[plain(cut), *(percent(marks[kind][cut]) for kind in marks)] for cut in cutoffs]
    headers = ["Cutoff", *(f"Flagged by the {kind} model" for kind in marks)]
    caption = (
        f"A row is flagged when its prediction is at or above the cutoff. {sample.event} in "
        f"{percent(sample.scored_share)} of these {sample.scored}."
    )
    alt = "The share of rows flagged never rises as the cutoff goes from 0 to 1."
    chart = Chart(flagged_figure(GRID, shares, marks), alt)
    return [*warning, chart, Table(headers, rows, caption), *firth_note(models)]


def matched_figure(
    curves: Mapping[str, Curve],
    cutoffs: Mapping[str, float],
    data: Trace,
    along: str,
    at: float,
) -> Figure:
    """Each model's height at `at`, carried across to the axis, with the flagged side shaded."""
    first = next(iter(curves.values()))
    edge = first.x[0] if first.prediction[0] > first.prediction[-1] else first.x[-1]
    shaded = {"type": "rect", "yref": "paper", "x0": edge, "x1": at, "y0": 0, "y1": 1}
    shapes: list[dict[str, Any]] = [
        {**shaded, "fillcolor": palette.faded(palette.POSITIVE, 0.15), "line": {"width": 0}}
    ]
    traces = [data]
    for kind, curve in curves.items():
        height = cutoffs[kind]
        fit = model_line(kind, curve.x, curve.prediction, name=kind.capitalize())
        traces += [fit, dots([at], [height], model_marker(kind))]
        style = {"color": palette.MODEL_COLOUR[kind], "width": 1, "dash": "dot"}
        level = {"x0": first.x[0], "x1": at, "y0": height, "y1": height}
        shapes.append({"type": "line", **level, "line": style})
    note = {"text": "flagged", "x": (edge + at) / 2, "y": 1, "yref": "paper", "showarrow": False}
    y_range = probability_range([curve.prediction for curve in curves.values()])
    y = axis("Prediction", range=list(y_range), dtick=0.25)
    return figure(traces, axis(along), y, 320, shapes=shapes, annotations=[note])


def flagged_figure(
    grid: np.ndarray, shares: Mapping[str, np.ndarray], marks: Mapping[str, Mapping[float, float]]
) -> Figure:
    traces = []
    for kind, share in shares.items():
        marked = dots(list(marks[kind]), list(marks[kind].values()), model_marker(kind))
        traces += [model_line(kind, grid, share, name=kind.capitalize()), marked]
    y = axis("Share flagged", range=[-0.04, 1.04], tickformat=".0%", dtick=0.25)
    return figure(traces, axis("Cutoff", range=[0, 1]), y, 270)


@model_code
def flagged_code(named: NamedModel, cutoffs: Sequence[float] = USUAL_CUTOFFS) -> Snippet:
    """The share of the scored rows that each cutoff calls positive."""
    fit = named.model.fit
    shares = flagged_share(fit.predicted, cutoffs, fit.sample.scored_counts).tolist()
    figures = {
        f"at_{cut}".replace("-", "_"): (
            Code(f"mean(predicted >= {cut})", f"(predicted >= {cut}).mean()"),
            share,
        )
        for cut, share in zip(map(exact, cutoffs), shares, strict=True)
    }
    snippet = results.figures(predicted_lines(named, tuple(cutoffs)), figures, 4)
    return if_calls_hold(named, cutoffs, snippet)
