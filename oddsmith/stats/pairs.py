"""Two columns at a time, summarised so that the result does not grow with the data."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_PAIR_LEVELS
from oddsmith.stats.counts import Counts, pick, size
from oddsmith.stats.preparation import column_of
from oddsmith.tables.columns import as_levels, as_numbers, kind_of

BINS = 9


@dataclass(frozen=True, eq=False)
class Measured:
    """A column as numbers. A category's values are positions in its `levels`."""

    name: str
    values: np.ndarray
    levels: tuple[str, ...] = ()
    counts: Counts = None

    @property
    def size(self) -> int:
        return size(self.values, self.counts)


def measured(table: pd.DataFrame, names: list[str], counts: Counts) -> list[Measured]:
    """The columns in the rows that have them all, categories first."""
    found = [_measured(column_of(table, name), name) for name in names]
    usable = np.isfinite([column.values for column in found]).all(axis=0)
    if not usable.any():
        raise InputError("No row has a value in every one of these columns.")
    found.sort(key=lambda column: not column.levels)
    return [
        Measured(column.name, column.values[usable], column.levels, pick(counts, usable))
        for column in found
    ]


def _measured(column: pd.Series, name: str) -> Measured:
    kind, distinct = kind_of(column), column.nunique()
    if kind == "number" and distinct > 2:
        return Measured(name, as_numbers(column))
    if kind == "date" or distinct > MAX_PAIR_LEVELS:
        raise InputError(
            f"A pairs plot takes numbers, and categories of up to {MAX_PAIR_LEVELS} levels. "
            f"Leave out {name}."
        )
    codes, levels = as_levels(column)
    return Measured(name, np.where(codes < 0, np.nan, codes), levels)


def crowding(x: Measured, y: Measured) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The centre of each occupied cell of a grid, and how many rows it holds."""
    edges = [
        np.arange(len(c.levels) + 1) - 0.5 if c.levels else np.histogram_bin_edges(c.values, BINS)
        for c in (x, y)
    ]
    counts = np.histogram2d(x.values, y.values, edges, weights=x.counts)[0]
    across, up = ((each[:-1] + each[1:]) / 2 for each in edges)
    i, j = counts.nonzero()
    return across[i], up[j], counts[i, j]


def correlation(x: Measured, y: Measured) -> float:
    """Pearson's r, which is NaN if either column is constant."""
    if not (np.ptp(x.values) and np.ptp(y.values)):
        return np.nan
    products = np.cov(x.values, y.values, fweights=x.counts)
    return float((products[0, 1] / np.sqrt(products.diagonal()).prod()).clip(-1, 1))
