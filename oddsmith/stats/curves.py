"""A model's predictions along one predictor, and the data to draw them over."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from oddsmith.stats.counts import Counts, ranked, size, tally, times
from oddsmith.stats.fit import Fit
from oddsmith.stats.sample import Sample
from oddsmith.tables.columns import as_numbers

CURVE_POINTS = 80
MOST_BINS = 24


@dataclass(frozen=True, eq=False)
class Curve:
    """For a category, `x` numbers the `levels`."""

    x: np.ndarray
    levels: tuple[str, ...]
    prediction: np.ndarray
    lower: np.ndarray
    upper: np.ndarray


@dataclass(frozen=True, eq=False)
class Shares:
    """The observed share of positive rows in groups of rows that have similar x."""

    x: np.ndarray
    share: np.ndarray
    count: np.ndarray


def positions(sample: Sample, column: str) -> np.ndarray:
    """Where each training row stands on a predictor's axis."""
    variable = sample.design.variable(column)
    values = sample.table[column]
    return (variable.encode(values) if variable.levels else as_numbers(values))[sample.rows]


def fitted_curve(
    fit: Fit, along: str, held: Mapping[str, object], reach: Sequence[float] = ()
) -> Curve:
    """Predictions over the range of `along`, widened to `reach`, with the rest at `held`."""
    variable = fit.sample.design.variable(along)
    if variable.levels:
        x = np.arange(len(variable.levels), dtype=float)
    else:
        seen = positions(fit.sample, along)
        low, high = min([seen.min(), *reach]), max([seen.max(), *reach])
        x = np.linspace(low, high, CURVE_POINTS)
        how = variable.transform
        if how and how.kind in ("split", "cap") and low <= how.at < high:
            # Both sides of the corner, so that it is drawn sharp.
            x = np.sort(np.r_[x, how.at, np.nextafter(how.at, np.inf)])
        elif how and how.kind == "log" and low > 0:
            x = np.unique(np.r_[x[::2], np.geomspace(low, high, CURVE_POINTS // 2)])
    rows = pd.DataFrame({**held, along: list(variable.levels) or x})
    return Curve(x, variable.levels, *fit.band(rows))


def observed_shares(
    x: np.ndarray, y: np.ndarray, counts: Counts, most_bins: int = MOST_BINS
) -> Shares:
    """One group per value where there are few values; otherwise groups of about equal size."""
    ordered = np.sort(x)
    edges = ordered[np.r_[True, ordered[1:] > ordered[:-1]]]
    if len(edges) > most_bins:
        ranks = np.arange(most_bins) * size(x, counts) // most_bins
        edges = np.unique(ordered[ranks] if counts is None else ranked(x, counts, ranks))
    group = edges.searchsorted(x, side="right") - 1
    count = tally(group, counts)
    middle, share = (np.bincount(group, times(each, counts)) / count for each in (x, y))
    return Shares(middle, share, count)


def shares_along(sample: Sample, column: str) -> Shares:
    """The training rows' observed shares along a predictor, or at each of its levels."""
    groups = len(sample.design.variable(column).levels) or MOST_BINS
    return observed_shares(positions(sample, column), sample.y, sample.counts, groups)
