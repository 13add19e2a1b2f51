"""Predictions for a table that the models have not seen, and why some rows get none."""

import contextlib
from dataclasses import dataclass

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted, listed
from oddsmith.stats.comparison import Comparison
from oddsmith.stats.counts import how_many, pick
from oddsmith.stats.curves import positions
from oddsmith.stats.design import Variable
from oddsmith.stats.doubts import Predictions
from oddsmith.stats.fit import Fit
from oddsmith.stats.grouping import Cases
from oddsmith.stats.pool import LARGEST_VALUE
from oddsmith.stats.preparation import Keep
from oddsmith.stats.sample import Sample
from oddsmith.tables.columns import as_levels, as_numbers, kind_of, match_level

MOST_NAMED = 5
# A column with more values than this holds names or codes, and is matched exactly.
MOST_RESPELLED = 1000


@dataclass(frozen=True, eq=False)
class NewRows:
    """`predicted` is by kind of model. `actual` is 1 or 0. Both are NaN where there is no value.

    `problems` say why rows have no prediction; `notes` say what else to bear in mind.
    `rows` holds the predictors as the models read them. `cases` are what the rows stand for, if
    they are grouped as the first table is; with trials, `actual` then says only which have a count.
    """

    predicted: dict[str, np.ndarray]
    actual: np.ndarray
    problems: list[str]
    notes: list[str]
    rows: pd.DataFrame
    cases: Cases

    def size(self, chosen: np.ndarray) -> int:
        """How many rows the chosen ones stand for."""
        return how_many(chosen[self.cases.rows], self.cases.counts)

    def judged(self, fit: Fit, chosen: np.ndarray) -> Predictions:
        """A fit's predictions for the chosen rows. One with no outcome counts as negative."""
        cases, used = self.cases, chosen[self.cases.rows]
        rows = cases.rows[used]
        predicted = self.predicted[fit.kind][rows]
        limit = fit.limit(fit.sample.design.encode(self.rows.iloc[rows]), predicted)
        actual = self.actual[rows] == 1 if cases.is_success is None else cases.is_success[used]
        return Predictions(fit, actual, predicted, limit, pick(cases.counts, used))

    @property
    def has_prediction(self) -> np.ndarray:
        return ~np.isnan(self.predicted["logistic"])


def predict_new_rows(fits: Comparison, table: pd.DataFrame) -> NewRows:
    sample = fits.sample
    _check_columns(sample, table)
    problems: list[str] = []
    notes: list[str] = []
    _note_unkept(sample, table, notes)
    for step in sample.spec.levels:
        table = step.apply(table) if step.column in table.columns else table
    columns = {}
    for variable in sample.design.variables:
        name, column = variable.column, table[variable.column]
        if gaps := int(column.isna().sum()):
            problems.append(f"{name} is missing in {counted(gaps, 'row')}.")
        if variable.levels:
            columns[name] = _known_levels(column, variable.levels, problems)
        else:
            columns[name] = _usable_numbers(sample, variable, column, problems, notes)
    rows = pd.DataFrame(columns)
    predicted = {str(fit.kind): fit.predict(rows) for fit in (fits.linear, fits.logistic)}
    if fits.linear.basis.copies:
        notes.append(
            "The model has a redundant term. A prediction is sound only for a row whose "
            "predictors are tied together as they are in the rows fitted."
        )
    cases = _cases(sample, table, notes)
    if sample.spec.has_successes:
        is_counted = np.isin(np.arange(len(table)), cases.rows) & (cases.counts is not None)
        actual = np.where(is_counted, 1, np.nan)
    else:
        actual = _outcomes(sample, table, notes)
    return NewRows(predicted, actual, problems, notes, rows, cases)


def _cases(sample: Sample, table: pd.DataFrame, notes: list[str]) -> Cases:
    """Without the first table's columns of counts, each row is one row."""
    grouping, rows = sample.spec.grouping, np.arange(len(table))
    if grouping is None or not set(grouping.columns) <= set(table.columns):
        return Cases(rows)
    try:
        cases = grouping.cases(table, rows)
    except InputError as error:
        raise InputError(f"In this file: {error}") from None
    notes.append(f"This file's rows are counted by {grouping.column}, as the first file's are.")
    return cases


def _note_unkept(sample: Sample, table: pd.DataFrame, notes: list[str]) -> None:
    for condition in sample.spec.keep:
        try:
            outside = len(table) - int(Keep((condition,)).holds(table).sum())
            found = f"which is not so in {counted(outside, 'row')} here" * bool(outside)
        except InputError:
            found = "which cannot be checked here"
        if found:
            notes.append(f"The models were fitted only where {condition.words}, {found}.")


def _check_columns(sample: Sample, table: pd.DataFrame) -> None:
    faults = []
    if absent := [name for name in sample.spec.predictors if name not in table.columns]:
        faults.append(
            f"This file lacks {counted(len(absent), 'column')} that the models need: "
            f"{listed(absent, 30)}. Its columns are {listed(table.columns, 15)}. "
            "The names must match exactly."
        )
    for variable in sample.design.variables:
        if not variable.levels and variable.column not in absent:
            faults.append(_not_numbers(table[variable.column]))
    if any(faults):
        raise InputError(" ".join(filter(None, faults)))


def _not_numbers(column: pd.Series) -> str:
    """What is wrong with a column that should hold numbers, if anything."""
    if kind_of(column) == "number" or column.isna().all():
        return ""
    start = f"{column.name} must hold numbers, but here it"
    if kind_of(column) == "date":
        return f"{start} has dates in {counted(int(column.notna().sum()), 'row')}."
    counts = column.value_counts()
    counts = counts[counts > 0]
    words = counts[pd.to_numeric(counts.index.astype(str), errors="coerce").isna()]
    if words.empty:
        return f"{start} was read as categories."
    return f"{start} has text in {counted(int(words.sum()), 'row')}: {_named(words)}."


def _named(counts: pd.Series) -> str:
    return listed((f"“{str(value)[:40]}” ({n:,})" for value, n in counts.items()), MOST_NAMED)


def _matched(column: pd.Series, known: tuple[str, ...]) -> tuple[np.ndarray, pd.Series]:
    """Each row's place in `known`, or -1, and how many rows have each level that is not there."""
    codes, levels = as_levels(column)
    place = {level: index for index, level in enumerate(known)}
    if len(levels) <= MOST_RESPELLED:
        for level in set(levels) - set(known):
            with contextlib.suppress(InputError):
                place[level] = place[match_level(level, known, "")]
    places = np.array([*(place.get(level, -1) for level in levels), -1])
    counts = pd.Series(np.bincount(codes[codes >= 0], minlength=len(levels)), levels)
    unknown = counts[(places[:-1] < 0) & (counts > 0)]
    return places[codes], unknown.sort_values(ascending=False, kind="stable")


def _known_levels(column: pd.Series, known: tuple[str, ...], problems: list[str]) -> pd.Categorical:
    places, unknown = _matched(column, known)
    if len(unknown):
        problems.append(
            f"{column.name} has a level that the models never saw in "
            f"{counted(int(unknown.sum()), 'row')}: {_named(unknown)}. "
            f"They know {listed(known)}."
        )
    return pd.Categorical.from_codes(places, known)


def _numbers(column: pd.Series) -> np.ndarray:
    """An empty column may have been read as any kind."""
    return as_numbers(column) if kind_of(column) == "number" else np.full(len(column), np.nan)


def _usable_numbers(
    sample: Sample, variable: Variable, column: pd.Series, problems: list[str], notes: list[str]
) -> np.ndarray:
    name, values = variable.column, _numbers(column)
    huge = np.abs(values) > LARGEST_VALUE
    no_log = np.isnan(variable.transformed(values)) & ~np.isnan(values) & ~huge
    for rows, reason in ((huge, "too large to work with"), (no_log, "too low to have a log")):
        if rows.any():
            problems.append(f"{name} is {reason} in {counted(int(rows.sum()), 'row')}.")
    values = np.where(huge | no_log, np.nan, values)
    seen = positions(sample, name)
    if beyond := int(((values < seen.min()) | (values > seen.max())).sum()):
        notes.append(
            f"{name} is beyond the range of the rows fitted in {counted(beyond, 'row')}, so there "
            "both models are guessing."
        )
    return values


def _outcomes(sample: Sample, table: pd.DataFrame, notes: list[str]) -> np.ndarray:
    name, cut = sample.spec.outcome, sample.spec.outcome_cut
    if name not in table.columns:
        return np.full(len(table), np.nan)
    column = table[name]
    if gaps := int(column.isna().sum()):
        notes.append(f"{name} is missing in {counted(gaps, 'row')}, which cannot be scored.")
    if cut is not None:
        if fault := _not_numbers(column):
            notes.append(f"{fault} So the predictions cannot be scored.")
        values = _numbers(column)
        return np.where(np.isnan(values), np.nan, values >= cut)
    known = as_levels(sample.table[name])[1]
    places, unknown = _matched(column, known)
    if len(unknown):
        notes.append(
            f"{name} has a level that the first file lacks in "
            f"{counted(int(unknown.sum()), 'row')}, which cannot be scored: {_named(unknown)}. "
            f"The first file has {listed(known)}."
        )
    return np.where(places < 0, np.nan, places == known.index(sample.positive))
