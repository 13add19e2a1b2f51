"""A logistic model's first few predictions, on each of the three scales."""

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_FIRST_ROWS
from oddsmith.stats.fit import Fit


def first_on_three_scales(fit: Fit, count: int) -> pd.DataFrame:
    """log_odds, odds and probability for the first scored rows, by their place in the table."""
    if fit.kind != "logistic":
        raise InputError("Only a logistic model predicts log-odds.")
    if not 1 <= count <= MAX_FIRST_ROWS:
        raise InputError(f"Ask for 1 to {MAX_FIRST_ROWS} rows.")
    rows = fit.sample.scored_rows[fit.sample.one_by_one(int(count), scored=True)]
    log_odds = fit.link(fit.sample.table.iloc[rows])
    with np.errstate(over="ignore"):
        odds = np.exp(log_odds)
    scales = {"log_odds": log_odds, "odds": odds, "probability": fit.to_response(log_odds)}
    return pd.DataFrame(scales, index=rows)
