"""The one table that a paper gives: each term's estimate, odds ratio, interval and p-value."""

import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.stats.effects import odds_ratios
from oddsmith.stats.fit import Fit
from oddsmith.stats.profile import profile_odds_ratios

INTERVALS = ("wald", "profile")


def results(fit: Fit, interval: str = "wald") -> pd.DataFrame:
    """`lower` and `upper` bound the odds ratio or, for a linear fit, the estimate."""
    if interval not in INTERVALS:
        raise InputError('The interval is "wald" or "profile".')
    table = fit.coefficients
    if fit.kind == "logistic":
        limits = odds_ratios(fit) if interval == "wald" else profile_odds_ratios(fit)
    else:
        estimate, reach = table["estimate"], fit.critical_value * table["std_error"]
        limits = pd.DataFrame({"lower": estimate - reach, "upper": estimate + reach})
    return pd.concat([table[["estimate", "std_error"]], limits, table["p_value"]], axis=1)
