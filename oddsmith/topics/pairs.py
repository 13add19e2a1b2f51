"""A few columns, each drawn against every other."""

import re
import textwrap
from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_PAIRED
from oddsmith.basics.wording import counted, fixed, listed
from oddsmith.datasets import Dataset
from oddsmith.display import palette
from oddsmith.display.charts import Figure, Trace, axis, dots, figure, label, level_axis, values
from oddsmith.display.parts import Chart, Part, Table, Text
from oddsmith.listings.plan import Plan
from oddsmith.listings.snippet import Snippet, planned
from oddsmith.listings.syntax import lines, vector
from oddsmith.stats import pairs
from oddsmith.stats.counts import pick
from oddsmith.stats.groups import box
from oddsmith.stats.pairs import Measured, crowding, measured
from oddsmith.stats.preparation import column_of, numbers_of
from oddsmith.topics.groups import box_traces, level_colour
from oddsmith.topics.registry import exhibit, lesson_code, lesson_function

GAP = 0.035
PANEL_HEIGHT = 135


@exhibit
def pairs_plot(data: Dataset, columns: Sequence[str]) -> list[Part]:
    """Every pair among two to four columns, with the correlations of the numeric ones."""
    names = list(dict.fromkeys(columns))
    if not 2 <= len(names) <= MAX_PAIRED:
        raise InputError(f"Pick 2 to {MAX_PAIRED} columns. More would be too small to read.")
    shown = measured(data.table, names, data.counts)
    caption = (
        f"Drawn from {counted(shown[0].size, 'complete row')}. A bigger dot holds more of "
        "them. A box holds the middle half of its group; outliers are not drawn."
    )
    rows = [
        [f"{x.name} and {y.name}", fixed(pairs.correlation(x, y), 2)]
        for x, y in combinations([column for column in shown if not column.levels], 2)
    ]
    chart = Chart(pairs_figure(shown), f"A small plot of each pair among {listed(names)}.")
    return [chart, Text(caption, "caption"), *[Table(["Pair", "Correlation"], rows)] * bool(rows)]


def pairs_figure(columns: Sequence[Measured]) -> Figure:
    """The lower triangle. Panels in a column share their x axis, and those in a row their y."""
    size = len(columns) - 1
    traces = [
        {**trace, "xaxis": _numbered("x", i), "yaxis": _numbered("y", size - j)}
        for i, j in combinations(range(len(columns)), 2)
        for trace in _panel(columns[i], columns[j])
    ]
    axes = {}
    for i in range(size):
        domain = [i / size + GAP * (i > 0), (i + 1) / size]
        axes[_numbered("xaxis", i)] = _axis(columns[i], domain, "y")
        axes[_numbered("yaxis", i)] = _axis(columns[size - i], domain, "x")
    return figure(traces, axes.pop("xaxis"), axes.pop("yaxis"), 90 + PANEL_HEIGHT * size, **axes)


def _numbered(name: str, index: int) -> str:
    return f"{name}{index + 1}" if index else name


def _axis(column: Measured, domain: list[float], anchor: str) -> dict[str, Any]:
    base = level_axis("", column.levels) if column.levels else axis("", nticks=4)
    # Long names are broken between their words, to fit a panel on a phone.
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[._]", " ", column.name)
    title = "<br>".join(map(label, textwrap.wrap(words, 13, max_lines=3, placeholder="…")))
    return base | {
        "title": {"text": title, "standoff": 6, "font": {"size": 12}},
        "tickfont": {"size": 11},
        "domain": domain,
        "anchor": anchor,
        "showgrid": False,
        "showline": True,
    }


def _panel(x: Measured, y: Measured) -> list[Trace]:
    if x.levels and not y.levels:
        return [
            box_traces(
                box(y.values[rows], pick(y.counts, rows)), at, level_colour(at, len(x.levels))
            )[0]
            for at in np.unique(x.values).astype(int).tolist()
            for rows in [x.values == at]
        ]
    across, up, counts = crowding(x, y)
    widest = 20 if x.levels else 11
    size = values(np.maximum(widest * np.sqrt(counts / counts.max()), 2), 2)
    marker = {"color": palette.DATA, "size": size, "line": {"width": 0}}
    hover = "%{customdata:,} rows<extra></extra>"
    return [dots(across, up, marker, customdata=counts.tolist(), hovertemplate=hover)]


@lesson_code
def pairs_code(data: Dataset, columns: Sequence[str]) -> Snippet:
    """Every pair of these columns, with a dot for each row."""
    names = tuple(dict.fromkeys(str(column_of(data.table, name).name) for name in columns))
    chosen = vector(names)

    def write(plan: Plan) -> Snippet:
        table = plan.variable(data)
        r = lines(
            f"rows <- {table}[{chosen.r}]",
            "# With the GGally package, ggpairs(rows) draws boxes for the categories.",
            "pairs(data.matrix(rows))",
        )
        python = lines(f"rows = {table}[{chosen.python}]", "px.scatter_matrix(rows).show()")
        return Snippet(r, python, columns=names)

    return planned(data, write)


@lesson_function
def correlation(data: Dataset, first: str, second: str) -> float:
    """Pearson's r between two numeric columns, in the rows that have both."""
    for name in (first, second):
        numbers_of(data.table, name)
    return pairs.correlation(*pairs.measured(data.table, [first, second], data.counts))
