"""Profile-likelihood intervals for logistic coefficients, found as R's confint() finds them."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_PROFILE_CELLS, MAX_PROFILE_TERMS
from oddsmith.stats.fit import Fit
from oddsmith.stats.logit_likelihood import Likelihood, logit_likelihood

MOST_STEPS = 100
# The full fit's curvature serves for this many steps, which spares most refits a Hessian.
CHEAP_STEPS = 4


# The Python listings print this function, so it uses nothing but numpy and scipy.
def profile_limits(rise: Callable, estimate: float, std_error: float) -> np.ndarray:
    """95% limits, given the rise in deviance when the coefficient is held at a value."""
    from scipy.interpolate import make_interp_spline

    # As R does: step out each way to the 98.75% limits, then join the points with its spline().
    far, roots = 2.497705474, {0: 0.0}
    stride = far / 5 * std_error
    for side in (-1, 1):
        for step in range(side, 10 * side, side):
            roots[step] = side * max(rise(estimate + step * stride), 0) ** 0.5
            if abs(roots[step]) >= far:
                break
    steps, z = np.array(sorted(roots.items())).T
    ends = [(3, np.diff(z, 3)[0])], [(3, np.diff(z, 3)[-1])]
    grid = np.linspace(steps[0], steps[-1], 3 * len(steps))
    curve = make_interp_spline(steps, z, bc_type=ends)(grid)
    return estimate + stride * np.interp([-1.959964, 1.959964], curve, grid, np.nan, np.nan)


def profile_odds_ratios(fit: Fit) -> pd.DataFrame:
    """exp(coefficient) and its 95% profile interval. For the intercept these are odds."""
    _check(fit)
    x = fit.rotated(fit.sample.encoded())
    model = logit_likelihood(x, fit.sample.y.astype(float), fit.sample.counts)
    table = fit.coefficients
    rows = np.full((len(table), 3), np.nan)
    with np.errstate(all="ignore"):
        for term, (estimate, std_error) in enumerate(table[["estimate", "std_error"]].to_numpy()):
            if np.isfinite(estimate):
                rise = _deviance_rise(fit, model, fit.basis.to_terms[term])
                rows[term] = estimate, *profile_limits(rise, estimate, std_error)
        return pd.DataFrame(np.exp(rows), table.index, ["odds_ratio", "lower", "upper"])


def _check(fit: Fit) -> None:
    if fit.kind != "logistic":
        raise InputError("A linear model has slopes, not odds ratios.")
    if fit.unsound:
        raise InputError("There are no profile intervals, because some terms have no estimate.")
    if fit.is_firth:
        raise InputError("Firth's fit has Wald intervals only, as from confint() in R's brglm2.")
    rows, terms = len(fit.sample.rows), len(fit.basis_coefficients)
    if terms > MAX_PROFILE_TERMS or rows * terms > MAX_PROFILE_CELLS:
        raise InputError(
            f"Profile intervals refit the model many times, so they stop at {MAX_PROFILE_TERMS} "
            f"terms, and at {MAX_PROFILE_CELLS:,} for rows times terms. This model has "
            f"{rows:,} rows and {terms} terms. Use the Wald intervals, or run confint() in R."
        )


def _deviance_rise(fit: Fit, model: Likelihood, held: np.ndarray) -> Callable[[float], float]:
    """`held` is the mix of the basis coefficients that makes the term's own coefficient."""
    best = fit.basis_coefficients
    estimate, lean = held @ best, fit.basis_covariance @ held
    # Each refit starts on the line from the best fit through the last refit on that side.
    directions = dict.fromkeys((False, True), lean / (held @ lean))

    def rise(value: float) -> float:
        gap = value - estimate
        start = best + gap * directions[bool(gap > 0)]
        found, deviance = _refit(model, start, held, fit.basis_covariance)
        directions[bool(gap > 0)] = (found - best) / gap
        return deviance - fit.summary.deviance

    return rise


def _refit(
    model: Likelihood, coefficients: np.ndarray, held: np.ndarray, covariance: np.ndarray
) -> tuple[np.ndarray, float]:
    """Newton's method, with every step kept from moving the held coefficient."""
    deviance = -2 * model.loglike(coefficients)
    for count in range(MOST_STEPS):
        if count >= CHEAP_STEPS:
            covariance = np.linalg.pinv(-model.hessian(coefficients), hermitian=True)
        score, lean = model.score(coefficients), covariance @ held
        step = covariance @ score - lean * (lean @ score) / (held @ lean)
        if (gain := score @ step) < max(1e-6, 1e-14 * deviance):
            return coefficients + step, float(deviance - gain)
        for _ in range(MOST_STEPS):
            if (lower := -2 * model.loglike(coefficients + step)) <= deviance:
                coefficients, deviance = coefficients + step, lower
                break
            step /= 2
    raise InputError("The profile intervals did not converge. Use the Wald intervals.")
