"""Pictures and tables that a practice problem asks about."""

import inspect
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from oddsmith.basics.wording import fixed, plain
from oddsmith.datasets import Model
from oddsmith.display import palette
from oddsmith.display.charts import axis, dots, figure, line
from oddsmith.display.parts import Chart, Part, Text
from oddsmith.topics.authored import table
from oddsmith.topics.registry import exhibit

STACK_STEP = 0.075


@exhibit
def curve_to_match(
    target: Sequence[float], yours: Sequence[float], end: float, along: str
) -> list[Part]:
    """Two curves from 0 to `end`, each given as an intercept and a slope, and their gap."""
    x = np.linspace(0, end, 61)
    wanted, drawn = (expit(intercept + slope * x) for intercept, slope in (target, yours))
    traces = [
        line(x, wanted, palette.DATA, "dot", name="Target"),
        line(x, drawn, palette.LOGISTIC, name="Your curve"),
    ]
    chart = figure(traces, axis(along), axis("Probability", range=[-0.03, 1.03], dtick=0.25), 270)
    alt = " ".join(
        f"{name} goes from {fixed(curve[0], 3)} at 0 to {fixed(curve[-1], 3)} at {plain(end)}."
        for name, curve in (("The target", wanted), ("Your curve", drawn))
    )
    # The widest gap can fall between the points that are drawn.
    fine = np.linspace(0, end, 6001)
    gap = float(
        np.abs(expit(target[0] + target[1] * fine) - expit(yours[0] + yours[1] * fine)).max()
    )
    verdict = "The curves match." if gap < 1e-9 else f"The widest gap is {fixed(gap, 3)}."
    return [Chart(chart, alt), Text(verdict, "caption")]


@exhibit
def outcome_dots(x: Sequence[float], y: Sequence[int], along: str, outcome: str) -> list[Part]:
    """A dot for each row of a small table. Equal rows are stacked, so that none is hidden."""
    traces, ranges = [], []
    for level, name, colour in ((0, "no", palette.NEGATIVE), (1, "yes", palette.POSITIVE)):
        counts = Counter(value for value, found in zip(x, y, strict=True) if found == level)
        places = [value for value, count in counts.items() for _ in range(count)]
        heights = [
            level + STACK_STEP * (i - (n - 1) / 2) for n in counts.values() for i in range(n)
        ]
        hover = "%{x}<extra></extra>"
        traces.append(dots(places, heights, {"color": colour, "size": 8}, hovertemplate=hover))
        ranges.append(f"“{name}”: {', '.join(map(plain, sorted(places)))}")
    classes = axis(outcome, tickvals=[0, 1], ticktext=["no", "yes"], range=[-0.4, 1.4])
    alt = f"The {along} of each row. Rows with {'; rows with '.join(ranges)}."
    return [Chart(figure(traces, axis(along), classes, 260), alt)]


@exhibit
def model_table(
    model: Model, headers: Sequence[str], rows: Sequence[Sequence[object]], caption: str = ""
) -> list[Part]:
    """A table that quotes a model. It is cached with that model's data, which may be an upload."""
    return inspect.unwrap(table)(headers, rows, caption)
