"""What a model leaves unexplained, in groups of rows, since one 0/1 row says little."""

import math
from dataclasses import dataclass

import numpy as np

from oddsmith.stats.curves import MOST_BINS, observed_shares
from oddsmith.stats.fit import Fit
from oddsmith.stats.sample import Sample

# Rows with the same predictors must fall in one group, whatever the rounding error.
FITTED_PLACES = 9
# A gap this small is the fit's own imprecision.
NO_GAP = 1e-6


@dataclass(frozen=True, eq=False)
class BinnedResiduals:
    """Each group's mean prediction and residual. `bound` is two standard errors of that mean."""

    fitted: np.ndarray
    residual: np.ndarray
    bound: np.ndarray
    count: np.ndarray

    @property
    def outside(self) -> np.ndarray:
        return np.abs(self.residual) > self.bound + NO_GAP


def group_count(sample: Sample) -> int:
    return min(max(math.isqrt(sample.size), 3), MOST_BINS)


def binned_residuals(fit: Fit) -> BinnedResiduals:
    fitted, groups = fit.fitted.round(FITTED_PLACES), group_count(fit.sample)
    counts = fit.sample.counts
    residuals = observed_shares(fitted, fit.sample.y - fitted, counts, groups)
    # The model's own variance, since a group with no positive row has no spread to measure.
    variances = observed_shares(fitted, (fitted * (1 - fitted)).clip(min=0), counts, groups)
    bound = 2 * np.sqrt(variances.share / residuals.count)
    return BinnedResiduals(residuals.x, residuals.share, bound, residuals.count)
