"""The rows that a model can draw on: those kept, with their levels named and their counts."""

import numpy as np
import pandas as pd

from oddsmith.basics import limits
from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted, listed
from oddsmith.stats.counts import how_many
from oddsmith.stats.grouping import Cases, Grouping
from oddsmith.stats.preparation import Keep
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables.columns import as_numbers, kind_of

# Beyond this a number's square overflows.
LARGEST_VALUE = 1e70


def gather(table: pd.DataFrame, spec: ModelSpec) -> tuple[pd.DataFrame, Cases, list[str]]:
    """The table with its levels named, the cases in it, and notes. No row changes its place."""
    _check_columns(table, spec)
    rows, notes = np.arange(len(table)), []
    if spec.keep:
        rows = np.flatnonzero(Keep(spec.keep).holds(table))
        where = listed(condition.words for condition in spec.keep)
        if not len(rows):
            raise InputError(f"No row is kept: there is none where {where}.")
        noun = "lines" if spec.grouping else "rows"
        notes.append(f"Kept {len(rows):,} of the {len(table):,} {noun}: those where {where}.")
    for step in spec.levels:
        step.check(table)
        table = step.apply(table)
    if spec.grouping is None:
        return table, Cases(rows), notes
    cases = spec.grouping.cases(table, rows)
    return table, cases, [" ".join([*notes, _counting_note(table, spec.grouping, rows, cases)])]


def _counting_note(table: pd.DataFrame, grouping: Grouping, rows: np.ndarray, cases: Cases) -> str:
    how = {
        "weights": f"counted by {grouping.column}",
        "trials": f"with {grouping.outcome} as the successes out of {grouping.column}",
        "failures": f"with {grouping.outcome} as the successes and {grouping.column} the failures",
    }
    gaps = int(table[list(grouping.columns)].isna().any(axis=1).to_numpy()[rows].sum())
    return (
        f"{counted(len(rows) - gaps, 'line')} of the table stand for {cases.size:,} rows, "
        f"{how[grouping.kind]}."
    ) + f" Left out for a missing count: {counted(gaps, 'line')}." * bool(gaps)


def _check_columns(table: pd.DataFrame, spec: ModelSpec) -> None:
    if len(table) > limits.MAX_ROWS:
        raise InputError(f"The table has {len(table):,} rows and the limit is {limits.MAX_ROWS:,}.")
    for name in spec.columns:
        if name not in table.columns:
            columns = listed(map(str, table.columns), 30)
            raise InputError(f"There is no column called {name}. The columns are {columns}.")
        column = table[name]
        if not isinstance(column, pd.Series):
            raise InputError(f"Two columns are called {name}. Rename one of them.")
        if kind_of(column) == "date":
            raise InputError(
                f"{name} holds dates, which are neither amounts nor categories. To use it, add a "
                "column to the file such as the year or the days since a starting date."
            )
        if column.dtype.kind == "f" and (np.abs(as_numbers(column)) > LARGEST_VALUE).any():
            raise InputError(f"{name} holds a number that is infinite, or too large to work with.")


def usable_cases(table: pd.DataFrame, spec: ModelSpec, pool: Cases, notes: list[str]) -> np.ndarray:
    """Marks the cases that have every value that the model needs."""
    usable = np.ones(len(pool.rows), dtype=bool)
    gaps = []
    for name in (spec.outcome, *spec.predictors):
        missing = np.asarray(table[name].array.isna())
        if missing.any() and (count := how_many(missing := missing[pool.rows], pool.counts)):
            if count == pool.size:
                raise InputError(f"{name} is empty: every one of its values is missing.")
            usable &= ~missing
            gaps.append(f"{name} ({count:,})")
    if gaps:
        lost = how_many(~usable, pool.counts)
        notes.append(
            f"{lost:,} of {pool.size:,} rows {'was' if lost == 1 else 'were'} left out of both "
            f"models for a missing value in {listed(gaps, limits.MAX_TERMS)}."
        )
    return usable
