"""Figures about a data set."""

import numpy as np

from oddsmith.course.vocabulary import lesson_function
from oddsmith.datasets import Dataset
from oddsmith.fingerprint import stored_levels
from oddsmith.stats.preparation import Condition, Keep, column_of, numbers_of
from oddsmith.tables.columns import kind_of


def _present(data: Dataset, column: str) -> np.ndarray:
    numbers = numbers_of(data.table, column)
    return numbers[~np.isnan(numbers)]


@lesson_function
def nrow(data: Dataset) -> int:
    """The number of rows."""
    return len(data.table)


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
    return int(np.nansum(Condition(column, operator, value).test(data.table)))


@lesson_function
def share(data: Dataset, column: str, operator: str, value: float | str) -> float:
    """The share of rows that meet a condition, among those with a value."""
    return np.nanmean(Condition(column, operator, value).test(data.table))


@lesson_function
def missing(data: Dataset, column: str) -> int:
    """How many values are missing."""
    return column_of(data.table, column).isna().sum()


@lesson_function
def mean(data: Dataset, column: str) -> float:
    """The mean, leaving out missing values."""
    return _present(data, column).mean()


@lesson_function
def sd(data: Dataset, column: str) -> float:
    """The standard deviation, leaving out missing values."""
    return _present(data, column).std(ddof=1)


@lesson_function
def quantile(data: Dataset, column: str, probability: float) -> float:
    """R's default quantile: 0 is the smallest value and 1 the largest."""
    return np.quantile(_present(data, column), probability)


@lesson_function
def median(data: Dataset, column: str) -> float:
    """The middle value."""
    return quantile(data, column, 0.5)


@lesson_function
def is_simulated(data: Dataset) -> bool:
    """Whether this is a stand-in."""
    return data.simulated
