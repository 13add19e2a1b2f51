"""Fits one kind of model to a design that is on its orthogonal basis."""

from typing import Any

import numpy as np
from scipy.special import expit, xlogy

from oddsmith.stats.basis import Basis
from oddsmith.stats.counts import how_many, times
from oddsmith.stats.firth import FIRTH_LABEL, firth_scoring
from oddsmith.stats.fisher_scoring import Scored, fisher_scoring, r_overshoots
from oddsmith.stats.fit import Fit, Summary, probabilities
from oddsmith.stats.sample import Sample
from oddsmith.stats.separation import explain_separation, find_separation, separation_cause

# A probability that the last step moved by less than this has converged.
SETTLED = 1e-6


def fit_linear(sample: Sample, basis: Basis, x: np.ndarray, y: np.ndarray) -> Fit:
    from statsmodels.regression.linear_model import OLS

    rows, rank = sample.size, x.shape[1]
    root = None if sample.counts is None else np.sqrt(sample.counts)
    model = OLS(times(y, root), times(x, root), hasconst=True)
    # The columns are orthogonal and the likelihood is quadratic, so one Newton step is exact.
    # `model.fit()` takes an SVD, which is ten times the work, and knows nothing of counts.
    start = np.zeros(rank)
    unscaled = np.linalg.inv(-model.hessian(start, scale=1))
    coefficients = unscaled @ model.score(start, scale=1)
    fitted = x @ coefficients
    squares = times(y - fitted, sample.counts) @ (y - fitted)
    total = np.float64(rows * sample.share * (1 - sample.share))
    # A perfect fit has an infinite likelihood.
    with np.errstate(divide="ignore", invalid="ignore"):
        scale = squares / (rows - rank)
        summary = _summary(
            (rows, rank),
            # R counts the residual variance as a parameter.
            parameters=rank + 1,
            deviance=float(squares),
            null_deviance=float(total),
            log_likelihood=float(-rows / 2 * (np.log(2 * np.pi * squares / rows) + 1)),
            r_squared=float(1 - squares / total),
            adjusted_r_squared=float(1 - scale * (rows - 1) / total),
            sigma=float(scale**0.5),
        )
    return Fit("linear", sample, basis, coefficients, unscaled * scale, summary, fitted)


def fit_logistic(
    sample: Sample, basis: Basis, x: np.ndarray, y: np.ndarray, least_squares: np.ndarray
) -> tuple[Fit, str]:
    scored = fisher_scoring(x, y, least_squares, sample.counts)
    log_odds = x @ scored.coefficients
    kept = [term for term in range(len(basis.centre)) if term not in basis.copies]
    unsound: tuple[int, ...] = ()
    warning = ""
    last_move = x @ scored.last_step
    if separation := find_separation(sample, kept, log_odds, last_move):
        unsound, warning = separation.terms, explain_separation(sample, separation)
        drift = np.abs(expit(log_odds) - expit(log_odds - last_move))[~separation.rows]
        has_settled = scored.converged or drift.max(initial=0) < SETTLED
        if not has_settled or r_overshoots(x, y, least_squares, scored, sample.counts):
            separation = None
    elif not scored.converged:
        unsound = tuple(kept)
        warning = (
            f"The logistic fit did not converge: after {scored.iterations} rounds its estimates "
            "were still moving, so they are not shown. Look for extreme values in the predictors, "
            "or use fewer predictors."
        )
    estimates = scored.coefficients, scored.covariance, _logistic_summary(sample, scored)
    fitted = probabilities(log_odds, separation)
    return Fit("logistic", sample, basis, *estimates, fitted, unsound, separation), warning


def fit_firth(
    sample: Sample, basis: Basis, x: np.ndarray, y: np.ndarray, least_squares: np.ndarray
) -> tuple[Fit, str]:
    scored = firth_scoring(x, y, sample.counts)
    estimates = scored.coefficients, scored.covariance, _logistic_summary(sample, scored)
    plain_fit = fisher_scoring(x, y, least_squares, sample.counts)
    kept = [term for term in range(len(basis.centre)) if term not in basis.copies]
    found = find_separation(sample, kept, x @ plain_fit.coefficients, x @ plain_fit.last_step)
    reason = (
        f"{separation_cause(sample, found)} Only the penalty keeps the estimates for that finite, "
        "so trust their direction more than their size or their Wald intervals."
        if found
        else "The rows are not separated, so it differs from glm's only by correcting for bias."
    )
    fit = Fit("logistic", sample, basis, *estimates, expit(x @ scored.coefficients))
    return fit, f"{FIRTH_LABEL} {reason}"


def _logistic_summary(sample: Sample, scored: Scored) -> Summary:
    rank, positives = len(scored.coefficients), how_many(sample.y, sample.counts)
    classes = np.array([positives, sample.size - positives])
    # As in brglm2, Firth's null model is penalized too: that adds half a row to each class.
    fitted = classes + 0.5 * bool(sample.spec.penalty)
    null_deviance = float(-2 * xlogy(classes, fitted / fitted.sum()).sum())
    return _summary(
        (sample.size, rank),
        parameters=rank,
        deviance=scored.deviance,
        null_deviance=null_deviance,
        log_likelihood=-scored.deviance / 2,
        mcfadden_r_squared=1 - scored.deviance / null_deviance if null_deviance else np.nan,
        iterations=scored.iterations,
    )


def _summary(
    shape: tuple[int, ...], parameters: int, log_likelihood: float, **figures: Any
) -> Summary:
    count, rank = shape
    return Summary(
        nobs=count,
        df_residual=count - rank,
        log_likelihood=log_likelihood,
        aic=-2 * log_likelihood + 2 * parameters,
        bic=-2 * log_likelihood + float(np.log(count)) * parameters,
        **figures,
    )
