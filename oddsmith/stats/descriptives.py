"""Summary statistics for columns of numbers."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from oddsmith.stats.counts import Counts, how_many, mean, pick, quantiles, variance
from oddsmith.stats.preparation import numbers_of

STATISTICS = ["n", "missing", "mean", "sd", "min", "q1", "median", "q3", "max"]


def descriptives(
    table: pd.DataFrame, columns: Sequence[str], counts: Counts = None
) -> pd.DataFrame:
    """A row for each column, as R's mean(), sd() and quantile() give them without the gaps."""
    rows = [_describe(numbers_of(table, name), counts) for name in columns]
    return pd.DataFrame(rows, list(columns), STATISTICS)


def _describe(values: np.ndarray, counts: Counts) -> list[float]:
    known = ~np.isnan(values)
    sizes = how_many(known, counts), how_many(~known, counts)
    if not known.any():
        return [*sizes, *[np.nan] * (len(STATISTICS) - 2)]
    values, counts = values[known], pick(counts, known)
    with np.errstate(all="ignore"):
        quartiles = quantiles(values, counts, [0, 0.25, 0.5, 0.75, 1])
        # R sums with extra digits, which decides how a mean such as 3.21725 is rounded.
        middle = mean(values.astype(np.longdouble), counts)
        return [*sizes, middle, variance(values, counts) ** 0.5, *quartiles]
