"""The rows that both models are fitted to and scored on."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from oddsmith.basics import limits
from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_OUTCOME_LEVELS
from oddsmith.basics.wording import counted, listed, plain
from oddsmith.stats.design import (
    Columns,
    Design,
    Variable,
    complete,
    learn_design,
    looks_like_names,
    match_level,
)
from oddsmith.stats.r_random import r_sample
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables.columns import as_levels, as_numbers, kind_of

# Beyond this a number's square overflows.
LARGEST_VALUE = 1e70


@dataclass(frozen=True, eq=False)
class Sample:
    """`rows` and `scored_rows` are positions in `table`; `y` and `actual` are their outcomes."""

    table: pd.DataFrame
    spec: ModelSpec
    design: Design
    positive: str
    negative: str
    rows: np.ndarray
    y: np.ndarray
    scored_rows: np.ndarray
    actual: np.ndarray
    notes: tuple[str, ...]

    @property
    def event(self) -> str:
        """What the models give the probability of, such as "Survived is 1"."""
        return f"{self.spec.outcome} is {self.positive}"

    @property
    def scope(self) -> str:
        if self.spec.split is None:
            return f"Fitted and scored on the same {len(self.rows):,} rows."
        return (
            f"Fitted on {len(self.rows):,} training rows and scored on "
            f"{self.scored} (seed {self.spec.split.seed})."
        )

    @property
    def scored(self) -> str:
        """The scored rows in words, such as "20 test rows"."""
        noun = "test row" if self.spec.split else "row"
        return counted(len(self.scored_rows), noun)

    def encoded(self, rows: np.ndarray | None = None) -> Columns:
        """The predictors' values in these rows, by default the training rows."""
        rows = self.rows if rows is None else rows
        encoded = self.design.encode(self.table)
        if self.spec.split is None and len(rows) == len(self.table):
            return encoded
        return {name: values[rows] for name, values in encoded.items()}


def draw_sample(table: pd.DataFrame, spec: ModelSpec) -> Sample:
    _check_columns(table, spec)
    usable, notes = _usable_rows(table, spec)
    rows = test = np.flatnonzero(usable)
    if spec.split:
        # The whole table is shuffled, so the split does not change with the predictors.
        order = shuffled_rows(len(table), spec.split.seed)
        rows, test = (
            part[usable[part]] for part in np.split(order, [spec.split.train_count(len(table))])
        )
    if len(rows) < 3:
        raise InputError(
            " ".join([f"There are too few rows: {len(rows)} can be used to fit.", *notes])
        )
    is_positive, positive, negative = _outcome(table[spec.outcome], spec, usable, notes)
    y = is_positive[rows]
    if y.all() or not y.any():
        which = "training row" if spec.split else "row used"
        raise InputError(
            f"{spec.outcome} is {positive if y.all() else negative} in every {which}. With one "
            "class only there is nothing to tell apart: a model needs rows of both kinds."
        )
    _check_logs(table, spec, usable)
    design = learn_design(table, spec, rows)
    if spec.split:
        test = _predictable(table, design, test, notes)
    actual = is_positive[test] if spec.split else y
    return Sample(table, spec, design, positive, negative, rows, y, test, actual, tuple(notes))


@lru_cache(maxsize=8)
def shuffled_rows(count: int, seed: int) -> np.ndarray:
    return r_sample(count, seed)


def _check_columns(table: pd.DataFrame, spec: ModelSpec) -> None:
    if len(table) > limits.MAX_ROWS:
        raise InputError(f"The table has {len(table):,} rows and the limit is {limits.MAX_ROWS:,}.")
    for name in (spec.outcome, *spec.predictors):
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


def _usable_rows(table: pd.DataFrame, spec: ModelSpec) -> tuple[np.ndarray, list[str]]:
    usable = np.ones(len(table), dtype=bool)
    gaps = []
    for name in (spec.outcome, *spec.predictors):
        missing = np.asarray(table[name].array.isna())
        if count := int(np.count_nonzero(missing)):
            if count == len(table):
                raise InputError(f"{name} is empty: every one of its values is missing.")
            usable &= ~missing
            gaps.append(f"{name} ({count:,})")
    if not gaps:
        return usable, []
    lost = len(table) - int(usable.sum())
    return usable, [
        f"{lost:,} of {len(table):,} rows {'was' if lost == 1 else 'were'} left out of both models "
        f"for a missing value in {listed(gaps, limits.MAX_TERMS)}."
    ]


def _outcome(
    column: pd.Series, spec: ModelSpec, usable: np.ndarray, notes: list[str]
) -> tuple[np.ndarray, str, str]:
    """Whether each row is positive, and what to call the two classes."""
    name, numeric = spec.outcome, kind_of(column) == "number"
    if spec.outcome_cut is not None:
        if not numeric:
            raise InputError(f"{name} is not a number, so it cannot be cut at a value.")
        cut = plain(spec.outcome_cut)
        return as_numbers(column) >= spec.outcome_cut, f"{cut} or more", f"below {cut}"
    if numeric and (distinct := column.nunique()) > MAX_OUTCOME_LEVELS:
        raise InputError(
            f"{name} is a number with {distinct:,} different values, and a logistic model needs "
            "two classes. Cut it at a value, or pick another outcome."
        )
    codes, levels = as_levels(column)
    present = [levels[code] for code in np.flatnonzero(np.bincount(codes[usable]))]
    if len(present) == 1:
        return np.ones(len(column), dtype=bool), present[0], ""
    if not numeric and looks_like_names(len(present), int(usable.sum())):
        raise InputError(
            f"{name} has {len(present):,} different values in {counted(int(usable.sum()), 'row')}, "
            "so it looks like an ID or a name. An outcome sorts the rows into two classes, such as "
            "yes and no. Pick another outcome."
        )
    if not spec.positive and "" not in present:
        raise InputError(
            f"{name} has {len(present):,} different values, and a logistic model needs two "
            "classes. Pick another outcome, or say which value counts as positive."
        )
    positive = match_level(spec.positive, tuple(present), name)
    others = [level for level in present if level != positive]
    if len(others) > 1:
        notes.append(
            f"{name} has {len(present):,} levels, so the models set {positive} against all the "
            f"rest together ({listed(others)})."
        )
    negative = others[0] if len(others) == 1 else f"not {positive}"
    return codes == levels.index(positive), positive, negative


def _check_logs(table: pd.DataFrame, spec: ModelSpec, usable: np.ndarray) -> None:
    for name, transform in spec.transforms:
        if kind_of(table[name]) != "number":
            continue
        values = as_numbers(table[name])[usable]
        undefined = int(np.isnan(Variable(name, transform=transform).transformed(values)).sum())
        if undefined:
            floor = "0" if transform.kind == "log" else "−1"
            advice = "Use log(1 + x) instead." if values.min() > -1 else "Leave it untransformed."
            raise InputError(
                f"{name} is {floor} or less in {counted(undefined, 'row')}, and there the log does "
                f"not exist. {advice}"
            )


def _predictable(
    table: pd.DataFrame, design: Design, test: np.ndarray, notes: list[str]
) -> np.ndarray:
    """The test rows, less any at a level that training never saw."""
    encoded = {name: values[test] for name, values in design.encode(table).items()}
    known = complete(encoded)
    if not known.any():
        raise InputError("No test row can be scored. Keep a larger share of the rows for testing.")
    if not known.all():
        columns = listed(name for name, values in encoded.items() if np.isnan(values).any())
        notes.append(
            f"{counted(int((~known).sum()), 'test row')} could not be scored, for a level of "
            f"{columns} that no training row has."
        )
    return test[known]
