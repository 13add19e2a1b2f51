"""Predicted probabilities for each level of a category, and the interaction plot of two."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import as_text, fixed, listed
from oddsmith.datasets import Model
from oddsmith.display import palette
from oddsmith.display.charts import Figure, axis, figure, label, level_axis, line, values
from oddsmith.display.parts import Chart, Part, SideBySide, Table, Text
from oddsmith.display.row_names import training_note
from oddsmith.listings import refits
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, column, comment, data_frame, lines, literal, show_figure
from oddsmith.stats import level_probabilities as by_level
from oddsmith.stats.level_probabilities import Level, categories, held_values
from oddsmith.tables.columns import level_text
from oddsmith.topics.level_curves import LEVEL_STYLES, holding, interact
from oddsmith.topics.predictions import given_rows, values_literal
from oddsmith.topics.registry import exhibit, lesson_function, model_code

LIMITS = ["probability", "lower", "upper"]
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "star")


def _columns(model: Model, along: str | None, by: str | None) -> list[str]:
    usable = [name for name in categories(model.sample) if name != by]
    if along is None and not usable:
        raise InputError("This needs a predictor that is a category, or a 0/1 number.")
    return [along or usable[0], *([by] if by else [])]


@exhibit
def level_probabilities(
    model: Model,
    column: str | None = None,
    by: str | None = None,
    held: Mapping[str, Level] | None = None,
) -> list[Part]:
    """The prediction and its interval at each level. With `by`, a line for each level of that."""
    sample, columns = model.sample, _columns(model, column, by)
    found = by_level.level_probabilities(model.fit, columns, held)
    rows = [
        [
            *map(as_text, levels if by else [levels]),
            *(["no estimate", "–"] if np.isnan(p) else [fixed(p, 3), _range(lower, upper)]),
            f"{count:,}",
        ]
        for levels, p, lower, upper, count in found.itertuples()
    ]
    caption = [f"The probability {sample.of_event}, with its 95% interval."]
    if model.kind == "logistic":
        caption.append(
            "Intervals are made in log-odds and turned back, so they stay within 0 to 1."
        )
    if by:
        scale = " in log-odds, even if the lines are not parallel" * (model.kind == "logistic")
        caption.append(
            f"The interaction lets the gaps between the levels of {columns[0]} change with {by}."
            if interact(sample.design, columns)
            else f"With no interaction between them, each level of {by} has the same gaps{scale}."
        )
        if (count := len(found.index.unique(1))) > len(LEVEL_STYLES):
            caption.append(f"The chart has the first {len(LEVEL_STYLES)} of its {count} levels.")
    if found["probability"].isna().any():
        caption.append("A pairing has no estimate if the rows fitted say nothing about it.")
    caption.append(holding(held_values(sample, columns, held)))
    alt = f"The probability {sample.of_event} by {listed(columns)}. The table has the figures."
    table = Table([*columns, "Probability", "95% interval", "Rows"], rows, copyable=True)
    pictures = SideBySide([[Chart(level_figure(found, model.kind), alt)], [table]])
    return [pictures, Text(" ".join(caption).strip(), "caption"), *training_note([model])]


def _range(lower: float, upper: float) -> str:
    return f"{fixed(lower, 3)} to {fixed(upper, 3)}"


def level_figure(found: pd.DataFrame, kind: str) -> Figure:
    """The first index goes along the axis, and any second one gets a line for each level."""
    levels, is_crossed = found.index.unique(0), found.index.nlevels > 1
    groups = {None: found}
    if is_crossed:
        groups = {by: found.xs(by, level=1) for by in found.index.unique(1)[: len(LEVEL_STYLES)]}
    traces = []
    for place, (by, group) in enumerate(groups.items()):
        color, dash = LEVEL_STYLES[place] if is_crossed else (palette.MODEL_COLOUR[kind], "solid")
        p, lower, upper = (group[name].to_numpy() for name in LIMITS)
        x = np.arange(len(levels)) + 0.08 * (place - (len(groups) - 1) / 2)
        trace = line(x, p, color, dash, mode="lines+markers" if is_crossed else "markers")
        trace["line"]["width"] = 2
        bars = {"array": values(upper - p), "arrayminus": values(p - lower), "color": color}
        trace |= {
            "marker": {"color": color, "size": 10, "symbol": SYMBOLS[place]},
            "error_y": bars | {"thickness": 1.5, "width": 4},
            "hovertemplate": "%{y:.3f}<extra></extra>",
        }
        if is_crossed:
            trace["name"] = label(f"{found.index.names[1]} = {as_text(by)}")
        traces.append(trace)
    along = level_axis(str(found.index.names[0]), list(map(as_text, levels)))
    return figure(traces, along, axis("Probability", rangemode="tozero"), 320)


@model_code
def level_probability_code(
    named: NamedModel,
    column: str | None = None,
    by: str | None = None,
    held: Mapping[str, Level] | None = None,
) -> Snippet:
    """The prediction and its interval at each level, printed and drawn."""
    model, columns = named.model, _columns(named.model, column, by)
    found = by_level.level_probabilities(model.fit, columns, held).dropna()
    moving = found.index.to_frame(index=False).to_dict("list")
    rows = given_rows(model.sample, held_values(model.sample, columns, held) | moving)
    grid = {name: values_literal(model.sample, name, rows[name].tolist()) for name in rows.columns}
    pieces = [
        comment("Predicted probabilities, with 95% intervals."),
        data_frame("grid", grid),
        _band(named),
    ]
    table = found[LIMITS].set_axis(range(1, len(found) + 1))
    printed = refits.printing(pieces, table.round(4))
    return refits.together([printed, Snippet(*_plot(columns))])


def _band(named: NamedModel) -> Code:
    name, logistic = named.names.model, named.model.kind == "logistic"
    reach = "qnorm(0.975)" if logistic else f"qt(0.975, {name}$df.residual)"
    r = lines(
        f"link <- predict({name}, newdata = grid, se.fit = TRUE)",
        f"reach <- {reach} * link$se.fit",
        "middle <- link$fit",
        "shown <- cbind(probability = middle, lower = middle - reach, upper = middle + reach)",
        f"shown <- round({'plogis(shown)' if logistic else 'shown'}, 4)",
        "rownames(shown) <- rownames(grid)",
    )
    python = lines(
        f"band = {name}.get_prediction({named.names.design}(grid)).summary_frame()",
        'shown = band[["mean", "mean_ci_lower", "mean_ci_upper"]].round(4)',
        'shown.columns, shown.index = ["probability", "lower", "upper"], grid.index + 1',
    )
    return Code(r, python)


def _plot(columns: list[str]) -> Code:
    along, by = (column("grid", name) for name in (columns[0], columns[-1]))
    is_crossed = len(columns) > 1
    x_title, legend = (literal(name) for name in (columns[0], columns[-1]))
    r = lines(
        f"level <- factor({along.r}, unique({along.r}))",
        f"group <- factor({by.r}, unique({by.r}))" * is_crossed,
        f"ggplot(data.frame(shown, level{', group' * is_crossed}), aes(",
        "  level, probability, ymin = lower, ymax = upper"
        + ", color = group, group = group" * is_crossed,
        ")) +",
        "  geom_pointrange(position = position_dodge(0.2)) +",
        "  geom_line(position = position_dodge(0.2)) +" * is_crossed,
        f"  labs(x = {x_title.r}{f', color = {legend.r}' * is_crossed})",
    )
    python = lines(
        "p, lower, upper = shown.to_numpy().T",
        f"figure = px.{'line' if is_crossed else 'scatter'}(",
        f"    x={along.python}.astype(str), y=p, error_y=upper - p, error_y_minus=p - lower,",
        f"    color={by.python}.astype(str), markers=True," * is_crossed,
        ').update_xaxes(type="category")',
        show_figure(columns[0], "Probability"),
    )
    return Code(r, python)


@lesson_function
def probabilities_by_level(
    model: Model, column: str, held: Mapping[str, Level] | None = None
) -> dict[str, dict[str, float]]:
    """For each level of a category: probability, lower, upper and rows."""
    found = by_level.level_probabilities(model.fit, [column], held)
    return found.rename(index=level_text).to_dict("index")
