"""Firth's penalized likelihood, which has a finite maximum even under separation.

The Python listings print `firth_estimates`, so it uses nothing but numpy.
"""

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_FIRTH_CELLS
from oddsmith.stats.counts import Counts, times
from oddsmith.stats.fisher_scoring import Scored
from oddsmith.stats.logit_likelihood import logit_likelihood

FIRTH_LABEL = "The logistic model is Firth's penalized fit."


def firth_estimates(x: np.ndarray, y: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, int]:
    """Firth's coefficients, and the number of rounds that they took."""

    def at(b: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        log_p, log_q = -np.logaddexp(0, -x @ b), -np.logaddexp(0, x @ b)
        weights = counts * np.exp(log_p + log_q)
        information = x.T @ (x * weights[:, None])
        leverage = weights * (x @ np.linalg.pinv(information) * x).sum(axis=1)
        height = counts @ (y * log_p + (1 - y) * log_q) + np.linalg.slogdet(information)[1] / 2
        # The penalty adds half of each row's leverage to each of its outcomes.
        score = x.T @ (counts * (y - np.exp(log_p)) + leverage * (0.5 - np.exp(log_p)))
        curvature = x.T @ (x * (weights + leverage * np.exp(log_p + log_q))[:, None])
        return height, score, np.linalg.pinv(curvature) @ score

    b = np.zeros(x.shape[1])
    height, score, step = at(b)
    for rounds in range(1, 1001):
        if score @ step < 1e-17 * counts.sum() ** 0.5:
            return b, rounds
        while not (found := at(b + step))[0] >= height - 1e-12 * (1 + abs(height)):
            step = step / 2
        b, (height, score, step) = b + step, found
    raise ArithmeticError("Firth's fit did not converge.")


def firth_scoring(x: np.ndarray, y: np.ndarray, counts: Counts) -> Scored:
    """As R's brglm2 reports it: the ordinary deviance and covariance, at Firth's estimates."""
    if x.size > MAX_FIRTH_CELLS:
        raise InputError(
            f"Firth's fit stops at {MAX_FIRTH_CELLS:,} for rows times terms. This model has "
            f"{len(x):,} rows and {x.shape[1]} terms. Use fewer predictors."
        )
    try:
        found, rounds = firth_estimates(x, y, times(np.ones(len(y)), counts))
    except ArithmeticError as error:
        raise InputError(f"{error} Look for extreme values, or use fewer predictors.") from None
    model = logit_likelihood(x, y, counts)
    with np.errstate(over="ignore"):
        covariance = np.linalg.pinv(-model.hessian(found), hermitian=True)
        deviance = -2 * float(model.loglike(found))
    return Scored(found, covariance, np.zeros(len(found)), deviance, rounds, True, False)
