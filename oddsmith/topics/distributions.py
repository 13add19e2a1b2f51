"""Histograms and bar charts of one column."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_BINS
from oddsmith.basics.wording import listed, number
from oddsmith.datasets import Dataset
from oddsmith.display import palette
from oddsmith.display.charts import Figure, axis, figure, level_axis, values
from oddsmith.display.parts import Heading, Part, quick_chart, side_by_side
from oddsmith.listings import syntax
from oddsmith.listings.snippet import Snippet, planned
from oddsmith.listings.syntax import lines, r_call
from oddsmith.stats.counts import Counts, pick
from oddsmith.stats.pool import LARGEST_VALUE
from oddsmith.stats.preparation import column_of
from oddsmith.tables.columns import as_numbers, kind_of
from oddsmith.topics.columns import level_counts, overview
from oddsmith.topics.registry import exhibit, lesson_code

MOST_BARS = 20
BAR = {"color": palette.faded(palette.DATA, 0.8)}
MOST_LABELLED_BARS = 6


@exhibit
def histograms(data: Dataset, columns: Sequence[str], bins: int = 10) -> list[Part]:
    """A histogram of each numeric column, or a bar chart of each category."""
    if not 1 <= bins <= MAX_BINS:
        raise InputError(f"A histogram takes 1 to {MAX_BINS} bins.")
    charts = [
        _distribution(column_of(data.table, name), data.counts, name, int(bins)) for name in columns
    ]
    if len(charts) == 1:
        return [*charts]
    return side_by_side([[Heading(name), c] for name, c in zip(columns, charts, strict=True)])


def _distribution(column: pd.Series, each: Counts, name: str, bins: int) -> Part:
    if kind_of(column) == "date" or column.isna().all():
        raise InputError(f"{name} holds no numbers or categories to draw.")
    if kind_of(column) == "number":
        numbers = as_numbers(column.dropna())
        if np.abs(numbers).max() > LARGEST_VALUE:
            raise InputError(f"{name} holds a number that is too large to draw.")
        alt = f"Histogram of {name}. {overview(column, each)}."
        if column.nunique() <= MOST_LABELLED_BARS:
            tally = zip(*level_counts(column, each), strict=True)
            alt = f"Histogram of {name}. {listed(f'{n:,} rows at {value}' for value, n in tally)}."
        present = pick(each, column.notna().to_numpy())
        return quick_chart(histogram_figure(numbers, name, bins, each=present), alt)
    levels, counts = level_counts(column, each)
    shown = np.sort(np.argsort(-counts, kind="stable")[:MOST_BARS])
    title = name if len(levels) <= MOST_BARS else f"The {MOST_BARS} commonest of {name}"
    figure = count_figure([levels[i] for i in shown], counts[shown].tolist(), title)
    return quick_chart(figure, f"Bar chart of {name}. {overview(column, each)}.")


def histogram_figure(
    numbers: np.ndarray, title: str, bins: int, height: int = 260, each: Counts = None
) -> Figure:
    low, high = numbers.min(), numbers.max()
    # Values that differ only in their last digits cannot be cut into bins.
    if high - low <= (blur := 1e-9 * max(abs(low), abs(high))):
        low, high = low - max(blur, 0.5), high + max(blur, 0.5)
    counts, edges = np.histogram(numbers, bins, (low, high), weights=each)
    # Enough digits to tell one edge from the next.
    digits = max(3, 2 + int(np.log10(np.abs(edges).max() / (edges[1] - edges[0]))))
    bars = {
        "type": "bar",
        "x": values((edges[:-1] + edges[1:]) / 2),
        "y": counts.tolist(),
        "width": float(edges[1] - edges[0]) * 0.94,
        "marker": BAR,
        "hovertext": [
            f"{number(low, digits)} to {number(high, digits)}: {count:,}"
            for (low, high), count in zip(pairwise(edges), counts, strict=True)
        ],
        "hoverinfo": "text",
    }
    if np.count_nonzero(counts) <= MOST_LABELLED_BARS:
        heights = [f"{count:,}" if count else "" for count in counts]
        bars |= {
            "text": heights,
            "textposition": "outside",
            "cliponaxis": False,
            "constraintext": "none",
        }
    return figure([bars], axis(title), _rows_axis(int(counts.max())), height)


def count_figure(levels: list[str], counts: list[int], title: str, height: int = 260) -> Figure:
    bars = {
        "type": "bar",
        "x": list(range(len(levels))),
        "y": counts,
        "marker": BAR,
        "width": 0.8,
        "text": [f"{count:,}" for count in counts],
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    return figure([bars], level_axis(title, levels), _rows_axis(max(counts)), height)


def _rows_axis(most: int) -> dict[str, Any]:
    return axis("Rows", range=[0, 1.15 * most], **({"dtick": 1} if most < 6 else {}))


@lesson_code
def histogram_code(data: Dataset, column: str, bins: int = 0) -> Snippet:
    """R takes `bins` as a suggestion, and by default picks its own. A category gets bars."""
    return planned(data, lambda plan: _histogram(data, plan.variable(data), column, int(bins)))


def _histogram(data: Dataset, table: str, column: str, bins: int) -> Snippet:
    values, code = column_of(data.table, column), syntax.column(table, column)
    show = syntax.show_figure(column, "Rows")
    if kind_of(values) != "number":
        python = lines(
            f"counts = {code.python}.value_counts(sort=False)",
            "figure = go.Figure(go.Bar(x=counts.index, y=counts))",
            show,
        )
        return Snippet(f"barplot(table({code.r}))", python, columns=(column,))
    python = lines(
        f"counts, edges = np.histogram({code.python}.dropna(){f', bins={bins}' if bins else ''})",
        "figure = go.Figure(go.Bar(x=edges[:-1], y=counts, width=np.diff(edges), offset=0))",
        show,
    )
    breaks = [f"breaks = {bins}"] if bins else []
    return Snippet(r_call("hist(", [code.r, *breaks]), python, columns=(column,))
