"""Standard errors for the linear model that allow the residuals' spread to vary."""

from dataclasses import dataclass

import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.stats.fit import Fit
from oddsmith.stats.influence import FULL_LEVERAGE, linear_leverage, require_residuals


@dataclass(frozen=True, eq=False)
class Robust:
    """`coefficients` has the shape of a fit's own. `kind` is the `type` of R's vcovHC()."""

    kind: str
    coefficients: pd.DataFrame


def robust_coefficients(fit: Fit) -> Robust:
    """HC3, the default of R's sandwich package, or HC1 where HC3 would divide by zero."""
    from statsmodels.regression.linear_model import OLS

    if fit.kind != "linear":
        raise InputError("These robust standard errors are for the linear model.")
    require_residuals(fit)
    x = fit.rotated(fit.sample.encoded())
    kind = "HC3" if linear_leverage(x).max() < FULL_LEVERAGE else "HC1"
    result = OLS(fit.sample.y.astype(float), x, hasconst=True).fit(cov_type=kind)
    return Robust(kind, fit.coefficient_table(result.cov_params()))
