"""Ordinary regression of one measurement on another, as R's lm(y ~ x)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.stats.counts import Counts, pick, size
from oddsmith.stats.design import INTERCEPT
from oddsmith.stats.preparation import numbers_of


@dataclass(frozen=True, eq=False)
class StraightLine:
    """`coefficients` has the same shape as a `Fit`'s."""

    intercept: float
    slope: float
    r_squared: float
    coefficients: pd.DataFrame


def paired_numbers(
    table: pd.DataFrame, x: str, y: str, counts: Counts = None
) -> tuple[np.ndarray, np.ndarray, Counts]:
    """The two columns, in the rows that have both, and those rows' counts."""
    first, second = numbers_of(table, x), numbers_of(table, y)
    known = np.isfinite(first) & np.isfinite(second)
    if not known.any():
        raise InputError(f"No row has a number for both {x} and {y}.")
    return first[known], second[known], pick(counts, known)


def fit_line(
    table: pd.DataFrame, outcome: str, predictor: str, counts: Counts = None
) -> StraightLine:
    from statsmodels.regression.linear_model import WLS

    x, y, counts = paired_numbers(table, predictor, outcome, counts)
    if size(x, counts) < 3 or not np.ptp(x) or not np.ptp(y):
        raise InputError(f"A line needs three rows or more, and {outcome} and {predictor} to vary.")
    # Fitting on a standard scale keeps the digits of columns such as timestamps.
    centre, spread = x.mean(), x.std()
    design = np.column_stack([np.ones(len(x)), (x - centre) / spread])
    model = WLS(y, design, 1.0 if counts is None else counts)
    model.df_resid = size(x, counts) - 2
    fit = model.fit()
    test = fit.t_test([[1, -centre / spread], [0, 1 / spread]])
    figures = {
        "estimate": test.effect,
        "std_error": test.sd,
        "statistic": test.tvalue,
        "p_value": test.pvalue,
    }
    intercept, slope = test.effect.tolist()
    coefficients = pd.DataFrame(figures, index=[INTERCEPT, predictor])
    return StraightLine(intercept, slope, float(fit.rsquared), coefficients)
