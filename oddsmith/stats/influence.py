"""How hard each training row pulls on a fit, as R's hatvalues() and cooks.distance() say."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from oddsmith.basics.errors import InputError
from oddsmith.stats.comparison import Comparison
from oddsmith.stats.counts import Counts, owners, size
from oddsmith.stats.fisher_scoring import fisher_scoring
from oddsmith.stats.fit import Fit, ModelKind

FULL_LEVERAGE = 1 - 1e-8
PERFECT_SIGMA = 1e-10
# Identical rows are ranked in the table's order, not by their rounding error.
RANK_PLACES = 10
TOP_ROWS = 5


@dataclass(frozen=True, eq=False)
class Influence:
    """Cook's distance is NaN for a row of full leverage, which a term fits by itself.

    In grouped data both are for one of the rows that a place stands for.
    """

    leverage: np.ndarray
    cooks_distance: np.ndarray
    counts: Counts

    def top(self, count: int = TOP_ROWS) -> np.ndarray:
        """Positions among the training rows, the largest Cook's distance first."""
        ranked = np.argsort(-self.cooks_distance.round(RANK_PLACES), kind="stable")[:count]
        return ranked[~np.isnan(self.cooks_distance[ranked])]

    def top_one_by_one(self) -> np.ndarray:
        """As `top`, with a position repeated for each row that it stands for."""
        top = self.top()
        counts = None if self.counts is None else self.counts[top]
        return top[owners(np.arange(min(size(top, counts), TOP_ROWS)), counts)]


def linear_leverage(x: np.ndarray, counts: Counts) -> np.ndarray:
    """`x` is on a fit's basis: orthogonal columns, each with a mean square of 1."""
    return np.einsum("ij,ij->i", x, x) / size(x, counts)


def require_residuals(linear: Fit) -> None:
    if linear.summary.sigma < PERFECT_SIGMA:
        raise InputError("The linear model fits every row exactly, so it has no errors to study.")


def influence(fits: Comparison, kind: ModelKind) -> Influence:
    x, y = fits.linear.rotated(fits.sample.encoded()), fits.sample.y.astype(float)
    counts, logistic = fits.sample.counts, fits.logistic
    if kind == "linear":
        require_residuals(fits.linear)
        leverage = linear_leverage(x, counts)
        pearson = (y - fits.linear.fitted) / fits.linear.summary.sigma
    elif logistic.unsound:
        raise InputError(
            "The logistic fit did not settle on finite estimates, so there is no measuring how far "
            "one row moves them. The linear model can still be checked."
        )
    else:
        coefficients, covariance = logistic.basis_coefficients, logistic.basis_covariance
        before = x @ coefficients
        if not logistic.is_firth:
            # R's leverage uses the weights of the last step but one, which a Fit does not keep.
            before -= x @ fisher_scoring(x, y, fits.linear.basis_coefficients, counts).last_step
        leverage = expit(before) * expit(-before) * np.einsum("ij,ij->i", x @ covariance, x)
        # Squared, this is the odds against what happened. R stops them at 1 / machine epsilon.
        against = ((1 - 2 * y) * (x @ coefficients)).clip(max=-np.log(np.finfo(float).eps))
        pearson = np.exp(against / 2)
    room = np.where(leverage < FULL_LEVERAGE, 1 - leverage, np.nan)
    return Influence(leverage, (pearson / room) ** 2 * leverage / x.shape[1], counts)
