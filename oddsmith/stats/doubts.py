"""The one rule for scores: show those that do not depend on where the fitting stopped.

A score is sound when every scored row's prediction has a limit, and the score at that limit is the
score where the fitting stopped. Each doubt is a sentence, and is empty if the score is sound.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import plain
from oddsmith.stats.classification import BELOW_ONE, THRESHOLDS, sweep
from oddsmith.stats.counts import Counts, how_many, pick
from oddsmith.stats.fit import Fit
from oddsmith.stats.residuals import binned_residuals
from oddsmith.stats.scores import auc, brier, log_loss
from oddsmith.stats.separation_limit import Limit, training_limit

# Scores are shown to this many places, and a separated fit's are good to no more.
PLACES = 4
SAME_SCORE = 0.5 * 10**-PLACES
SAME_DEVIANCE = 0.005

NO_LIMIT = (
    "The logistic model gets no score here: the rows it was fitted to are separated, and do not "
    "settle its prediction for at least one scored row."
)
TOO_MANY = (
    "The logistic model gets no score here: the rows it was fitted to are separated, and there are "
    "too many to check that they settle every prediction."
)
NOT_CONVERGED = (
    "The logistic model gets no score here: fitted as R fits it, it overshoots or does not "
    "converge."
)
SURE_AND_WRONG = (
    "The logistic model gets no log loss here: separation makes it ever surer of a row that it "
    "gets wrong, so the loss grows for as long as the fitting goes on."
)
TOO_SURE = (
    "The logistic model gets no log loss here: it is so sure of a row that it gets wrong that "
    "rounding error would decide the loss."
)


def _depends(what: str) -> str:
    return (
        f"The logistic model gets no {what} here: with separated rows, that would depend on where "
        "the fitting stopped."
    )


@dataclass(frozen=True, eq=False)
class Predictions:
    """A fit's predictions for some rows whose outcomes are known, and the doubts about them."""

    fit: Fit
    actual: np.ndarray
    predicted: np.ndarray
    limit: Limit
    counts: Counts = None

    @classmethod
    def of(cls, fit: Fit, places: np.ndarray | None = None) -> "Predictions":
        """For the fit's own scored rows, or those at these places among them."""
        sample = fit.sample
        if places is None or len(places) == len(sample.actual):
            return cls(fit, sample.actual, fit.predicted, fit.scored_limit, sample.scored_counts)
        predicted = fit.predicted[places]
        limit = fit.limit(sample.encoded(sample.scored_rows[places]), predicted)
        return cls(fit, sample.actual[places], predicted, limit, pick(sample.scored_counts, places))

    @property
    def doubt(self) -> str:
        """Why there is no score of any kind."""
        if self.limit.predicted is not None:
            return ""
        if not self.fit.separation:
            return NOT_CONVERGED
        return TOO_MANY if self.limit.too_many else NO_LIMIT

    @property
    def at_limit(self) -> np.ndarray:
        assert self.limit.predicted is not None
        return self.limit.predicted

    @property
    def mse(self) -> float:
        error = brier(self.actual, self.predicted, self.counts)
        return round(error, PLACES) if self.fit.separation else error

    def calls_doubt(self, thresholds: Sequence[float] | np.ndarray = THRESHOLDS) -> str:
        if self.doubt or not self.fit.separation:
            return self.doubt
        cuts = np.asarray(thresholds, dtype=float)
        # Between here and the limit, each row's prediction stays within these two.
        low, high = (
            sweep(self.actual, end(self.predicted, self.at_limit), cuts, self.counts)
            for end in (np.minimum, np.maximum)
        )
        unsettled = cuts[low.tn + low.fn != high.tn + high.fn]
        if not len(unsettled):
            return ""
        return _depends(f"count of its calls at a threshold of {plain(unsettled[0])}")

    def mse_doubt(self) -> str:
        if self.doubt or not self.fit.separation:
            return self.doubt
        gap = brier(self.actual, self.predicted, self.counts) - brier(
            self.actual, self.at_limit, self.counts
        )
        return _depends("mean squared error (Brier score)") * (abs(gap) > SAME_SCORE)

    def log_loss_doubt(self) -> str:
        if self.doubt or not self.fit.separation:
            return self.doubt
        if (self.limit.runs_off & ((self.at_limit > 0.5) != self.actual)).any():
            return SURE_AND_WRONG
        if (np.abs(self.predicted - self.actual) >= BELOW_ONE).any():
            return TOO_SURE
        gap = log_loss(self.actual, self.predicted, self.counts) - log_loss(
            self.actual, self.at_limit, self.counts
        )
        return _depends("log loss") * (abs(gap) > SAME_SCORE)

    def ranking_doubt(self) -> str:
        """For AUC, and the curves over all thresholds. Rows that run off together end up tied."""
        if self.doubt or not self.fit.separation:
            return self.doubt
        gap = auc(self.actual, self.predicted, self.counts) - auc(
            self.actual, self.at_limit, self.counts
        )
        return _depends("AUC, ROC or precision-recall curve") * (abs(gap) > SAME_SCORE)


def refuse(doubt: str) -> None:
    if doubt:
        raise InputError(doubt)


def measures_doubt(fit: Fit) -> str:
    """For the deviance and what follows from it. At the limit, separated rows add nothing."""
    if not fit.separation:
        return NOT_CONVERGED * bool(fit.unsound)
    rows, counts = fit.separation.rows, fit.sample.counts
    loss = log_loss(fit.sample.y[rows], fit.fitted[rows], pick(counts, rows))
    left = 2 * how_many(rows, counts) * loss
    return _depends("deviance, AIC or BIC") * (left > SAME_DEVIANCE)


def binning_doubt(fit: Fit) -> str:
    """For binned residuals, whose groups can part rows that tie at the limit."""
    if not fit.separation:
        return NOT_CONVERGED * bool(fit.unsound)
    at_limit = replace(fit, fitted=training_limit(fit.sample, fit.separation, fit.fitted))
    here, there = binned_residuals(fit), binned_residuals(at_limit)
    same = np.array_equal(here.count, there.count) and np.array_equal(here.outside, there.outside)
    return _depends("binned residual plot") * (not same)


def choice_doubt(fit: Fit) -> str:
    """Why the deviance and AIC cannot be set against another model's, if that is so."""
    penalized = "Firth's fit does not minimize the deviance, so its AIC is no guide to a choice."
    return penalized if fit.is_firth else measures_doubt(fit)
