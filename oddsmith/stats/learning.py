"""What a design takes from the training rows: each category's levels, and each scale."""

from dataclasses import replace

import numpy as np
import pandas as pd

from oddsmith.basics import limits
from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted
from oddsmith.stats.counts import mean, variance
from oddsmith.stats.design import Design, Variable, looks_like_names
from oddsmith.stats.grouping import Cases
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables.columns import as_levels, as_numbers, kind_of, match_level

# Beyond this the square of a number's square overflows.
LARGEST_SQUARED = 1e35


def learn_design(table: pd.DataFrame, spec: ModelSpec, cases: Cases) -> Design:
    """The design for these training rows. Levels that none of them has are dropped."""
    design = Design(
        tuple(_learn_variable(table[name], spec, cases) for name in spec.predictors),
        spec.interactions,
    )
    width = {v.column: max(len(v.levels) - 1, 1) for v in design.variables}
    terms = 1 + sum(width.values()) + sum(width[a] * width[b] for a, b in spec.interactions)
    terms += len(spec.squared)
    if terms > limits.MAX_TERMS:
        widest = max(width, key=width.__getitem__)
        advice = f"{widest} alone adds {width[widest]}. " if width[widest] > 1 else ""
        raise InputError(
            f"This model has {terms:,} terms and the limit is {limits.MAX_TERMS}. "
            f"{advice}Remove some predictors or interactions."
        )
    if cases.size <= terms:
        raise InputError(
            f"There are too few rows: {cases.size:,} can be used to fit, and a model with "
            f"{terms} terms needs more than {terms}. Use fewer predictors or more data."
        )
    return design


def _learn_variable(column: pd.Series, spec: ModelSpec, cases: Cases) -> Variable:
    name = str(column.name)
    transform = dict(spec.transforms).get(name)
    reference = dict(spec.references).get(name)
    if kind_of(column) == "number" and name not in spec.categorical:
        if reference is not None:
            raise InputError(f"{name} has a reference level, so it must be treated as a category.")
        variable = Variable(name, transform=transform, squared=name in spec.squared)
        if name in (*spec.squared, *spec.standardized):
            return _shaped(variable, as_numbers(column)[cases.rows], spec, cases)
        return variable
    if transform or name in (*spec.squared, *spec.standardized):
        done = "transformed" if transform else "squared or standardized"
        raise InputError(f"{name} is a category, and only numbers can be {done}.")
    codes, levels = as_levels(column)
    present = tuple(levels[code] for code in np.flatnonzero(np.bincount(codes[cases.rows])))
    if len(present) >= limits.MAX_TERMS or looks_like_names(len(present), cases.size):
        looks = (
            "Leave it as a number."
            if kind_of(column) == "number"
            else "It looks like an ID or a name, or like numbers that were read as text."
        )
        raise InputError(
            f"{name} has {len(present):,} different values in {counted(cases.size, 'row')}, "
            f"too many for a category: each would need its own coefficient. {looks}"
        )
    if reference is not None:
        first = match_level(reference, present, name)
        present = (first, *(level for level in present if level != first))
    named = next((step.names for step in spec.levels if step.column == name), ())
    return Variable(name, present, named=named)


def _shaped(variable: Variable, raw: np.ndarray, spec: ModelSpec, cases: Cases) -> Variable:
    name, values = variable.column, variable.transformed(raw)
    if variable.is_split:
        raise InputError(f"{name} is split in two, so it cannot also be squared or standardized.")
    if variable.squared and np.abs(values).max() > LARGEST_SQUARED:
        raise InputError(f"{name} holds a number that is too large to square.")
    if name not in spec.standardized or not np.ptp(values):
        return variable
    spread = variance(values, cases.counts) ** 0.5
    return replace(variable, scale=(mean(values, cases.counts), spread))
