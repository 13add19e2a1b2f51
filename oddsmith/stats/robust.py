"""Standard errors for the linear model that allow the residuals' spread to vary."""

from dataclasses import dataclass

import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.stats.counts import times
from oddsmith.stats.fit import Fit
from oddsmith.stats.influence import FULL_LEVERAGE, linear_leverage, require_residuals


@dataclass(frozen=True, eq=False)
class Robust:
    """`coefficients` has the shape of a fit's own. `kind` is the `type` of R's vcovHC()."""

    kind: str
    coefficients: pd.DataFrame


def robust_coefficients(fit: Fit) -> Robust:
    """HC3, the default of R's sandwich package, or HC1 where HC3 would divide by zero."""
    if fit.kind != "linear":
        raise InputError("These robust standard errors are for the linear model.")
    require_residuals(fit)
    x = fit.rotated(fit.sample.encoded())
    sample, summary = fit.sample, fit.summary
    leverage = linear_leverage(x, sample.counts)
    kind = "HC3" if leverage.max() < FULL_LEVERAGE else "HC1"
    inflation = 1 / (1 - leverage) ** 2 if kind == "HC3" else summary.nobs / summary.df_residual
    spread = times((sample.y - fit.fitted) ** 2 * inflation, sample.counts)
    # On this basis the sandwich's bread is the identity over the number of rows.
    return Robust(kind, fit.coefficient_table(times(x, spread).T @ x / float(summary.nobs) ** 2))
