"""Undoing what undersampling does to a logistic model's intercept."""

import numpy as np
from scipy.special import expit, logit

from oddsmith.stats.counts import mean, pick
from oddsmith.stats.fit import Fit
from oddsmith.stats.sample import Sample


def intercept_correction(resampled: Sample, original: Sample) -> float:
    """What to add to the intercept, when rows were dropped at random within each class."""
    return float(logit(original.share) - logit(resampled.share))


def shifted(probabilities: np.ndarray, shift: float) -> np.ndarray:
    """The probabilities once `shift` is added to their log-odds."""
    return expit(logit(probabilities) + shift)


def shifted_mean(fit: Fit, original: Sample, shift: float) -> float:
    """The average prediction over the original rows."""
    predicted = shifted(fit.predict(original.table)[original.rows], shift)
    known = ~np.isnan(predicted)
    return mean(predicted[known], pick(original.counts, known))
