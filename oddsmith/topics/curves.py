"""Fitted lines and curves, with their bands, over the data."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd

from oddsmith.basics.wording import as_text, fixed, listed, number
from oddsmith.datasets import Model
from oddsmith.display import charts, palette
from oddsmith.display.charts import MOST_DOTS, Figure, Trace, axis, dots, figure, line, values
from oddsmith.display.parts import Part, Text, model_heading, quick_chart, side_by_side
from oddsmith.display.row_names import training_note
from oddsmith.listings import syntax
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, column, exact, lines, literal, python_call, r_call
from oddsmith.listings.terms import level_literal
from oddsmith.stats.classification import is_impossible
from oddsmith.stats.curves import Curve, fitted_curve, positions, shares_along
from oddsmith.stats.design import Variable
from oddsmith.stats.effects import typical_value
from oddsmith.stats.sample import Sample
from oddsmith.tables.columns import as_numbers
from oddsmith.tables.quoting import r_name
from oddsmith.topics.predictions import given_rows, values_literal
from oddsmith.topics.registry import exhibit, model_code

Dots = Literal["auto", "rows", "shares"]
GRID_POINTS = 200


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

    pictures: list[Part] = (
        [chart(range(len(models)))]
        if together
        else side_by_side(
            [[model_heading(model.kind), chart([i])] for i, model in enumerate(models)]
        )
    )
    caption = f"The probability {sample.of_event}, with its 95% confidence band. {legend}"
    if others:
        where = listed((f"{name} = {as_text(value)}" for name, value in others.items()), 40)
        caption += f" The models hold {where}; the dots do not, so the two need not meet."
    return [*pictures, Text(caption, "caption"), *training_note(models)]


def _data_dots(sample: Sample, along: str, dots: Dots) -> tuple[Trace, str]:
    x, y = positions(sample, along), sample.y
    levels = sample.design.variable(along).levels
    row = "training row" if sample.spec.split else "row"
    # Dots for counted rows would lie on top of one another, and hide the counts.
    if (
        dots == "auto"
        and sample.counts is None
        and not levels
        and sample.size <= MOST_DOTS
        and len(np.unique(x)) > 12
    ):
        dots = "rows"
    if dots != "rows":
        shares = shares_along(sample, along)
        return charts.share_dots(
            shares
        ), f"Each gray dot is the observed share in a group of {row}s."
    return charts.some_row_dots(x, y, sample.counts, MOST_DOTS, row)


def _describe(kind: str, curve: Curve, along: str) -> str:
    ends = [curve.levels[i] if curve.levels else number(curve.x[i]) for i in (0, -1)]
    first, last = (fixed(curve.prediction[i], 2) for i in (0, -1))
    return f"The {kind} model predicts {first} where {along} is {ends[0]} and {last} at {ends[1]}."


def probability_range(predictions: Sequence[np.ndarray]) -> tuple[float, float]:
    """0 to 1, with room for impossible predictions but not so much that the rest is flattened."""
    every = np.concatenate([[0.0, 1.0], *predictions])
    return max(float(np.nanmin(every)), -1.0) - 0.12, min(float(np.nanmax(every)), 2.0) + 0.12


def curve_figure(
    curves: Mapping[str, Curve],
    data: Trace,
    along: str,
    y_range: tuple[float, float],
    marks: Mapping[str, tuple[np.ndarray, np.ndarray]],
    height: int = 280,
) -> Figure:
    """`curves` and `marks` are keyed by the kind of model."""
    traces = [data]
    for kind, curve in curves.items():
        name = {"meta": "fit"} | ({"name": kind.capitalize()} if len(curves) > 1 else {})
        traces += (_level_traces if curve.levels else _line_traces)(kind, curve, name)
    traces += [_mark_trace(kind, *points) for kind, points in marks.items()]
    levels = next(iter(curves.values())).levels
    shapes, annotations = impossible_zones(y_range, labelled="linear" in curves)
    return figure(
        traces,
        charts.level_axis(along, levels) if levels else axis(along),
        axis("Probability", range=list(y_range), dtick=0.25 if np.ptp(y_range) < 1.8 else 0.5),
        height,
        shapes=shapes,
        annotations=annotations,
    )


def impossible_zones(
    y_range: tuple[float, float], labelled: bool = True
) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Shading below 0 and above 1, and its labels."""
    wash = {"fillcolor": palette.faded(palette.WARNING, 0.09), "line": {"width": 0}}
    across = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "layer": "below", **wash}
    note = {
        "text": "impossible",
        "xref": "paper",
        "x": 0.5,
        "showarrow": False,
        "font": {"size": 11},
    }
    low, high = y_range
    shapes = [{**across, "y0": low, "y1": 0}, {**across, "y0": 1, "y1": high}]
    labels = [{**note, "y": low, "yanchor": "bottom"}, {**note, "y": high, "yanchor": "top"}]
    return shapes, labels if labelled else []


def _line_traces(kind: str, curve: Curve, name: dict[str, Any]) -> list[Trace]:
    colour, known = palette.MODEL_COLOUR[kind], np.isfinite(curve.lower)
    band = {
        "type": "scatter",
        "mode": "none",
        "x": values(np.r_[curve.x[known], curve.x[known][::-1]]),
        "y": values(np.r_[curve.upper[known], curve.lower[known][::-1]], 4),
        "fill": "toself",
        "fillcolor": palette.faded(colour, 0.18),
        "hoverinfo": "skip",
    }
    traces = [band, charts.model_line(kind, curve.x, curve.prediction, **name)]
    outside = is_impossible(curve.prediction) & np.isfinite(curve.prediction)
    if outside.any():
        traces.append(line(curve.x, np.where(outside, curve.prediction, np.nan), palette.WARNING))
    return traces


def _level_traces(kind: str, curve: Curve, name: dict[str, Any]) -> list[Trace]:
    colour = palette.MODEL_COLOUR[kind]
    bars = {
        "array": values(curve.upper - curve.prediction),
        "arrayminus": values(curve.prediction - curve.lower),
        "color": colour,
    }
    marker = charts.model_marker(kind)
    beside = curve.x + (0.12 if kind == "logistic" else -0.12)
    hover = "%{y:.3f}<extra></extra>"
    return [dots(beside, curve.prediction, marker, error_y=bars, hovertemplate=hover, **name)]


def _mark_trace(kind: str, x: np.ndarray, y: np.ndarray) -> Trace:
    colours = np.where(is_impossible(y), palette.WARNING, palette.MODEL_COLOUR[kind]).tolist()
    marker = charts.model_marker(kind, 14) | {
        "color": colours,
        "line": {"color": "white", "width": 2},
    }
    return dots(x, y, marker, cliponaxis=False)


@model_code
def curve_code(
    named: NamedModel, along: str | None = None, held: Mapping[str, Any] | None = None
) -> Snippet:
    """The fit along one predictor, by default the first number, with the others held still."""
    sample = named.model.sample
    variables = sample.design.variables
    variable = sample.design.variable(along or default_axis(sample))
    row = given_rows(sample, {n: v for n, v in (held or {}).items() if n != variable.column})
    columns = {
        name: level_literal(sample, name, value) if isinstance(value, str) else literal(value)
        for name, value in row.iloc[0].items()
    }
    grid = syntax.data_frame("grid", columns | {variable.column: _grid_values(sample, variable)})
    simple = variables == (Variable(variable.column),) and not named.model.fit.is_firth
    r = _smooth(named, variable) if simple else lines(grid.r, _r_band(named, variable))
    return Snippet(r, lines(grid.python, _python_band(named, variable)))


def _grid_values(sample: Sample, variable: Variable) -> Code:
    if variable.levels:
        return values_literal(sample, variable.column, list(variable.levels))
    values = as_numbers(sample.table[variable.column])[sample.rows]
    ends = f"{exact(values.min())}, {exact(values.max())}"
    return Code(f"seq({ends}, length.out = {GRID_POINTS})", f"np.linspace({ends}, {GRID_POINTS})")


def _ggplot(named: NamedModel, variable: Variable, *layers: str) -> str:
    axes = f"aes(x = {r_name(variable.column)}, y = {r_name(named.names.outcome)})"
    jitter = "geom_jitter(width = 0.2, height = 0, alpha = 0.3)"
    points = jitter if variable.levels else "geom_point(alpha = 0.3)"
    return " +\n  ".join([f"ggplot(data = {named.r_rows}, {axes})", points, *layers])


def _smooth(named: NamedModel, variable: Variable) -> str:
    linear = named.model.kind == "linear"
    method = '"lm"' if linear else '"glm", method.args = "binomial"'
    band = ", se = FALSE" if named.model.fit.unsound else ""
    return _ggplot(named, variable, f"geom_smooth(method = {method}, formula = y ~ x{band})")


def _r_band(named: NamedModel, variable: Variable) -> str:
    name, x = named.names.model, f"x = {column('grid', variable.column).r}"
    if named.model.kind == "linear":
        steps = [
            f'predicted <- predict({name}, newdata = grid, interval = "confidence")',
            f"band <- data.frame({x}, predicted)",
        ]
    else:
        limits = (("fit", ""), ("lwr", " - reach"), ("upr", " + reach"))
        steps = [
            f"predicted <- predict({name}, newdata = grid, se.fit = TRUE)",
            "reach <- qnorm(0.975) * predicted$se.fit",
            r_call(
                "band <- data.frame(", [x, *(f"{n} = plogis(predicted$fit{r})" for n, r in limits)]
            ),
        ]
    spread, middle = ("errorbar", "point") if variable.levels else ("ribbon", "line")
    look = "width = 0.2" if variable.levels else "alpha = 0.2"
    layers = [
        f"geom_{spread}(data = band, aes(x = x, y = fit, ymin = lwr, ymax = upr), {look})",
        f'geom_{middle}(data = band, aes(x = x, y = fit), colour = "blue")',
    ]
    return lines(*steps, _ggplot(named, variable, *layers[bool(named.model.fit.unsound) :]))


def _python_band(named: NamedModel, variable: Variable) -> str:
    names, sound = named.names, not named.model.fit.unsound
    x, y = (column(names.train, name).python for name in (variable.column, names.outcome))
    along, mode = column("grid", variable.column).python, "markers" if variable.levels else "lines"
    title = syntax.plot_title(variable.column)
    axis = [f"title={title}", *['type="category"'] * bool(variable.levels)]
    limits = (("lower", "Lower 95% limit"), ("upper", "Upper 95% limit")) if sound else ()
    return lines(
        f"band = {names.model}.get_prediction({names.design}(grid)).summary_frame()",
        "figure = go.Figure()",
        python_call(
            "figure.add_scatter(",
            [f"x={x}", f"y={y}", 'mode="markers"', "opacity=0.3", 'name="Data"'],
        ),
        *(
            python_call(
                "figure.add_scatter(",
                [f"x={along}", f'y=band["{values}"]', f'mode="{mode}"', f'name="{label}"'],
            )
            for values, label in [("mean", "Fit"), *((f"mean_ci_{s}", t) for s, t in limits)]
        ),
        python_call("figure.update_xaxes(", axis),
        'figure.update_yaxes(title="Probability")',
        "figure.show()",
    )
