"""Fisher scoring on statsmodels' logit likelihood, started and stopped where R's glm is.

R stops earlier than statsmodels does and takes its standard errors from the last step but one.
Following it is what makes the fourth digit agree with a handout.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np
from scipy.special import expit

from oddsmith.stats.counts import Counts, times
from oddsmith.stats.logit_likelihood import logit_likelihood

R_TOLERANCE = 1e-8
# R's tolerance is a share of the deviance. With counts in the billions it would stop before a rare
# level's estimate had settled, so the deviance counts for no more than this.
LARGEST_DEVIANCE = 1e6
MOST_ITERATIONS = 25
MOST_HALVINGS = 30
# R takes every probability beyond these log-odds to be one machine epsilon from 0 or 1.
R_FARTHEST = 30


@dataclass(frozen=True, eq=False)
class Scored:
    """`halved` says that a step was cut short, after which R is on another path."""

    coefficients: np.ndarray
    covariance: np.ndarray
    last_step: np.ndarray
    deviance: float
    iterations: int
    converged: bool
    halved: bool


def fisher_scoring(
    x: np.ndarray, y: np.ndarray, least_squares: np.ndarray, counts: Counts = None
) -> Scored:
    """Fits y on x, whose first column is ones, given the linear model's coefficients."""
    model = logit_likelihood(x, y, counts)
    coefficients = _first_step(least_squares)
    iterations, converged, halved = 1, False, False
    with np.errstate(all="ignore"):
        deviance = -2 * model.loglike(coefficients)
        while not converged and iterations < MOST_ITERATIONS:
            iterations += 1
            covariance = np.linalg.pinv(-model.hessian(coefficients), hermitian=True)
            step, before = covariance @ model.score(coefficients), deviance
            slack = R_TOLERANCE * (before + 0.1)
            for _ in range(MOST_HALVINGS):
                deviance = -2 * model.loglike(coefficients + step)
                if deviance <= before + slack:
                    break
                # R would take the overshoot, and can then run away from a fit that exists.
                step, halved = step / 2, True
            coefficients = coefficients + step
            converged = (
                abs(deviance - before) / (min(deviance, LARGEST_DEVIANCE) + 0.1) < R_TOLERANCE
            )
    return Scored(
        coefficients, covariance, step, float(deviance), iterations, bool(converged), halved
    )


def _first_step(least_squares: np.ndarray) -> np.ndarray:
    """R starts every row at a probability of 1/4 or 3/4, so this rescales the linear fit."""
    coefficients = 2 * least_squares
    coefficients[0] -= 1
    return coefficients * (np.log(3) + 4 / 3)


def r_overshoots(
    x: np.ndarray, y: np.ndarray, least_squares: np.ndarray, scored: Scored, counts: Counts
) -> bool:
    """Whether glm takes a step that makes the fit worse, after which it can run away.

    Its floor on probabilities can cause one that exact scoring never takes, so this retraces it.
    """
    path = islice(_r_path(x, y, least_squares, counts), scored.iterations)
    deviances = (deviance for _, deviance, _ in path)
    return scored.halved or any(
        after > before + R_TOLERANCE * (before + 0.1) for before, after in pairwise(deviances)
    )


def r_scoring(x: np.ndarray, y: np.ndarray, least_squares: np.ndarray, counts: Counts) -> Scored:
    """Where glm itself stops, with its floor on probabilities and no step ever halved."""
    steps = pairwise(islice(_r_path(x, y, least_squares, counts), MOST_ITERATIONS))
    for rounds, ((start, before, information), (end, deviance, _)) in enumerate(steps, 2):
        converged = abs(deviance - before) / (deviance + 0.1) < R_TOLERANCE
        if converged or rounds == MOST_ITERATIONS:
            covariance = np.linalg.pinv(information, rcond=0, hermitian=True)
            return Scored(end, covariance, end - start, deviance, rounds, converged, False)
    raise AssertionError("The path has no end.")


def _r_path(
    x: np.ndarray, y: np.ndarray, least_squares: np.ndarray, counts: Counts
) -> Iterator[tuple[np.ndarray, float, np.ndarray]]:
    """glm's coefficients after each round, with the deviance and the information there."""
    sign, floor = 2 * y - 1, np.finfo(float).eps
    coefficients = _first_step(least_squares)
    while True:
        margin = sign * (x @ coefficients)
        miss = np.where(margin > R_FARTHEST, floor, expit(-margin).clip(max=1 - floor))
        information = x.T @ (x * times(miss * (1 - miss), counts)[:, None])
        yield coefficients, float(-2 * times(np.log1p(-miss), counts).sum()), information
        score = x.T @ times(sign * miss, counts)
        coefficients = coefficients + np.linalg.lstsq(information, score, rcond=floor)[0]
