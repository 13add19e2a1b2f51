"""The linear and the logistic model, fitted to the same rows."""

import threading
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, xlogy

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import listed, plain
from oddsmith.stats.basis import Basis, orthogonalise
from oddsmith.stats.design import Columns
from oddsmith.stats.fisher_scoring import fisher_scoring, r_overshoots
from oddsmith.stats.fit import Fit, Summary, probabilities
from oddsmith.stats.sample import Sample, draw_sample
from oddsmith.stats.separation import explain_separation, find_separation
from oddsmith.stats.spec import ModelSpec

# A fit takes about 16 bytes for each cell of its design, so the largest take turns.
LARGE_DESIGN_CELLS = 10_000_000
_ONE_LARGE_FIT = threading.Lock()
# A probability that the last step moved by less than this has converged.
SETTLED = 1e-6


@dataclass(frozen=True, eq=False)
class Comparison:
    """`warning` is the note, if any, that says why logistic estimates are missing."""

    linear: Fit
    logistic: Fit
    notes: list[str]
    warning: str = ""

    @property
    def sample(self) -> Sample:
        return self.linear.sample


def compare(table: pd.DataFrame, **choices: Any) -> Comparison:
    """Fits both models. The choices are those of `ModelSpec.build`.

    outcome, positive   the column to predict, and the level to give the probability of
    predictors          column names
    categorical         numeric predictors to treat as categories
    references          {column: level} for reference levels other than the first
    interactions        pairs of predictors
    transforms          {column: "log" | "log1p" | ("split", point) | ("cap", point)}
    outcome_cut         instead of `positive`: positive means at or above this value
    test_share, seed    score on held-out rows, shuffled as by R's set.seed(seed); sample(n)
    """
    # The fits read the table later, so they must not see the caller's changes to it.
    return fit_both(table.copy(deep=False), ModelSpec.build(**choices))


def fit_both(table: pd.DataFrame, spec: ModelSpec) -> Comparison:
    sample = draw_sample(table, spec)
    encoded = sample.encoded()
    _check_variation(sample, encoded)
    is_large = len(sample.rows) * len(sample.design.terms) > LARGE_DESIGN_CELLS
    with _ONE_LARGE_FIT if is_large else nullcontext():
        basis, x = orthogonalise(sample.design.matrix(encoded))
        y = sample.y.astype(float)
        linear = _fit_linear(sample, basis, x, y)
        logistic, warning = _fit_logistic(sample, basis, x, y, linear.basis_coefficients)
    notes = [*sample.notes, *_redundancy_notes(sample, basis), *([warning] if warning else [])]
    return Comparison(linear, logistic, notes, warning)


def _check_variation(sample: Sample, encoded: Columns) -> None:
    for variable in sample.design.variables:
        values = encoded[variable.column]
        if values.min() < values.max():
            continue
        if variable.transform and variable.transform.kind in ("split", "cap"):
            raise InputError(
                f"Every row has {variable.column} on the same side of "
                f"{plain(variable.transform.at)}, so the {variable.transform.kind} makes it "
                "constant. Move the point to within the data."
            )
        raise InputError(
            f"{variable.column} is constant: it has the same value in every row used, so it cannot "
            "help to tell the rows apart. Remove it from the predictors."
        )


def _fit_linear(sample: Sample, basis: Basis, x: np.ndarray, y: np.ndarray) -> Fit:
    from statsmodels.regression.linear_model import OLS, OLSResults

    rank = x.shape[1]
    model = OLS(y, x, hasconst=True)
    # Finding the rank, like `model.fit()`, takes an SVD: ten times the work, and copies of x.
    model.rank = rank
    # The columns are orthogonal and the likelihood is quadratic, so one Newton step is exact.
    start = np.zeros(rank)
    unscaled = np.linalg.inv(-model.hessian(start, scale=1))
    result = OLSResults(model, unscaled @ model.score(start, scale=1), unscaled)
    # A perfect fit has an infinite likelihood.
    with np.errstate(divide="ignore"):
        log_likelihood = float(result.llf)
    summary = _summary(
        x.shape,
        # R counts the residual variance as a parameter; statsmodels does not.
        parameters=rank + 1,
        deviance=float(result.ssr),
        null_deviance=float(result.centered_tss),
        log_likelihood=log_likelihood,
        r_squared=float(result.rsquared),
        adjusted_r_squared=float(result.rsquared_adj),
        sigma=float(result.scale) ** 0.5,
    )
    estimates = result.params, result.cov_params()
    return Fit("linear", sample, basis, *estimates, summary, result.fittedvalues)


def _fit_logistic(
    sample: Sample, basis: Basis, x: np.ndarray, y: np.ndarray, least_squares: np.ndarray
) -> tuple[Fit, str]:
    scored = fisher_scoring(x, y, least_squares)
    log_odds = x @ scored.coefficients
    kept = [term for term in range(len(basis.centre)) if term not in basis.copies]
    unsound: tuple[int, ...] = ()
    warning = ""
    last_move = x @ scored.last_step
    if separation := find_separation(sample, kept, log_odds, last_move):
        unsound, warning = separation.terms, explain_separation(sample, separation)
        drift = np.abs(expit(log_odds) - expit(log_odds - last_move))[~separation.rows]
        has_settled = scored.converged or drift.max(initial=0) < SETTLED
        if not has_settled or r_overshoots(x, y, least_squares, scored):
            separation = None
    elif not scored.converged:
        unsound = tuple(kept)
        warning = (
            f"The logistic fit did not converge: after {scored.iterations} rounds its estimates "
            "were still moving, so they are not shown. Look for extreme values in the predictors, "
            "or use fewer predictors."
        )
    classes = np.array([y.sum(), len(y) - y.sum()])
    null_deviance = float(-2 * xlogy(classes, classes / len(y)).sum())
    summary = _summary(
        x.shape,
        parameters=x.shape[1],
        deviance=scored.deviance,
        null_deviance=null_deviance,
        log_likelihood=-scored.deviance / 2,
        mcfadden_r_squared=1 - scored.deviance / null_deviance,
        iterations=scored.iterations,
    )
    estimates = scored.coefficients, scored.covariance
    fitted = probabilities(log_odds, separation)
    return Fit("logistic", sample, basis, *estimates, summary, fitted, unsound, separation), warning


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


def _redundancy_notes(sample: Sample, basis: Basis) -> list[str]:
    names = sample.design.names
    notes = []
    for term, zero_sum in basis.copies.items():
        sources = [names[other] for other in np.flatnonzero(zero_sum) if other not in (0, term)]
        reason = (
            f"it can be worked out exactly from {listed(sources)}, so their effects cannot be told "
            "apart and the earlier estimates carry both"
            if sources
            else "it has the same value in every row, as when no row has that combination"
        )
        notes.append(f"{names[term]} is redundant and has no estimate (NA in R): {reason}.")
    return notes
