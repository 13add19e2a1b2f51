"""One numeric column compared between groups: quartiles, and Welch's test."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_GROUPS
from oddsmith.stats.counts import Counts, mean, pick, quantiles, size, variance
from oddsmith.stats.preparation import column_of, numbers_of
from oddsmith.tables.columns import as_levels, kind_of


@dataclass(frozen=True, eq=False)
class Box:
    """As ggplot2 draws it: a whisker ends at the last value within 1.5 box lengths."""

    count: int
    low: float
    lower_quartile: float
    median: float
    upper_quartile: float
    high: float
    beyond: np.ndarray


@dataclass(frozen=True)
class Welch:
    """The first level's mean minus the second's, as R's t.test() gives it."""

    levels: tuple[str, str]
    means: tuple[float, float]
    difference: float
    std_error: float
    statistic: float
    df: float
    p_value: float
    lower: float
    upper: float


def grouped(
    table: pd.DataFrame, column: str, by: str, counts: Counts = None
) -> dict[str, tuple[np.ndarray, Counts]]:
    """The column's finite values at each level of `by` that has any, with their counts."""
    numbers, groups = numbers_of(table, column), column_of(table, by)
    if kind_of(groups) == "date" or groups.nunique() > MAX_GROUPS:
        raise InputError(f"To group by {by}, it must be a category of up to {MAX_GROUPS} levels.")
    codes, levels = as_levels(groups)
    usable = np.isfinite(numbers) & (codes >= 0)
    if not usable.any():
        raise InputError(f"No row has a value for both {column} and {by}.")
    members = {levels[code]: usable & (codes == code) for code in np.unique(codes[usable])}
    return {level: (numbers[rows], pick(counts, rows)) for level, rows in members.items()}


def box(numbers: np.ndarray, counts: Counts) -> Box:
    lower, median, upper = quantiles(numbers, counts, [0.25, 0.5, 0.75]).tolist()
    reach = 1.5 * (upper - lower)
    inside = (numbers >= lower - reach) & (numbers <= upper + reach)
    ends = np.r_[numbers[inside], lower, upper]
    beyond = np.unique(numbers[~inside])
    return Box(
        size(numbers, counts), float(ends.min()), lower, median, upper, float(ends.max()), beyond
    )


def welch(table: pd.DataFrame, column: str, by: str, counts: Counts = None) -> Welch:
    groups = grouped(table, column, by, counts)
    if len(groups) != 2:
        raise InputError(f"Welch's test compares two groups, and {by} has {len(groups)}.")
    (first, a), (second, b) = groups.items()
    sizes = np.array([size(*a), size(*b)])
    if sizes.min() < 2:
        raise InputError(f"Welch's test needs at least two values of {column} in each group.")
    if np.ptp(a[0]) == np.ptp(b[0]) == 0:
        raise InputError(f"{column} does not vary within the groups, so there is nothing to test.")
    spreads = np.array([variance(*a), variance(*b)]) / sizes
    std_error = float(np.sqrt(spreads.sum()))
    df = float(1 / ((spreads / spreads.sum()) ** 2 / (sizes - 1)).sum())
    means = mean(*a), mean(*b)
    difference = means[0] - means[1]
    reach = float(stdtrit(df, 0.975)) * std_error
    statistic = difference / std_error
    p = float(2 * stdtr(df, -abs(statistic)))
    interval = difference - reach, difference + reach
    return Welch((first, second), means, difference, std_error, statistic, df, p, *interval)
