"""The linear and the logistic model, fitted to the same rows."""

import threading
from collections.abc import Collection
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, xlogy

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import listed, plain
from oddsmith.stats.basis import Basis, orthogonalise
from oddsmith.stats.count_signs import count_signs
from oddsmith.stats.counts import how_many, times
from oddsmith.stats.design import Columns
from oddsmith.stats.firth import FIRTH_LABEL, firth_scoring
from oddsmith.stats.fisher_scoring import Scored, fisher_scoring, r_overshoots
from oddsmith.stats.fit import Fit, Summary, probabilities
from oddsmith.stats.grouped_fit import grouped_deviance_note
from oddsmith.stats.sample import Sample, draw_sample
from oddsmith.stats.separation import explain_separation, find_separation, separation_cause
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
    weights             a column that says how many rows each row stands for
    trials, failures    a column of either, with the successes as `outcome` and no `positive`
    keep                conditions on the rows to use: ("age", ">=", 18), ("race", "in", [1, 2])
    levels              {column: {level: name}}; levels that share a name are merged
    squared             predictors that also get a squared term
    standardized        predictors to measure in standard deviations from their mean
    event               the positive outcome in words, such as "being admitted"
    penalty             "firth" for Firth's fit, which stays finite under separation
    """
    signs = None if any(map(choices.get, ("weights", "trials", "failures"))) else count_signs(table)
    try:
        # The fits read the table later, so they must not see the caller's changes to it.
        fits = fit_both(table.copy(deep=False), ModelSpec.build(**choices))
    except InputError as error:
        if signs and signs.grouping.outcome == choices.get("outcome"):
            raise InputError(f"{error} {signs.advice}") from None
        raise
    fits.notes.extend(
        filter(None, [signs.advice if signs else "", grouped_deviance_note(fits.logistic)])
    )
    return fits


def fit_both(table: pd.DataFrame, spec: ModelSpec) -> Comparison:
    sample = draw_sample(table, spec)
    encoded = sample.encoded()
    _check_variation(sample, encoded)
    return _fit_design(sample, encoded, ())


def refit(sample: Sample, without: Collection[int] = ()) -> Comparison:
    """Both models on these rows, less the terms at some places, which then count as redundant."""
    return _fit_design(sample, sample.encoded(), without)


def _fit_design(sample: Sample, encoded: Columns, without: Collection[int]) -> Comparison:
    def design() -> np.ndarray:
        matrix = sample.design.matrix(encoded)
        matrix[:, list(without)] = 0
        return matrix

    is_large = len(sample.rows) * len(sample.design.terms) > LARGE_DESIGN_CELLS
    with _ONE_LARGE_FIT if is_large else nullcontext():
        basis, x = orthogonalise(design(), sample.counts)
        y = sample.y.astype(float)
        linear = _fit_linear(sample, basis, x, y)
        fit = _fit_firth if sample.spec.penalty else _fit_logistic
        logistic, remark = fit(sample, basis, x, y, linear.basis_coefficients)
    notes = [*sample.notes, *_redundancy_notes(sample, basis), *([remark] if remark else [])]
    return Comparison(linear, logistic, notes, remark if logistic.unsound else "")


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


def _fit_logistic(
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


def _fit_firth(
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
