"""A curve for each level of a category, which is how an interaction is seen."""

from collections.abc import Mapping, Sequence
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
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import (
    Code,
    column,
    comment,
    data_frame,
    joined,
    lines,
    literal,
    r_call,
    show_figure,
    vector,
)
from oddsmith.stats.counts import pick, tally
from oddsmith.stats.curves import CURVE_POINTS, positions
from oddsmith.stats.design import Design
from oddsmith.stats.level_probabilities import (
    Level,
    categories,
    held_values,
    level_codes,
    levels_of,
)
from oddsmith.stats.sample import Sample
from oddsmith.topics.predictions import given_rows, values_literal
from oddsmith.topics.registry import exhibit, model_code

# The dashes tell the levels apart without the colours.
LEVEL_STYLES = (
    (palette.LOGISTIC, "solid"),
    ("#1E9478", "dash"),
    (palette.POSITIVE, "dot"),
    ("#A8851A", "dashdot"),
    ("#CC5FA0", "longdash"),
    (palette.DATA, "longdashdot"),
)


def number_category_pairs(sample: Sample) -> list[tuple[str, str]]:
    """Every number with every category or 0/1 number, those that interact first."""
    groups = categories(sample)
    pairs = [(name, by) for name in sample.spec.predictors if name not in groups for by in groups]
    return sorted(pairs, key=lambda pair: not interact(sample.design, pair))


def interact(design: Design, pair: Sequence[str]) -> bool:
    return any(set(pair) == set(crossed) for crossed in design.interactions)


def holding(held: Mapping[str, Level]) -> str:
    where = listed((f"{name} = {as_text(value)}" for name, value in held.items()), 40)
    return f"The model holds {where}." if held else ""


def _pair(sample: Sample, along: str | None, by: str | None) -> tuple[str, str]:
    for pair in number_category_pairs(sample):
        if along in (None, pair[0]) and by in (None, pair[1]):
            return pair
    raise InputError("A curve for each level needs two predictors: a number and a category.")


@exhibit
def level_curves(
    model: Model,
    along: str | None = None,
    by: str | None = None,
    scale: Literal["probability", "log-odds"] = "probability",
    up_to: float | None = None,
    held: Mapping[str, Level] | None = None,
) -> list[Part]:
    """A fitted curve along a number for each level of a category; `up_to` trims a long tail."""
    sample = model.sample
    if scale not in ("probability", "log-odds"):
        raise InputError('The scale is "probability" or "log-odds".')
    along, by = pair = _pair(sample, along, by)
    in_log_odds = scale == "log-odds" and model.kind == "logistic"
    predict = model.fit.link if in_log_odds else model.fit.predict
    held, levels = held_values(sample, pair, held), levels_of(sample, by)
    # A bare 0 or 1 would say nothing in the key.
    named = "" if sample.design.variable(by).levels else f"{by} = "
    curves = {
        named + as_text(level): (x, predict(pd.DataFrame({**held, by: level, along: x})))
        for level, x in _grids(model, along, by, np.inf if up_to is None else up_to).items()
    }
    alt = " ".join(
        f"For {level}, the fit runs from {number(y[0])} where {along} is {number(x[0])} to "
        f"{number(y[-1])} at {number(x[-1])}."
        for level, (x, y) in curves.items()
    )
    caption = [
        f"The {'log-odds' if in_log_odds else 'probability'} {sample.of_event}. Each curve "
        f"covers only the values of {along} seen at its level of {by}"
        + ("." if up_to is None else f", up to {plain(up_to)}."),
        "The interaction gives each level its own slope."
        if interact(sample.design, pair)
        else "With no interaction between them, the levels share one slope"
        + (" in log-odds." if model.kind == "logistic" else "."),
    ]
    if len(curves) < len(levels):
        caption.append(f"{len(curves)} of the {len(levels)} levels are drawn: the commonest.")
    if held:
        caption.append(holding(held))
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


def _grids(model: Model, along: str, by: str, up_to: float) -> dict[Level, np.ndarray]:
    """Where to predict for each of the commonest levels, so that no curve outruns its data."""
    x, group = positions(model.sample, along), level_codes(model.sample, by)
    counts = tally(group[x <= up_to], pick(model.sample.counts, x <= up_to))
    if not counts.any():
        raise InputError(f"No row has {along} of {plain(up_to)} or less.")
    commonest = np.argsort(-counts, kind="stable")[: len(LEVEL_STYLES)]
    levels = levels_of(model.sample, by)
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


@model_code
def level_curve_code(
    named: NamedModel,
    along: str | None = None,
    by: str | None = None,
    held: Mapping[str, Level] | None = None,
) -> Snippet:
    """A fitted curve along a number for each level of a category."""
    sample, names = named.model.sample, named.names
    along, by = pair = _pair(sample, along, by)
    grids = _grids(named.model, along, by, np.inf)
    starts = {by: list(grids), along: [x[0] for x in grids.values()]}
    rows = given_rows(sample, held_values(sample, pair, held) | starts)
    grid = {name: values_literal(sample, name, rows[name].tolist()) for name in rows.columns}
    x, group, ends = (
        column("grid", along),
        column("grid", by),
        vector(x[-1] for x in grids.values()),
    )
    titles = {"x": along, "y": "Probability", "color": by, "linetype": by}
    r = lines(
        f"along <- c(mapply(seq, {x.r}, {ends.r}, length.out = {CURVE_POINTS}))",
        f"grid <- grid[rep(seq_len(nrow(grid)), each = {CURVE_POINTS}), ]",
        f"{x.r} <- along",
        f'predicted <- predict({names.model}, newdata = grid, type = "response")',
        f"ggplot(data.frame(along, predicted, level = factor({group.r})), aes(along, predicted)) +",
        "  geom_line(aes(color = level, linetype = level)) +",
        r_call(
            "  labs(",
            [f"{name} = {literal(text).r}" for name, text in titles.items()],
        ),
    )
    python = lines(
        f"along = np.linspace({x.python}, {ends.python}, {CURVE_POINTS}).T.ravel()",
        f"grid = grid.loc[grid.index.repeat({CURVE_POINTS})].reset_index(drop=True)",
        f"{x.python} = along",
        f"predicted = {names.model}.predict({names.design}(grid))",
        f"figure = px.line(x=along, y=predicted, color={group.python}.astype(str))",
        show_figure(along, "Probability"),
    )
    note = comment("A curve for each level, over the values seen at that level.")
    return Snippet(*joined([note, data_frame("grid", grid), Code(r, python)]))
