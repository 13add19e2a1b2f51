"""A fitted model. The linear and the logistic one have the same shape."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from scipy.special import expit, ndtr, ndtri, stdtr, stdtrit

from oddsmith.stats.basis import Basis
from oddsmith.stats.classification import BELOW_ONE, Confusion, confusion, is_impossible
from oddsmith.stats.counts import how_many
from oddsmith.stats.design import Columns, complete
from oddsmith.stats.sample import Sample
from oddsmith.stats.separation import Separation
from oddsmith.stats.separation_limit import Limit, limit_of, training_limit

ModelKind = Literal["linear", "logistic"]
Rows: TypeAlias = pd.DataFrame | Mapping[str, Any]


@dataclass(frozen=True)
class Summary:
    """As R defines them. A linear model's deviance is its residual sum of squares."""

    nobs: int
    df_residual: int
    deviance: float
    null_deviance: float
    log_likelihood: float
    aic: float
    bic: float
    r_squared: float = np.nan
    adjusted_r_squared: float = np.nan
    sigma: float = np.nan
    mcfadden_r_squared: float = np.nan
    iterations: int = 0


@dataclass(frozen=True, eq=False)
class Fit:
    """`fitted` goes with the sample's training rows and `predicted` with its scored rows.

    `unsound` lists the terms that separation or non-convergence leaves without an estimate.
    `separation` is set if that is the cause, and the fitting went steadily toward its limit.
    """

    kind: ModelKind
    sample: Sample
    basis: Basis
    basis_coefficients: np.ndarray
    basis_covariance: np.ndarray
    summary: Summary
    fitted: np.ndarray
    unsound: tuple[int, ...] = ()
    separation: Separation | None = None

    @cached_property
    def predicted(self) -> np.ndarray:
        if not self.sample.is_held_out:
            return self.fitted
        return self.to_response(self._link(self.sample.encoded(self.sample.scored_rows)))

    @cached_property
    def scored_limit(self) -> Limit:
        sample = self.sample
        if not self.separation:
            return self.limit({}, self.predicted)
        if sample.is_held_out:
            return self.limit(sample.encoded(sample.scored_rows), self.predicted)
        return Limit(training_limit(sample, self.separation, self.fitted), self.separation.rows)

    def limit(self, encoded: Columns, predicted: np.ndarray) -> Limit:
        """What these rows' predictions would come to if the fitting never stopped."""
        if self.separation:
            return limit_of(self.sample, self.separation, encoded, predicted)
        return Limit(None if self.unsound else predicted)

    @cached_property
    def working_coefficients(self) -> np.ndarray:
        """What predictions are made from: 0 for a redundant term, huge for a separated one."""
        return self.basis.to_terms @ self.basis_coefficients

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        """Estimates by R's term names. A redundant or unsound term is NaN throughout."""
        return self.coefficient_table(self.basis_covariance)

    def coefficient_table(self, basis_covariance: np.ndarray) -> pd.DataFrame:
        to_terms = self.basis.to_terms
        estimate = self.working_coefficients.copy()
        std_error = np.sqrt(np.abs((to_terms @ basis_covariance * to_terms).sum(axis=1)))
        blank = [*self.basis.copies, *self.unsound]
        estimate[blank] = std_error[blank] = np.nan
        with np.errstate(all="ignore"):
            statistic = estimate / std_error
        tail = -np.abs(statistic)
        p = ndtr(tail) if self.kind == "logistic" else stdtr(self.summary.df_residual, tail)
        return pd.DataFrame(
            np.column_stack([estimate, std_error, statistic, 2 * p]),
            index=list(self.sample.design.names),
            columns=["estimate", "std_error", "statistic", "p_value"],
        )

    @property
    def critical_value(self) -> float:
        """How many standard errors a 95% Wald interval reaches on each side."""
        df = self.summary.df_residual
        return float(ndtri(0.975) if self.kind == "logistic" else stdtrit(df, 0.975))

    def to_response(self, link: np.ndarray) -> np.ndarray:
        return probabilities(link, self.separation) if self.kind == "logistic" else link

    def link(self, rows: Rows) -> np.ndarray:
        """Log-odds (for the linear model, probabilities). NaN for a gap or an unknown level."""
        return self._link(self.sample.design.encode(_as_frame(rows)))

    def predict(self, rows: Rows) -> np.ndarray:
        """The probability of the positive level. NaN for a gap or an unknown level."""
        return self.to_response(self.link(rows))

    def band(self, rows: Rows) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Predictions and their 95% confidence limits, as ggplot2's geom_smooth draws them."""
        x = self.rotated(self.sample.design.encode(_as_frame(rows)))
        link = x @ self.basis_coefficients
        reach = self.critical_value * np.sqrt(np.abs((x @ self.basis_covariance * x).sum(axis=1)))
        if self.unsound:
            reach = np.full(len(link), np.nan)
        return (
            self.to_response(link),
            self.to_response(link - reach),
            self.to_response(link + reach),
        )

    def rotated(self, encoded: Columns) -> np.ndarray:
        """The design for these values, on the basis that the model was fitted on."""
        x = self.basis.rotate(self.sample.design.matrix(encoded))
        x[~complete(encoded)] = np.nan
        return x

    def confusion(self, threshold: float = 0.5) -> Confusion:
        """Counts on the scored rows: the test rows if there is a split, otherwise all."""
        return confusion(self.sample.actual, self.predicted, threshold, self.sample.scored_counts)

    @property
    def impossible(self) -> tuple[int, int]:
        """How many of the scored rows get a prediction below 0, and how many above 1."""
        outside, counts = is_impossible(self.predicted), self.sample.scored_counts
        below = outside & (self.predicted < 0)
        return how_many(below, counts), how_many(outside & (self.predicted > 1), counts)

    @property
    def is_firth(self) -> bool:
        return self.kind == "logistic" and self.sample.spec.penalty == "firth"

    def _link(self, encoded: Columns) -> np.ndarray:
        return self.rotated(encoded) @ self.basis_coefficients


def probabilities(log_odds: np.ndarray, separation: Separation | None) -> np.ndarray:
    """Separated rows approach 1 and never reach it, as in R, however long the fitting went on."""
    return expit(log_odds).clip(max=BELOW_ONE) if separation else expit(log_odds)


def _as_frame(rows: Rows) -> pd.DataFrame:
    if isinstance(rows, pd.DataFrame):
        return rows
    if isinstance(rows, Mapping) and not any(np.ndim(value) for value in rows.values()):
        return pd.DataFrame([rows])
    return pd.DataFrame(rows)
