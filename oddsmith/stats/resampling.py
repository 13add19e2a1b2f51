"""Samples from a table that stands in for a population, each with its own slope and interval.

Rows are drawn with replacement. Every sample is then independent draws from one population, whose
own slope is the fit to the whole table, and standard errors need no correction for its size.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtr

from oddsmith.stats.comparison import refit
from oddsmith.stats.counts import times
from oddsmith.stats.fit import Fit
from oddsmith.stats.r_random import r_resample


@dataclass(frozen=True)
class Slope:
    """A logistic coefficient with its 95% Wald interval."""

    estimate: float
    lower: float
    upper: float

    def covers(self, truth: float) -> bool:
        return self.lower <= truth <= self.upper


def slope_of(fit: Fit, term: str) -> Slope | None:
    """None if the term has no finite estimate."""
    estimate, error = fit.coefficients.to_numpy()[fit.sample.design.names.index(term), :2]
    reach = fit.critical_value * error
    return None if np.isnan(estimate) else Slope(estimate, estimate - reach, estimate + reach)


def sampled_slope(whole: Fit, term: str, size: int, seed: int) -> Slope | None:
    """From R's set.seed(seed); sample(n, size, replace = TRUE) of the rows that `whole` used.

    None if the sample is separated on this term, or lacks an outcome or a level. Without a level
    the other terms could change their meaning.
    """
    sample = whole.sample
    drawn = sample.one_by_one()[r_resample(sample.size, size, seed)]
    places, counts = np.unique(drawn, return_counts=True)
    rows, y = sample.rows[places], sample.y[places]
    if y.all() or not y.any():
        return None
    chosen = replace(sample, rows=rows, y=y, counts=counts)
    fit = refit(replace(chosen, scored_rows=rows, actual=y, scored_counts=counts)).logistic
    return None if fit.basis.copies else slope_of(fit, term)


def large_sample_coverage(whole: Fit, term: str) -> float:
    """The share of Wald intervals that cover the truth, as samples grow.

    It is 95% if the population follows the model. If not, slopes vary as the sandwich estimate
    says, while each interval is still as wide as the model says.
    """
    sample = whole.sample
    to_term = whole.basis.to_terms[sample.design.names.index(term)]
    pull = whole.basis_covariance @ to_term
    influences = whole.rotated(sample.encoded()) @ pull * (sample.y - whole.fitted)
    real = times(influences**2, sample.counts).sum()
    return float(2 * ndtr(whole.critical_value * np.sqrt(to_term @ pull / real)) - 1)
