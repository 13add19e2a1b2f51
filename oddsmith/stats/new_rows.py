"""Predictions for a table that the models have not seen, and why some rows get none."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted
from oddsmith.stats.comparison import Comparison
from oddsmith.stats.count_signs import count_signs
from oddsmith.stats.counts import how_many, pick
from oddsmith.stats.doubts import Predictions
from oddsmith.stats.fit import Fit
from oddsmith.stats.grouping import Cases
from oddsmith.stats.new_columns import (
    Remarks,
    check_columns,
    known_levels,
    outcomes,
    usable_numbers,
)
from oddsmith.stats.preparation import Keep
from oddsmith.stats.sample import Sample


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
    check_columns(sample, table)
    cases, counting = _cases(sample, table)
    said = Remarks("row" if cases.counts is None else "line", notes=counting)
    _note_unkept(sample, table, said)
    for step in sample.spec.levels:
        table = step.apply(table) if step.column in table.columns else table
    columns = {}
    for variable in sample.design.variables:
        name, column = variable.column, table[variable.column]
        if gaps := int(column.isna().sum()):
            said.problems.append(f"{name} is missing in {counted(gaps, said.noun)}.")
        if variable.levels:
            columns[name] = known_levels(column, variable.levels, said)
        else:
            columns[name] = usable_numbers(sample, variable, column, said)
    rows = pd.DataFrame(columns)
    predicted = {str(fit.kind): fit.predict(rows) for fit in (fits.linear, fits.logistic)}
    if fits.linear.basis.copies:
        said.notes.append(
            "The model has a redundant term. A prediction is sound only for a row whose "
            "predictors are tied together as they are in the rows fitted."
        )
    if sample.spec.has_successes:
        is_counted = np.isin(np.arange(len(table)), cases.rows) & (cases.counts is not None)
        actual = np.where(is_counted, 1, np.nan)
    else:
        actual = outcomes(sample, table, said)
    return NewRows(predicted, actual, said.problems, said.notes, rows, cases)


def _cases(sample: Sample, table: pd.DataFrame) -> tuple[Cases, list[str]]:
    """Without the first table's columns of counts, each row is one row."""
    grouping, rows = sample.spec.grouping, np.arange(len(table))
    if grouping is None or not set(grouping.columns) <= set(table.columns):
        if not (signs := count_signs(table)):
            return Cases(rows), []
        return Cases(rows), [
            f"{signs.reason} Here each line is taken for one case, so if that is right, the totals "
            "and scores are wrong. A file is counted only by the columns that count the first."
        ]
    try:
        cases = grouping.cases(table, rows)
    except InputError as error:
        raise InputError(f"In this file: {error}") from None
    return cases, [f"This file's rows are counted by {grouping.column}, as the first file's are."]


def _note_unkept(sample: Sample, table: pd.DataFrame, said: Remarks) -> None:
    for condition in sample.spec.keep:
        try:
            outside = len(table) - int(Keep((condition,)).holds(table).sum())
            found = f"which is not so in {counted(outside, said.noun)} here" * bool(outside)
        except InputError:
            found = "which cannot be checked here"
        if found:
            said.notes.append(f"The models were fitted only where {condition.words}, {found}.")
