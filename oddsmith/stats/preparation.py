"""Steps that a lesson takes between reading a file and fitting it. Each has R and Python code."""

import operator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.stats.design import match_level
from oddsmith.stats.sample import shuffled_rows
from oddsmith.tables.columns import as_levels, as_numbers, kind_of

OPERATORS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def column_of(table: pd.DataFrame, name: str) -> pd.Series:
    if name not in table.columns:
        raise InputError(f"There is no column called {name}.")
    return table[name]


def numbers_of(table: pd.DataFrame, name: str) -> np.ndarray:
    if kind_of(column_of(table, name)) != "number":
        raise InputError(f"{name} does not hold numbers.")
    return as_numbers(table[name])


@dataclass(frozen=True)
class Condition:
    column: str
    operator: str
    value: float | str

    def __post_init__(self) -> None:
        allowed = ("==", "!=") if isinstance(self.value, str) else tuple(OPERATORS)
        if self.operator not in allowed:
            raise InputError(f"To compare with {self.value!r}, use one of {' '.join(allowed)}.")

    def test(self, table: pd.DataFrame) -> np.ndarray:
        """1 where it holds, 0 where it does not, NaN where the value is missing."""
        column, holds = column_of(table, self.column), OPERATORS[self.operator]
        if isinstance(self.value, str):
            codes, levels = as_levels(column)
            result = holds(codes, levels.index(match_level(self.value, levels, self.column)))
        else:
            result = holds(numbers_of(table, self.column), self.value)
        return np.where(column.isna(), np.nan, result)


def _all_hold(table: pd.DataFrame, conditions: tuple[Condition, ...]) -> np.ndarray:
    """As R's &: one false condition settles it, even when another is missing."""
    results = np.array([condition.test(table) for condition in conditions])
    return np.where((results == 0).any(axis=0), 0.0, results.prod(axis=0))


@dataclass(frozen=True)
class Flag:
    """Adds a column that is 1 where all the conditions hold and 0 elsewhere."""

    name: str
    where: tuple[Condition, ...]

    def apply(self, table: pd.DataFrame) -> pd.DataFrame:
        return table.assign(**{self.name: _all_hold(table, self.where)})


@dataclass(frozen=True)
class Log:
    """Adds the natural log of a column."""

    name: str
    column: str

    def apply(self, table: pd.DataFrame) -> pd.DataFrame:
        values = numbers_of(table, self.column)
        if (values <= 0).any():
            raise InputError(f"{self.column} has values of 0 or less, which have no log.")
        return table.assign(**{self.name: np.log(values)})


@dataclass(frozen=True)
class Keep:
    """Keeps the rows where all the conditions hold."""

    where: tuple[Condition, ...]

    def apply(self, table: pd.DataFrame) -> pd.DataFrame:
        return table[_all_hold(table, self.where) == 1].reset_index(drop=True)


@dataclass(frozen=True)
class Undersample:
    """Shuffles as R does, then keeps the first rows of each level, as many as the rarest has."""

    column: str
    seed: int

    def apply(self, table: pd.DataFrame) -> pd.DataFrame:
        counts = column_of(table, self.column).value_counts()
        shuffled = table.iloc[shuffled_rows(len(table), self.seed)].dropna(subset=self.column)
        kept = shuffled.groupby(self.column, observed=True).head(counts[counts > 0].min())
        return kept.reset_index(drop=True)


Preparation = Flag | Log | Keep | Undersample
