"""Steps between reading a file and fitting it, for a lesson or a model. Each has code too."""

import math
import operator
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_WORDING_LENGTH
from oddsmith.basics.wording import as_text, listed
from oddsmith.stats.grouping import Grouping
from oddsmith.stats.r_random import shuffled_rows
from oddsmith.tables.columns import as_levels, as_numbers, kind_of, level_text, match_level

OPERATORS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPERATOR_WORDS = {
    "==": "is",
    "!=": "is not",
    "<": "is below",
    "<=": "is at most",
    ">": "is above",
    ">=": "is at least",
    "in": "is",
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
    value: float | str | tuple[str, ...]

    def __post_init__(self) -> None:
        allowed = ("==", "!=") if isinstance(self.value, str) else tuple(OPERATORS)
        allowed = ("in",) if isinstance(self.value, tuple) else allowed
        if self.operator not in allowed:
            raise InputError(f"To compare with {self.value!r}, use one of {' '.join(allowed)}.")

    @classmethod
    def parse(cls, written: object) -> "Condition":
        match written:
            case [str(column), str(sign), [*levels]] if levels:
                return cls(column, sign, tuple(map(level_text, levels)))
            case [str(column), str(sign), str() | bool() as level]:
                return cls(column, sign, level_text(level))
            case [str(column), str(sign), int() | float() | np.number() as at] if math.isfinite(at):
                return cls(column, sign, float(at))
        raise InputError(
            'Write a condition as ["column", ">=", 30] or ["column", "in", ["a", "b"]].'
        )

    @property
    def written(self) -> list[object]:
        value = list(self.value) if isinstance(self.value, tuple) else self.value
        return [self.column, self.operator, value]

    @property
    def words(self) -> str:
        values = self.value if isinstance(self.value, tuple) else [as_text(self.value)]
        return f"{self.column} {OPERATOR_WORDS[self.operator]} {listed(values, conjunction='or')}"

    def test(self, table: pd.DataFrame) -> np.ndarray:
        """1 where it holds, 0 where it does not, NaN where the value is missing."""
        column = column_of(table, self.column)
        if isinstance(self.value, str | tuple):
            codes, levels = as_levels(column)
            wanted = [self.value] if isinstance(self.value, str) else self.value
            found = [levels.index(match_level(level, levels, self.column)) for level in wanted]
            result = np.isin(codes, found, invert=self.operator == "!=")
        else:
            result = OPERATORS[self.operator](numbers_of(table, self.column), self.value)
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

    def holds(self, table: pd.DataFrame) -> np.ndarray:
        return _all_hold(table, self.where) == 1

    def apply(self, table: pd.DataFrame) -> pd.DataFrame:
        return table[self.holds(table)].reset_index(drop=True)


@dataclass(frozen=True)
class NameLevels:
    """Gives levels new names, in their old order. Those that share a name are merged."""

    column: str
    names: tuple[tuple[str, str], ...]

    @classmethod
    def parse(cls, column: str, given: object) -> "NameLevels":
        if not isinstance(given, Mapping):
            raise InputError(f'Name the levels of {column} in the form {{"old": "new"}}.')
        names = {level_text(old): " ".join(level_text(new).split()) for old, new in given.items()}
        if not all(0 < len(name) <= MAX_WORDING_LENGTH for name in names.values()):
            raise InputError(f"A level's name needs 1 to {MAX_WORDING_LENGTH} characters.")
        return cls(column, tuple(sorted(names.items())))

    @property
    def words(self) -> str:
        """What each new name stands for."""
        meanings = (
            f"{name} stands for {listed(old for old, new in self.names if new == name)}"
            for name in dict.fromkeys(new for _, new in self.names)
        )
        return f"In {self.column}, {'; '.join(meanings)}."

    def name_of(self, level: str) -> str:
        return dict(self.names).get(level, level)

    def check(self, table: pd.DataFrame) -> None:
        """Apart from `apply`, because another file that is named in this way may lack a level."""
        levels = as_levels(table[self.column])[1]
        if absent := {old for old, _ in self.names}.difference(levels):
            raise InputError(
                f"{self.column} has no level “{min(absent)}” to name. "
                f"Its levels are {listed(levels)}."
            )

    def apply(self, table: pd.DataFrame) -> pd.DataFrame:
        codes, levels = as_levels(table[self.column])
        given = dict(self.names)
        places, names = pd.factorize(pd.Index([given.get(level, level) for level in levels]))
        named = table.copy(deep=False)
        named[self.column] = pd.Categorical.from_codes(np.append(places, -1)[codes], names)
        return named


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


Preparation = Flag | Log | Keep | NameLevels | Undersample | Grouping
