"""Grouped data: a column of counts, or successes with their trials or failures."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_COUNTED_ROWS
from oddsmith.basics.wording import counted, plain
from oddsmith.stats.counts import Counts, size
from oddsmith.tables.columns import as_numbers, kind_of

FAILURE, SUCCESS = TRIAL_LEVELS = ("failure", "success")
# A proportion rounded for print still gives a number of successes this close to a whole one.
ROUNDED_SHARE = 0.05


@dataclass(frozen=True, eq=False)
class Cases:
    """Positions in a table, each with one outcome and the number of rows that it stands for.

    A row of trials is here twice: for its successes, then for its failures. No count is 0.
    """

    rows: np.ndarray
    counts: Counts = None
    is_success: np.ndarray | None = None

    @property
    def size(self) -> int:
        return size(self.rows, self.counts)


@dataclass(frozen=True)
class Grouping:
    """What `column` counts. With trials or failures, `outcome` counts the successes."""

    kind: Literal["weights", "trials", "failures"]
    column: str
    outcome: str

    @property
    def has_successes(self) -> bool:
        return self.kind != "weights"

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.outcome, self.column) if self.has_successes else (self.column,)

    def cases(self, table: pd.DataFrame, rows: np.ndarray) -> Cases:
        """What these rows stand for. One with a missing count stands for nothing."""
        counts = _whole(_numbers(table, self.column, rows), self.column, rows)
        is_success = None
        if self.has_successes:
            successes = self._successes(table, rows, counts)
            failures = counts - successes if self.kind == "trials" else counts
            pairs = np.c_[successes, failures]
            pairs[np.isnan(pairs).any(axis=1)] = 0
            counts, is_success = pairs.ravel(), np.tile([True, False], len(rows))
            rows = rows.repeat(2)
        used = counts > 0
        if (total := counts[used].sum()) > MAX_COUNTED_ROWS:
            raise InputError(
                f"The counts add up to {plain(total)}, and the limit is {MAX_COUNTED_ROWS:,}."
            )
        if not total:
            raise InputError(f"Every count in {self.column} is 0 or missing, so there are no rows.")
        sides = None if is_success is None else is_success[used]
        return Cases(rows[used], counts[used].astype(np.int64), sides)

    def apply(self, table: pd.DataFrame) -> pd.DataFrame:
        """A row for each outcome that occurs, with its count in `column`."""
        cases = self.cases(table, np.arange(len(table)))
        long = table.iloc[cases.rows].reset_index(drop=True)
        long[self.column] = cases.counts
        if cases.is_success is not None:
            long[self.outcome] = trial_outcomes(cases.is_success)
        return long

    def has_shares(self, table: pd.DataFrame) -> bool:
        """Whether the outcome is the proportion of trials that succeeded."""
        return self.kind == "trials" and is_proportion(table[self.outcome])

    def _successes(self, table: pd.DataFrame, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
        values = _numbers(table, self.outcome, rows)
        if self.has_shares(table):
            values = values * others
            if (off := off_whole(values, ROUNDED_SHARE)).any():
                raise InputError(
                    f"{self.outcome} holds proportions, but times {self.column} it is not a whole "
                    f"number {_where(off, rows, values)}. Use the count of successes instead."
                )
            values = values.round()
        successes = _whole(values, self.outcome, rows)
        if self.kind == "trials" and (over := successes > others).any():
            raise InputError(
                f"{self.outcome} is above {self.column} {_where(over, rows, successes)}, and there "
                f"cannot be more successes than trials. Check that {self.column} is the total."
            )
        return successes


def trial_outcomes(is_success: np.ndarray) -> pd.Categorical:
    return pd.Categorical.from_codes(is_success.astype(int), TRIAL_LEVELS)


def is_proportion(column: pd.Series) -> bool:
    if column.dtype.kind != "f":
        return False
    values = as_numbers(column)
    return bool(((values > 0) & (values < 1)).any() and not ((values < 0) | (values > 1)).any())


def off_whole(values: np.ndarray, by: float) -> np.ndarray:
    return np.abs(values - values.round()) > by


def _numbers(table: pd.DataFrame, name: str, rows: np.ndarray) -> np.ndarray:
    if kind_of(table[name]) != "number":
        raise InputError(f"{name} must hold counts, but it is not a column of numbers.")
    return as_numbers(table[name])[rows]


def _whole(values: np.ndarray, name: str, rows: np.ndarray) -> np.ndarray:
    if (negative := values < 0).any():
        raise InputError(
            f"{name} is negative {_where(negative, rows, values)}. A count must be 0 or more."
        )
    if (partial := off_whole(values, 1e-7)).any():
        raise InputError(
            f"{name} is not a whole number {_where(partial, rows, values)}, so it cannot be a "
            "count. Survey weights and other fractional weights need other standard errors, as "
            "from R's survey package."
        )
    return values.round()


def _where(faulty: np.ndarray, rows: np.ndarray, values: np.ndarray) -> str:
    first = int(faulty.argmax())
    example = f"{plain(values[first])} in row {rows[first] + 1:,}"
    return f"in {counted(int(faulty.sum()), 'row')} ({example})"
