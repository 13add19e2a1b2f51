"""From columns to the terms of a model and its design matrix, named as R names them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import listed, number
from oddsmith.stats.transform import Transform
from oddsmith.tables.columns import as_levels, as_numbers, kind_of, level_text

INTERCEPT = "(Intercept)"
Columns = Mapping[str, np.ndarray]


@dataclass(frozen=True)
class Variable:
    """A predictor as the model sees it. `levels` starts with the reference; a number has none.

    A number is transformed, then has the mean and standard deviation in `scale` taken out, and
    then, if `squared`, gets a second term. `named` pairs the file's levels with their new names.
    """

    column: str
    levels: tuple[str, ...] = ()
    transform: Transform | None = None
    scale: tuple[float, float] | None = None
    squared: bool = False
    named: tuple[tuple[str, str], ...] = ()

    @property
    def is_split(self) -> bool:
        return self.transform is not None and self.transform.kind == "split"

    def spelled(self, name: str) -> str:
        """The variable in an R formula, with `name` standing for its column."""
        return f"scale({self.unscaled(name)})" if self.scale else self.unscaled(name)

    def unscaled(self, name: str) -> str:
        if self.transform is None:
            return name
        kind, at = self.transform.kind, level_text(self.transform.at)
        return {"split": f"I({name} > {at})", "cap": f"pmin({name}, {at})"}.get(
            kind, f"{kind}({name})"
        )

    @property
    def scaling(self) -> str:
        """What `scale` does, as an equation."""
        assert self.scale
        center, spread = (number(value, 5) for value in self.scale)
        return f"{self.spelled(self.column)} = ({self.unscaled(self.column)} − {center}) / {spread}"

    def encode(self, column: pd.Series) -> np.ndarray:
        """Level numbers or transformed values, as floats. NaN where the model has no value."""
        if self.levels:
            codes, levels = as_levels(column)
            position = {level: index for index, level in enumerate(self.levels)}
            position = {old: position[new] for old, new in self.named if new in position} | position
            return np.array([*(position.get(level, np.nan) for level in levels), np.nan])[codes]
        if kind_of(column) != "number" and column.notna().any():
            raise InputError(
                f"{self.column} must hold numbers, as it did when the model was fitted."
            )
        return self.transformed(as_numbers(column))

    def transformed(self, values: np.ndarray) -> np.ndarray:
        with np.errstate(all="ignore"):
            match self.transform:
                case Transform("log"):
                    values = np.log(values)
                case Transform("log1p"):
                    values = np.log1p(values)
                case Transform("cap", at):
                    values = np.minimum(values, at)
                case Transform("split", at):
                    values = np.where(np.isnan(values), np.nan, values > at)
        if self.scale:
            values = (values - self.scale[0]) / self.scale[1]
        return np.where(np.isinf(values), np.nan, values) if np.isinf(values).any() else values

    @property
    def factors(self) -> tuple["Factor", ...]:
        return tuple(Factor(self, level) for level in self.levels[1:]) or (Factor(self),)

    @property
    def main_factors(self) -> tuple["Factor", ...]:
        """With the square, if any, which takes no part in interactions."""
        return (*self.factors, *[Factor(self, is_square=True)] * self.squared)


@dataclass(frozen=True)
class Factor:
    """One column of numbers from one variable: its value or square, or 1 where it is at `level`."""

    variable: Variable
    level: str | None = None
    is_square: bool = False

    @property
    def name(self) -> str:
        if self.is_square:
            return f"I({self.variable.spelled(self.variable.column)}^2)"
        suffix = "TRUE" if self.variable.is_split else self.level or ""
        return self.variable.spelled(self.variable.column) + suffix

    def values(self, encoded: Columns) -> np.ndarray:
        values = encoded[self.variable.column]
        if self.is_square:
            return values**2
        return values if self.level is None else values == self.variable.levels.index(self.level)


@dataclass(frozen=True)
class Term:
    """A column of the design: the product of its factors. The intercept has none."""

    factors: tuple[Factor, ...] = ()

    @property
    def name(self) -> str:
        return ":".join(factor.name for factor in self.factors) or INTERCEPT

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(factor.variable.column for factor in self.factors)


@dataclass(frozen=True)
class Design:
    variables: tuple[Variable, ...]
    interactions: tuple[tuple[str, str], ...] = ()

    def variable(self, column: str) -> Variable:
        for variable in self.variables:
            if variable.column == column:
                return variable
        raise InputError(f"{column} is not one of the model's predictors.")

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        main = [Term((factor,)) for v in self.variables for factor in v.main_factors]
        crossed = [
            Term((first, second))
            for left, right in self.interactions
            for second, first in product(self.variable(right).factors, self.variable(left).factors)
        ]
        return (Term(), *main, *crossed)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Term names. Column `a` at level `b` can clash with column `ab`; the later is marked."""
        names: dict[str, None] = {}
        for term in self.terms:
            name = term.name
            while name in names:
                name += "′"
            names[name] = None
        return tuple(names)

    def encode(self, rows: pd.DataFrame) -> dict[str, np.ndarray]:
        absent = [v.column for v in self.variables if v.column not in rows.columns]
        if absent:
            raise InputError(f"To predict, the rows need {listed(absent)}.")
        return {v.column: v.encode(rows[v.column]) for v in self.variables}

    def matrix(self, encoded: Columns) -> np.ndarray:
        count = len(encoded[self.variables[0].column])
        matrix = np.empty((count, len(self.terms)), order="F")
        for index, term in enumerate(self.terms):
            matrix[:, index] = term.factors[0].values(encoded) if term.factors else 1.0
            for factor in term.factors[1:]:
                matrix[:, index] *= factor.values(encoded)
        return matrix


def complete(encoded: Columns) -> np.ndarray:
    """The rows for which the model has every value."""
    return ~np.logical_or.reduce([np.isnan(values) for values in encoded.values()])


def looks_like_names(levels: int, rows: int) -> bool:
    return levels > max(rows / 2, 10)
