"""A look at the data before any model."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from oddsmith.datasets import Dataset
from oddsmith.errors import InputError
from oddsmith.exhibits.parts import Heading, Part, Stat, Stats, Table, quick_chart, side_by_side
from oddsmith.exhibits.registry import exhibit
from oddsmith.figures.distributions import MOST_LABELLED_BARS, count_figure, histogram_figure
from oddsmith.stats.preparation import column_of, numbers_of
from oddsmith.stats.sample import LARGEST_VALUE
from oddsmith.tables.columns import as_levels, as_numbers, kind_of
from oddsmith.wording import counted, listed, number

MOST_BARS = 20
MOST_BINS = 500
MOST_ROWS = 100
LONGEST_CELL = 60


def level_counts(column: pd.Series) -> tuple[tuple[str, ...], np.ndarray]:
    codes, levels = as_levels(column)
    return levels, np.bincount(codes[codes >= 0], minlength=len(levels))


def cell_text(value: object) -> str:
    if pd.isna(value):
        return "NA"
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    text = f"{value:.7g}" if isinstance(value, float) and not value.is_integer() else str(value)
    text = text.removesuffix(".0") if isinstance(value, float) else text
    return text if len(text) <= LONGEST_CELL else text[: LONGEST_CELL - 1] + "…"


@exhibit
def histograms(data: Dataset, columns: Sequence[str], bins: int = 10) -> list[Part]:
    """A histogram of each numeric column, or a bar chart of each category."""
    if not 1 <= bins <= MOST_BINS:
        raise InputError(f"A histogram takes 1 to {MOST_BINS} bins.")
    charts = [_distribution(column_of(data.table, name), name, int(bins)) for name in columns]
    if len(charts) == 1:
        return [*charts]
    return side_by_side([[Heading(name), c] for name, c in zip(columns, charts, strict=True)])


def _distribution(column: pd.Series, name: str, bins: int) -> Part:
    if kind_of(column) == "date" or column.isna().all():
        raise InputError(f"{name} holds no numbers or categories to draw.")
    if kind_of(column) == "number":
        numbers = as_numbers(column.dropna())
        if np.abs(numbers).max() > LARGEST_VALUE:
            raise InputError(f"{name} holds a number that is too large to draw.")
        alt = f"Histogram of {name}. {_overview(column)}."
        if column.nunique() <= MOST_LABELLED_BARS:
            tally = zip(*level_counts(column), strict=True)
            alt = f"Histogram of {name}. {listed(f'{n:,} rows at {value}' for value, n in tally)}."
        return quick_chart(histogram_figure(numbers, name, bins), alt)
    levels, counts = level_counts(column)
    shown = np.sort(np.argsort(-counts, kind="stable")[:MOST_BARS])
    title = name if len(levels) <= MOST_BARS else f"The {MOST_BARS} commonest of {name}"
    figure = count_figure([levels[i] for i in shown], counts[shown].tolist(), title)
    return quick_chart(figure, f"Bar chart of {name}. {_overview(column)}.")


@exhibit
def column_summary(data: Dataset, columns: Sequence[str] = ()) -> list[Part]:
    """Each column's kind, missing values, and range or commonest levels."""
    rows = []
    for name in columns or data.table.columns:
        column = column_of(data.table, name)
        rows.append([name, kind_of(column), f"{column.isna().sum():,}", _overview(column)])
    return [Table(["Column", "Kind", "Missing", "Values"], rows, text_columns=[1, 3])]


def _overview(column: pd.Series) -> str:
    present = column.dropna()
    if present.empty:
        return "none"
    if kind_of(column) == "date":
        return f"{cell_text(present.min())} to {cell_text(present.max())}"
    if kind_of(column) == "number":
        numbers = np.sort(as_numbers(present))
        low, high = cell_text(float(numbers[0])), cell_text(float(numbers[-1]))
        middle, mean = number(float(np.median(numbers)), 4), number(float(numbers.mean()), 4)
        return f"{low} to {high}; median {middle}, mean {mean}"
    levels, counts = level_counts(column)
    commonest = np.argsort(-counts, kind="stable")[:4]
    named = [f"{cell_text(levels[i])} ({counts[i]:,})" for i in commonest]
    return listed(named + [f"{len(levels) - 4:,} more"] * (len(levels) > 4))


def row_table(table: pd.DataFrame, caption: str = "") -> Table:
    """Rows as they are, numbered from 1 by their place in the whole table."""
    rows = [[f"{i + 1}", *map(cell_text, row)] for i, *row in table.itertuples(name=None)]
    return Table(["Row", *table.columns], rows, caption)


@exhibit
def first_rows(data: Dataset, columns: Sequence[str] = (), count: int = 6) -> list[Part]:
    """The top of the table."""
    names = [str(column_of(data.table, name).name) for name in columns or data.table.columns]
    top = data.table.head(min(count, MOST_ROWS))[names]
    return [row_table(top, f"The first {len(top)} of {counted(len(data.table), 'row')}.")]


@exhibit
def running_mean(data: Dataset, column: str, count: int) -> list[Part]:
    """The mean of a column's first few values, with the working."""
    first = numbers_of(data.table, column)[: min(count, MOST_ROWS)].tolist()
    total = cell_text(sum(first))
    stats = [
        Stat("Their values", " ".join(map(cell_text, first))),
        Stat("Sum", total),
        Stat("Mean", number(sum(first) / len(first)), f"{total} ÷ {len(first)}"),
    ]
    return [Stats(stats)]
