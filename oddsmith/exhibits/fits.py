"""The fitted models: their curves, their predictions and the threshold that cuts them."""

from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np
import pandas as pd

from oddsmith.datasets import Model
from oddsmith.errors import InputError
from oddsmith.exhibits.parts import (
    Panel,
    Part,
    Stat,
    Stats,
    Table,
    Text,
    model_heading,
    quick_chart,
    side_by_side,
)
from oddsmith.exhibits.registry import exhibit
from oddsmith.exhibits.row_names import training_note
from oddsmith.exhibits.unscored import separation_note, warnings
from oddsmith.figures.base import Trace
from oddsmith.figures.curves import curve_figure, probability_range, row_dots, share_dots
from oddsmith.figures.threshold import panel_data
from oddsmith.stats.classification import is_impossible
from oddsmith.stats.curves import Curve, fitted_curve, observed_shares, positions
from oddsmith.stats.doubts import PLACES, Predictions
from oddsmith.stats.effects import typical_value
from oddsmith.stats.sample import Sample
from oddsmith.wording import as_text, fixed, listed, number, percent, plain

MOST_DOTS = 500
Dots = Literal["auto", "rows", "shares"]


def default_axis(sample: Sample) -> str:
    """The first numeric predictor, since only a number gives a curve."""
    variables = sample.design.variables
    return next((v for v in variables if not v.levels), variables[0]).column


@exhibit
def fit_curves(
    models: Sequence[Model],
    along: str | None = None,
    held: Mapping[str, float | str] | None = None,
    mark: Sequence[float] = (),
    dots: Dots = "auto",
    together: bool = False,
) -> list[Part]:
    """Each model's curve and band over the data; `mark` picks out predictions at these values."""
    sample = models[0].sample
    along = along or default_axis(sample)
    others = {
        name: held[name] if held and name in held else typical_value(sample, name)
        for name in sample.spec.predictors
        if name != along
    }
    curves = [fitted_curve(model.fit, along, others, mark) for model in models]
    marks = [
        (np.array(mark), model.fit.predict(pd.DataFrame({**others, along: mark})))
        for model in models
        if mark
    ]
    y_range = probability_range([curve.prediction for curve in curves])
    data, legend = _data_dots(sample, along, dots)

    def chart(chosen: Sequence[int]) -> Part:
        drawn = {str(models[i].kind): curves[i] for i in chosen}
        marked = {str(models[i].kind): marks[i] for i in chosen if marks}
        alt = " ".join(_describe(kind, curve, along) for kind, curve in drawn.items())
        return quick_chart(curve_figure(drawn, data, along, y_range, marked), alt)

    charts: list[Part] = (
        [chart(range(len(models)))]
        if together
        else side_by_side(
            [[model_heading(model.kind), chart([i])] for i, model in enumerate(models)]
        )
    )
    caption = f"The probability that {sample.event}, with its 95% confidence band. {legend}"
    if others:
        where = listed((f"{name} = {as_text(value)}" for name, value in others.items()), 40)
        caption += f" The models hold {where}; the dots do not, so the two need not meet."
    return [*charts, Text(caption, "caption"), *training_note(models)]


def _data_dots(sample: Sample, along: str, dots: Dots) -> tuple[Trace, str]:
    x, y = positions(sample, along), sample.y
    levels = sample.design.variable(along).levels
    row = "training row" if sample.spec.split else "row"
    if dots == "auto" and not levels and len(x) <= MOST_DOTS and len(np.unique(x)) > 12:
        dots = "rows"
    if dots != "rows":
        shares = observed_shares(x, y, len(levels)) if levels else observed_shares(x, y)
        return share_dots(shares), f"Each grey dot is the observed share in a group of {row}s."
    if len(x) <= MOST_DOTS:
        return row_dots(x, y), f"Each grey dot is a {row}."
    some = np.random.default_rng(0).choice(len(x), MOST_DOTS, replace=False)
    return row_dots(x[some], y[some]), f"The grey dots are {MOST_DOTS} {row}s picked at random."


def _describe(kind: str, curve: Curve, along: str) -> str:
    ends = [curve.levels[i] if curve.levels else number(curve.x[i]) for i in (0, -1)]
    first, last = (fixed(curve.prediction[i], 2) for i in (0, -1))
    return f"The {kind} model predicts {first} where {along} is {ends[0]} and {last} at {ends[1]}."


@exhibit
def fit_notes(model: Model) -> list[Part]:
    """What there is to know about a fit: rows left out, redundant terms, separation."""
    fits = model.fits
    return [Text(note, "warning" if note == fits.warning else "note") for note in fits.notes]


def _probability_text(probability: float) -> str:
    if np.isnan(probability):
        return "no prediction"
    return fixed(probability, 3) + " (impossible)" * bool(is_impossible(np.array(probability)))


@exhibit
def predictions(models: Sequence[Model], rows: Mapping[str, Sequence[float | str]]) -> list[Part]:
    """A table of what each model predicts for the given values of the predictors."""
    frame = pd.DataFrame(rows)
    predicted = [map(_probability_text, model.fit.predict(frame)) for model in models]
    given = [map(as_text, values) for values in rows.values()]
    headers = [*rows, *(f"{model.kind.capitalize()} model" for model in models)]
    return [Table(headers, list(zip(*given, *predicted, strict=True))), *training_note(models)]


@exhibit
def what_if(models: Sequence[Model], row: Mapping[str, float | str]) -> list[Part]:
    """Each model's prediction for one row, with its interval."""
    sample = models[0].sample
    stats = []
    for model in models:
        predicted, lower, upper = (float(values[0]) for values in model.fit.band(row))
        if np.isnan(predicted):
            raise InputError("There is no prediction here: a log needs a larger value.")
        interval = f"95% interval {fixed(lower, 3)} to {fixed(upper, 3)}"
        note = "No sound interval for this fit" if np.isnan(lower) else interval
        stats.append(Stat(f"{model.kind.capitalize()} model", _probability_text(predicted), note))
    parts: list[Part] = [Stats(stats), Text(f"The probability that {sample.event}.", "caption")]
    beyond = [
        name
        for name, value in row.items()
        if not isinstance(value, str)
        and not (seen := positions(sample, name)).min() <= value <= seen.max()
    ]
    if beyond:
        warning = f"This is beyond the data for {listed(beyond)}, so both models are guessing."
        parts.append(Text(warning, "note"))
    return [*parts, *training_note(models)]


@exhibit
def impossible_share(models: Sequence[Model]) -> list[Part]:
    """How many of the scored rows get a prediction outside 0 to 1."""
    stats = []
    for model in models:
        (below, above), rows = model.fit.impossible, len(model.sample.actual)
        note = f"{below:,} below 0 and {above:,} above 1, of {model.sample.scored}"
        share = percent((below + above) / rows)
        stats.append(Stat(f"Impossible {model.kind} predictions", share, note))
    return [Stats(stats)]


def mse_text(scored: Predictions) -> str:
    return fixed(scored.mse, PLACES) if scored.fit.separation else number(scored.mse)


@exhibit
def scores(models: Sequence[Model], threshold: float = 0.5) -> list[Part]:
    """Mean squared error and the number of right calls, on the scored rows."""
    columns: list[list[Part]] = []
    for model in models:
        scored, counts = Predictions.of(model.fit), model.fit.confusion(threshold)
        right = f"{counts.tn + counts.tp:,} of {counts.total:,}"
        stats = [
            Stat("Mean squared error", mse_text(scored), "lower is better"),
            Stat("Right calls", right, f"at a threshold of {plain(threshold)}"),
        ]
        doubts = [scored.mse_doubt(), scored.calls_doubt([threshold])]
        sound = [stat for stat, doubt in zip(stats, doubts, strict=True) if not doubt]
        shown = [Stats(sound)] if sound else []
        columns.append([model_heading(model.kind), *shown, *warnings(doubts)])
    scope = Text(models[0].sample.scope, "caption")
    return [*side_by_side(columns), scope, *separation_note(models)]


@exhibit
def threshold_panel(
    models: Sequence[Model],
    threshold: float = 0.5,
    costs: Sequence[float] | None = None,
    show_cheapest: bool = True,
    show_baseline: bool = True,
) -> list[Part]:
    """The draggable threshold. `costs` are those of a false positive and a false negative."""
    sample = models[0].sample
    if any(not np.array_equal(model.sample.actual, sample.actual) for model in models):
        raise InputError("The models in one threshold panel must be scored on the same rows.")
    judged = [Predictions.of(model.fit) for model in models]
    call_doubts = [each.calls_doubt() for each in judged]
    scored = [each for each, doubt in zip(judged, call_doubts, strict=True) if not doubt]
    if not scored:
        return warnings(call_doubts)
    rank_doubts = {each.fit.kind: each.ranking_doubt() for each in scored}
    data = panel_data(
        sample.actual,
        {each.fit.kind: each.predicted for each in scored},
        negative=sample.negative,
        positive=sample.positive,
        outcome=sample.spec.outcome,
        scope=" ".join(filter(None, [sample.scope, *call_doubts, *rank_doubts.values()])),
        costs=(costs[0], costs[1]) if costs else None,
        show_cheapest=show_cheapest,
        show_baseline=show_baseline,
        unranked=[kind for kind, doubt in rank_doubts.items() if doubt],
    )
    return [Panel(data, threshold)]
