"""A look at the data before any model."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from oddsmith.basics.limits import MAX_FIRST_ROWS
from oddsmith.basics.wording import counted, listed, number
from oddsmith.datasets import Dataset, Model
from oddsmith.datasets.fingerprint import stored_levels
from oddsmith.display.parts import Part, Stat, Stats, Table
from oddsmith.stats import counts as counting
from oddsmith.stats.counts import Counts, how_many, owners, pick, tally
from oddsmith.stats.preparation import Condition, Keep, column_of, numbers_of
from oddsmith.tables.columns import as_levels, as_numbers, kind_of
from oddsmith.topics.registry import exhibit, lesson_function

LONGEST_CELL = 60


def level_counts(column: pd.Series, counts: Counts) -> tuple[tuple[str, ...], np.ndarray]:
    codes, levels = as_levels(column)
    return levels, tally(codes[codes >= 0], pick(counts, codes >= 0), len(levels))


def cell_text(value: object) -> str:
    if pd.isna(value):
        return "NA"
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    text = f"{value:.7g}" if isinstance(value, float) and not value.is_integer() else str(value)
    text = text.removesuffix(".0") if isinstance(value, float) else text
    return text if len(text) <= LONGEST_CELL else text[: LONGEST_CELL - 1] + "…"


@exhibit
def column_summary(data: Dataset, columns: Sequence[str] = ()) -> list[Part]:
    """Each column's kind, missing values, and range or commonest levels."""
    rows = []
    for name in columns or [name for name in data.table.columns if name != data.count_column]:
        column = column_of(data.table, name)
        rows.append(
            [name, kind_of(column), f"{missing(data, name):,}", overview(column, data.counts)]
        )
    return [Table(["Column", "Kind", "Missing", "Values"], rows, text_columns=[1, 3])]


def overview(column: pd.Series, counts: Counts) -> str:
    present = column.dropna()
    if present.empty:
        return "none"
    if kind_of(column) == "date":
        return f"{cell_text(present.min())} to {cell_text(present.max())}"
    if kind_of(column) == "number":
        numbers, counts = as_numbers(present), pick(counts, column.notna().to_numpy())
        low, high = cell_text(float(numbers.min())), cell_text(float(numbers.max()))
        middle, mean = (number(of(numbers, counts), 4) for of in (counting.median, counting.mean))
        return f"{low} to {high}; median {middle}, mean {mean}"
    levels, counts = level_counts(column, counts)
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
    top = data.table.head(min(count, MAX_FIRST_ROWS))[names]
    return [row_table(top, f"The first {len(top)} of {counted(len(data.table), 'row')}.")]


@exhibit
def running_mean(data: Dataset, column: str, count: int) -> list[Part]:
    """The mean of a column's first few values, with the working."""
    places = np.arange(min(count, MAX_FIRST_ROWS, data.size))
    first = numbers_of(data.table, column)[owners(places, data.counts)].tolist()
    total = cell_text(sum(first))
    stats = [
        Stat("Their values", " ".join(map(cell_text, first))),
        Stat("Sum", total),
        Stat("Mean", number(sum(first) / len(first)), f"{total} ÷ {len(first)}"),
    ]
    return [Stats(stats)]


def _present(numbers: np.ndarray, data: Dataset) -> tuple[np.ndarray, Counts]:
    known = ~np.isnan(numbers)
    return numbers[known], pick(data.counts, known)


@lesson_function
def prepared(model: Model) -> Dataset:
    """A model's data as it sees it, before any split: rows kept, levels named, counts applied."""
    return model.prepared


@lesson_function
def nrow(data: Dataset) -> int:
    """The number of rows."""
    return data.size


@lesson_function
def columns(data: Dataset, kind: str = "") -> list[str]:
    """The columns' names, or those of one kind: "number" or "category"."""
    return [name for name, column in data.table.items() if kind in ("", kind_of(column))]


@lesson_function
def levels(data: Dataset, column: str) -> list[str]:
    """A column's distinct values, as text. Their order never changes, so a draw can pick one."""
    return stored_levels(column_of(data.table, column))[1]


@lesson_function
def where(data: Dataset, column: str, operator: str, value: float | str) -> Dataset:
    """The rows that meet a condition, as in where(data, "price", ">", 100)."""
    return data.prepared(Keep((Condition(column, operator, value),)))


@lesson_function
def count(data: Dataset, column: str, operator: str, value: float | str) -> int:
    """How many rows meet a condition."""
    return how_many(Condition(column, operator, value).test(data.table) == 1, data.counts)


@lesson_function
def share(data: Dataset, column: str, operator: str, value: float | str) -> float:
    """The share of rows that meet a condition, among those with a value."""
    return counting.mean(*_present(Condition(column, operator, value).test(data.table), data))


@lesson_function
def missing(data: Dataset, column: str) -> int:
    """How many values are missing."""
    return how_many(column_of(data.table, column).isna().to_numpy(), data.counts)


@lesson_function
def mean(data: Dataset, column: str) -> float:
    """The mean, leaving out missing values."""
    return counting.mean(*_present(numbers_of(data.table, column), data))


@lesson_function
def sd(data: Dataset, column: str) -> float:
    """The standard deviation, leaving out missing values."""
    return counting.variance(*_present(numbers_of(data.table, column), data)) ** 0.5


@lesson_function
def quantile(data: Dataset, column: str, probability: float) -> float:
    """R's default quantile: 0 is the smallest value and 1 the largest."""
    return counting.quantiles(*_present(numbers_of(data.table, column), data), [probability])[0]


@lesson_function
def median(data: Dataset, column: str) -> float:
    """The middle value."""
    return quantile(data, column, 0.5)


@lesson_function
def is_simulated(data: Dataset) -> bool:
    """Whether this is a stand-in."""
    return data.simulated
