"""A curve for each level of a category, which is how an interaction is seen."""

from collections.abc import Mapping
from typing import Literal

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import as_text, listed, number, plain
from oddsmith.datasets import Model
from oddsmith.display import palette
from oddsmith.display.charts import Figure, axis, figure, label, line
from oddsmith.display.parts import Chart, Part, Text
from oddsmith.display.row_names import training_note
from oddsmith.stats.curves import CURVE_POINTS, positions
from oddsmith.stats.design import Design
from oddsmith.stats.effects import typical_row
from oddsmith.topics.registry import exhibit

# The dashes tell the levels apart without the colours.
LEVEL_STYLES = (
    (palette.LOGISTIC, "solid"),
    ("#1E9478", "dash"),
    (palette.POSITIVE, "dot"),
    ("#A8851A", "dashdot"),
    ("#CC5FA0", "longdash"),
    (palette.DATA, "longdashdot"),
)


def number_category_pairs(design: Design) -> list[tuple[str, str]]:
    """Every number with every category, those that interact first."""
    numbers = [v.column for v in design.variables if not v.levels]
    pairs = [(name, v.column) for name in numbers for v in design.variables if v.levels]
    return sorted(pairs, key=lambda pair: not _interact(design, pair))


def _interact(design: Design, pair: tuple[str, str]) -> bool:
    return pair in design.interactions or pair[::-1] in design.interactions


@exhibit
def level_curves(
    model: Model,
    along: str | None = None,
    by: str | None = None,
    scale: Literal["probability", "log-odds"] = "probability",
    up_to: float | None = None,
) -> list[Part]:
    """A fitted curve along a number for each level of a category; `up_to` trims a long tail."""
    sample = model.sample
    if scale not in ("probability", "log-odds"):
        raise InputError('The scale is "probability" or "log-odds".')
    pairs = [
        pair
        for pair in number_category_pairs(sample.design)
        if along in (None, pair[0]) and by in (None, pair[1])
    ]
    if not pairs:
        raise InputError("A curve for each level needs two predictors: a number and a category.")
    along, by = pairs[0]
    in_log_odds = scale == "log-odds" and model.kind == "logistic"
    predict = model.fit.link if in_log_odds else model.fit.predict
    held = {name: value for name, value in typical_row(sample).items() if name not in pairs[0]}
    levels = sample.design.variable(by).levels
    curves = {
        level: (x, predict(pd.DataFrame({**held, by: level, along: x})))
        for level, x in _grids(model, along, by, np.inf if up_to is None else up_to).items()
    }
    alt = " ".join(
        f"For {level}, the fit runs from {number(y[0])} where {along} is {number(x[0])} to "
        f"{number(y[-1])} at {number(x[-1])}."
        for level, (x, y) in curves.items()
    )
    caption = [
        f"The {'log-odds' if in_log_odds else 'probability'} that {sample.event}. Each curve "
        f"covers only the values of {along} seen at its level of {by}"
        + ("." if up_to is None else f", up to {plain(up_to)}."),
        "The interaction gives each level its own slope."
        if _interact(sample.design, pairs[0])
        else "With no interaction between them, the levels share one slope"
        + (" in log-odds." if model.kind == "logistic" else "."),
    ]
    if len(curves) < len(levels):
        caption.append(f"{len(curves)} of the {len(levels)} levels are drawn: the commonest.")
    if held:
        where = listed((f"{name} = {as_text(value)}" for name, value in held.items()), 40)
        caption.append(f"The model holds {where}.")
    parts: list[Part] = [
        Chart(level_curve_figure(curves, along, in_log_odds), alt),
        Text(" ".join(caption), "caption"),
        *training_note([model]),
    ]
    if model.fit.unsound:
        parts.append(
            Text("This fit has no sound estimates, so do not trust its slopes.", "warning")
        )
    return parts


def _grids(model: Model, along: str, by: str, up_to: float) -> dict[str, np.ndarray]:
    """Where to predict for each of the commonest levels, so that no curve outruns its data."""
    x, group = positions(model.sample, along), positions(model.sample, by).astype(int)
    counts = np.bincount(group[x <= up_to])
    if not counts.any():
        raise InputError(f"No row has {along} of {plain(up_to)} or less.")
    commonest = np.argsort(-counts, kind="stable")[: len(LEVEL_STYLES)]
    levels = model.sample.design.variable(by).levels
    return {
        levels[code]: np.linspace(seen.min(), min(seen.max(), up_to), CURVE_POINTS)
        for code in np.sort(commonest[counts[commonest] > 0])
        for seen in [x[group == code]]
    }


def level_curve_figure(
    curves: Mapping[str, tuple[np.ndarray, np.ndarray]], along: str, in_log_odds: bool
) -> Figure:
    """`curves` gives each level's x and y."""
    traces = [
        # A level seen at one value only has no line to draw.
        line(x, y, colour, dash, name=label(level), mode="lines" if np.ptp(x) else "markers")
        for (level, (x, y)), (colour, dash) in zip(curves.items(), LEVEL_STYLES, strict=False)
    ]
    y_axis = axis("Log-odds") if in_log_odds else axis("Probability", rangemode="tozero")
    return figure(traces, axis(along), y_axis, 320)
