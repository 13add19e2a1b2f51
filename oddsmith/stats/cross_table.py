"""Two categories counted against each other, with the test that R's chisq.test() gives."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_CROSSED_LEVELS, MAX_GROUPS
from oddsmith.stats.counts import Counts, pick, tally
from oddsmith.stats.preparation import column_of
from oddsmith.stats.term_tests import Significance
from oddsmith.tables.columns import as_levels, kind_of

# R warns when any cell expects fewer rows than this.
FEWEST_EXPECTED = 5


@dataclass(frozen=True, eq=False)
class CrossTable(Significance):
    """`is_corrected` says that Yates' continuity correction was made, as it is for 2 × 2."""

    counts: pd.DataFrame
    expected: pd.DataFrame
    is_corrected: bool
    notes: tuple[str, ...] = ()

    @property
    def shares(self) -> pd.DataFrame:
        """Within each row."""
        return self.counts.div(self.counts.sum(axis=1), axis=0)

    @property
    def small_cells(self) -> int:
        return int((self.expected.to_numpy() < FEWEST_EXPECTED).sum())


def cross_tabulate(table: pd.DataFrame, column: str, by: str, counts: Counts = None) -> CrossTable:
    """A row for each level of `column`. Rows that lack either value are left out."""
    from scipy.stats import chi2_contingency

    if column == by:
        raise InputError("A cross-table needs two different columns.")
    down, down_levels = _levels(table, column, MAX_CROSSED_LEVELS)
    across, across_levels = _levels(table, by, MAX_GROUPS)
    known, shape = (down >= 0) & (across >= 0), (len(down_levels), len(across_levels))
    cells = np.ravel_multi_index((down[known], across[known]), shape)
    found = pd.DataFrame(
        tally(cells, pick(counts, known), shape[0] * shape[1]).reshape(shape),
        pd.Index(down_levels, name=column),
        pd.Index(across_levels, name=by),
    )
    found = found.loc[found.any(axis=1), found.any(axis=0)]
    if min(found.shape) < 2:
        raise InputError(
            f"A cross-table needs two levels of {column} and two of {by}, in rows that have both."
        )
    test = chi2_contingency(found.to_numpy(float))
    expected = pd.DataFrame(test.expected_freq, found.index, found.columns)
    is_corrected = test.dof == 1 and bool((found != expected).any(axis=None))
    figures = int(test.dof), float(test.statistic), float(test.pvalue)
    return CrossTable(*figures, found, expected, is_corrected)


def _levels(table: pd.DataFrame, name: str, most: int) -> tuple[np.ndarray, tuple[str, ...]]:
    column = column_of(table, name)
    if kind_of(column) == "date" or not 0 < column.nunique() <= most:
        raise InputError(f"For a cross-table, {name} must be a category of up to {most} levels.")
    return as_levels(column)
