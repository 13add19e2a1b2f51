"""The log-odds seen in groups along a predictor, which a logistic model takes to be a line."""

from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from oddsmith.basics.errors import InputError
from oddsmith.stats.curves import observed_shares
from oddsmith.stats.design import Variable
from oddsmith.stats.fit import Fit
from oddsmith.stats.residuals import group_count
from oddsmith.stats.sample import Sample


@dataclass(frozen=True, eq=False)
class EmpiricalLogits:
    """Groups along a predictor. `expected` is the log-odds of the model's mean prediction."""

    x: np.ndarray
    positives: np.ndarray
    negatives: np.ndarray
    expected: np.ndarray

    @property
    def observed(self) -> np.ndarray:
        """Half a row is added to each class, so that a group of one class has a value."""
        return np.log((self.positives + 0.5) / (self.negatives + 0.5))

    @property
    def std_error(self) -> np.ndarray:
        return np.sqrt(1 / (self.positives + 0.5) + 1 / (self.negatives + 0.5))


def bendable(sample: Sample) -> list[Variable]:
    """The numeric predictors with three values or more. Any line passes through two."""
    encoded = sample.encoded()
    return [
        variable
        for variable in sample.design.variables
        if not variable.levels
        and ((x := encoded[variable.column]) > x.min()).any(where=x < x.max())
    ]


def linearity_axis(sample: Sample, along: str | None) -> Variable:
    """The predictor named, or the first whose linearity can be checked."""
    candidates = bendable(sample)
    if along is None and not candidates:
        raise InputError(
            "There is no straight line to check: each predictor is a category or has only two "
            "values, and the model gives each of those its own log-odds."
        )
    variable = candidates[0] if along is None else sample.design.variable(along)
    if variable not in candidates:
        raise InputError(
            f"{along} is a category or has only two values, so there is no straight line to check."
        )
    return variable


def empirical_logits(fit: Fit, along: str) -> EmpiricalLogits:
    """`x` is on the model's scale, after any transform."""
    if fit.kind != "logistic":
        raise InputError("Only a logistic model is a straight line in log-odds.")
    if fit.unsound:
        raise InputError(
            "The logistic fit did not settle on finite estimates, so it has no line to check."
        )
    x, groups = fit.sample.encoded()[along], group_count(fit.sample)
    seen = observed_shares(x, fit.sample.y, fit.sample.counts, groups)
    positives = (seen.share * seen.count).round()
    expected = logit(observed_shares(x, fit.fitted, fit.sample.counts, groups).share)
    return EmpiricalLogits(seen.x, positives, seen.count - positives, expected)
