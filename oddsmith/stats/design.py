"""From columns to the terms of a model and its design matrix, named as R names them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
import pandas as pd

from oddsmith.basics import limits
from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted, listed
from oddsmith.stats.spec import ModelSpec, Transform
from oddsmith.tables.columns import as_levels, as_numbers, kind_of, level_text

INTERCEPT = "(Intercept)"
Columns = Mapping[str, np.ndarray]


@dataclass(frozen=True)
class Variable:
    """A predictor as the model sees it. `levels` starts with the reference; a number has none."""

    column: str
    levels: tuple[str, ...] = ()
    transform: Transform | None = None

    @property
    def is_split(self) -> bool:
        return self.transform is not None and self.transform.kind == "split"

    def spelled(self, name: str) -> str:
        """The variable in an R formula, with `name` standing for its column."""
        if self.transform is None:
            return name
        kind, at = self.transform.kind, level_text(self.transform.at)
        return {"split": f"I({name} > {at})", "cap": f"pmin({name}, {at})"}.get(
            kind, f"{kind}({name})"
        )

    def encode(self, column: pd.Series) -> np.ndarray:
        """Level numbers or transformed values, as floats. NaN where the model has no value."""
        if self.levels:
            codes, levels = as_levels(column)
            position = {level: index for index, level in enumerate(self.levels)}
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
        return np.where(np.isinf(values), np.nan, values) if np.isinf(values).any() else values

    @property
    def factors(self) -> tuple["Factor", ...]:
        return tuple(Factor(self, level) for level in self.levels[1:]) or (Factor(self),)


@dataclass(frozen=True)
class Factor:
    """One column of numbers from one variable: its value, or 1 where it is at `level`."""

    variable: Variable
    level: str | None = None

    @property
    def name(self) -> str:
        suffix = "TRUE" if self.variable.is_split else self.level or ""
        return self.variable.spelled(self.variable.column) + suffix

    def values(self, encoded: Columns) -> np.ndarray:
        values = encoded[self.variable.column]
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
        main = [Term((factor,)) for variable in self.variables for factor in variable.factors]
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


def match_level(wanted: str, levels: tuple[str, ...], column: str) -> str:
    if wanted in levels:
        return wanted
    near = [level for level in levels if level.casefold() == wanted.strip().casefold()]
    if len(near) == 1:
        return near[0]
    raise InputError(
        f"{column} has no level “{wanted}” in the rows used. Its levels are {listed(levels)}."
    )


def looks_like_names(levels: int, rows: int) -> bool:
    return levels > max(rows / 2, 10)


def learn_design(table: pd.DataFrame, spec: ModelSpec, rows: np.ndarray) -> Design:
    """The design for these training rows. Levels that none of them has are dropped."""
    design = Design(
        tuple(_learn_variable(table[name], spec, rows) for name in spec.predictors),
        spec.interactions,
    )
    width = {v.column: max(len(v.levels) - 1, 1) for v in design.variables}
    terms = 1 + sum(width.values()) + sum(width[a] * width[b] for a, b in spec.interactions)
    if terms > limits.MAX_TERMS:
        widest = max(width, key=width.__getitem__)
        advice = f"{widest} alone adds {width[widest]}. " if width[widest] > 1 else ""
        raise InputError(
            f"This model has {terms:,} terms and the limit is {limits.MAX_TERMS}. "
            f"{advice}Remove some predictors or interactions."
        )
    if len(rows) <= terms:
        raise InputError(
            f"There are too few rows: {len(rows):,} can be used to fit, and a model with "
            f"{terms} terms needs more than {terms}. Use fewer predictors or more data."
        )
    return design


def _learn_variable(column: pd.Series, spec: ModelSpec, rows: np.ndarray) -> Variable:
    name = str(column.name)
    transform = dict(spec.transforms).get(name)
    reference = dict(spec.references).get(name)
    if kind_of(column) == "number" and name not in spec.categorical:
        if reference is not None:
            raise InputError(f"{name} has a reference level, so it must be treated as a category.")
        return Variable(name, transform=transform)
    if transform:
        raise InputError(f"{name} is a category, and only numbers can be transformed.")
    codes, levels = as_levels(column)
    present = tuple(levels[code] for code in np.flatnonzero(np.bincount(codes[rows])))
    if len(present) >= limits.MAX_TERMS or looks_like_names(len(present), len(rows)):
        looks = (
            "Leave it as a number."
            if kind_of(column) == "number"
            else "It looks like an ID or a name, or like numbers that were read as text."
        )
        raise InputError(
            f"{name} has {len(present):,} different values in {counted(len(rows), 'row')}, "
            f"too many for a category: each would need its own coefficient. {looks}"
        )
    if reference is not None:
        first = match_level(reference, present, name)
        present = (first, *(level for level in present if level != first))
    return Variable(name, present)
