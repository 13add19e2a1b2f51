"""Code that readies another file's rows for a model, as `stats/new_rows.py` does."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from oddsmith.listings.syntax import (
    Code,
    column,
    comparison,
    literal,
    python_call,
    vector,
)
from oddsmith.listings.terms import level_literal
from oddsmith.stats.design import Variable
from oddsmith.stats.grouping import SUCCESS
from oddsmith.stats.new_rows import NewRows
from oddsmith.stats.sample import Sample
from oddsmith.tables.columns import kind_of

LOG_FLOORS = {"log": 0, "log1p": -1}


def _translated(
    given: pd.Series, meanings: pd.Series | np.ndarray, spell: Callable[[Any], Code]
) -> Code:
    """The column, with each value that has a meaning replaced by it, and any other missing."""
    pairs = pd.DataFrame({"old": np.asarray(given), "new": np.asarray(meanings)})
    pairs = pairs.dropna().drop_duplicates("old")
    old = [float(x) if kind_of(given) == "number" else str(x) for x in pairs["old"]]
    new, cells = list(map(spell, pairs["new"])), column("rows", str(given.name))
    entries = (f"{literal(a).python}: {b.python}" for a, b in zip(old, new, strict=True))
    return Code(
        f"c({', '.join(each.r for each in new)})[match({cells.r}, {vector(old).r})]",
        python_call(f"{cells.python}.astype(object).map({{", entries, "})"),
    )


def readied(sample: Sample, variable: Variable, table: pd.DataFrame, new: NewRows) -> Code:
    """Makes one predictor in `rows` what the model expects, or missing where it cannot be."""
    name, cells = variable.column, column("rows", variable.column)
    if variable.levels:
        values = _translated(table[name], new.rows[name], partial(level_literal, sample, name))
        return Code(f"{cells.r} <- {values.r}", f"{cells.python} = {values.python}")
    floor = LOG_FLOORS.get(variable.transform.kind) if variable.transform else None
    if floor is None:
        return Code("", "")
    return Code(
        f"{cells.r}[which({cells.r} <= {floor})] <- NA",
        f"{cells.python} = {cells.python}.where({cells.python} > {floor})",
    )


def outcomes(sample: Sample, table: pd.DataFrame, new: NewRows) -> Code:
    """Sets `actual` to 1, 0 or missing for each of `rows`."""
    spec = sample.spec
    if spec.has_successes or spec.outcome_cut is not None:
        rule = ("==", SUCCESS) if spec.outcome_cut is None else (">=", spec.outcome_cut)
        test, known = comparison("rows", spec.outcome, *rule), column("rows", spec.outcome).python
        values = Code(
            f"as.numeric({test.r})", f"({test.python}).astype(int).where({known}.notna())"
        )
    else:
        values = _translated(table[spec.outcome], new.actual, literal)
    return Code(f"actual <- {values.r}", f"actual = {values.python}")
