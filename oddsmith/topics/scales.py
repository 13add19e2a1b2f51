"""Log-odds, odds and probability, and the arithmetic that moves between them."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import expit

from oddsmith.basics.wording import fixed, number, plain
from oddsmith.datasets import Model
from oddsmith.display import palette
from oddsmith.display.charts import axis, dots, figure, line, row_dots
from oddsmith.display.parts import Heading, Part, SideBySide, Stat, Stats, quick_chart
from oddsmith.display.row_names import training_note
from oddsmith.stats.curves import CURVE_POINTS, positions
from oddsmith.topics.registry import exhibit, lesson_function

MARK = {"color": palette.LOGISTIC, "size": 13, "line": {"color": "white", "width": 2}}
# Fixed axes, so that moving a coefficient moves the curve and not the scale.
LOG_ODDS_RANGE = [-10, 10]
ODDS_RANGE = [-0.5, 20]


@exhibit
def conversion(log_odds: float) -> list[Part]:
    """One value on all three scales, with the working."""
    odds = number(float(np.exp(log_odds)), 4)
    stats = [
        Stat("Log-odds", number(log_odds), "any number"),
        Stat("Odds", odds, f"exp({number(log_odds)})"),
        Stat("Probability", number(float(expit(log_odds))), f"{odds} ÷ (1 + {odds})"),
    ]
    return [Stats(stats)]


@exhibit
def three_scales(
    intercept: float,
    slope: float,
    at: float,
    span: Sequence[float] = (-5, 5),
    along: str = "x",
    model: Model | None = None,
) -> list[Part]:
    """A line in log-odds, and what it is in odds and in probability, over a model's data."""
    x = np.linspace(span[0], span[1], CURVE_POINTS)
    line_values, here = intercept + slope * x, intercept + slope * at
    scales: list[tuple[str, str, Any, Sequence[float]]] = [
        ("Log-odds", "a straight line", lambda z: z, LOG_ODDS_RANGE),
        ("Odds", "multiplied at each step", np.exp, ODDS_RANGE),
        ("Probability", "between 0 and 1", expit, [-0.05, 1.05]),
    ]
    columns: list[list[Part]] = []
    for name, shape, scale, y_range in scales:
        curve = np.minimum(scale(line_values), 10 * y_range[1])
        traces = [line(x, curve, palette.LOGISTIC), dots([at], [scale(here)], MARK)]
        if model and name == "Probability":
            first = model.sample.one_by_one(500)
            seen = positions(model.sample, along)[first], model.sample.y[first]
            traces.insert(0, row_dots(*seen))
        value = fixed(here, 2) if name == "Log-odds" else number(float(scale(here)))
        chart = figure(traces, axis(along, range=list(span)), axis("", range=y_range), 220)
        alt = f"{name} against {along}: {shape}. At {plain(at)} the value is {value}."
        columns.append([Heading(f"{name}: {value}"), quick_chart(chart, alt)])
    return [SideBySide(columns), *training_note([model] if model else [])]


@lesson_function
def exp(x: float) -> float:
    """e to the power x."""
    return math.exp(x)


@lesson_function
def log(x: float) -> float:
    """The natural log."""
    return math.log(x)


@lesson_function
def sqrt(x: float) -> float:
    """The square root."""
    return math.sqrt(x)


@lesson_function
def logistic(log_odds: float) -> float:
    """Log-odds to a probability."""
    return expit(log_odds)


@lesson_function
def to_odds(probability: float) -> float:
    """A probability to odds."""
    return probability / (1 - probability)


@lesson_function
def to_log_odds(probability: float) -> float:
    """A probability to log-odds."""
    return math.log(to_odds(probability))
