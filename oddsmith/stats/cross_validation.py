"""K-fold cross-validation, with the folds of R's set.seed(seed); sample(rep_len(1:k, n))."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_FOLDS
from oddsmith.stats.classification import confusion
from oddsmith.stats.comparison import refit
from oddsmith.stats.counts import Counts, tally
from oddsmith.stats.fit import Fit
from oddsmith.stats.r_random import shuffled_rows
from oddsmith.stats.sample import Sample
from oddsmith.stats.scores import auc, brier
from oddsmith.stats.splitting import Split
from oddsmith.stats.term_tests import check_refits

USUAL_FOLDS = 10


@dataclass(frozen=True, eq=False)
class Fold:
    """Some rows' outcomes, and each kind of model's predictions for them."""

    actual: np.ndarray
    counts: Counts
    predicted: Mapping[str, np.ndarray]

    def scores(self, kind: str, threshold: float) -> dict[str, float]:
        """AUC is NaN if the rows are all of one class."""
        predicted = self.predicted[kind]
        return {
            "accuracy": confusion(self.actual, predicted, threshold, self.counts).accuracy,
            "auc": auc(self.actual, predicted, self.counts),
            "brier": brier(self.actual, predicted, self.counts),
        }


def held_out_folds(fit: Fit, folds: int = USUAL_FOLDS, seed: int = Split.seed) -> dict[int, Fold]:
    """By number, from 1. One is left out if the other rows cannot estimate the whole model."""
    sample = fit.sample
    most = min(MAX_FOLDS, sample.size)
    if not isinstance(folds, int) or not 2 <= folds <= most:
        raise InputError(f"Ask for a whole number of folds, from 2 to {most}.")
    if fit.unsound:
        raise InputError(
            "The logistic fit has no finite estimate even with every row, so its folds cannot be "
            "scored fairly. Merge rare levels, or use Firth's fit."
        )
    check_refits(sample, folds)
    places = sample.one_by_one()
    fold = shuffled_rows(len(places), Split(seed=seed).seed) % folds + 1
    found = {}
    for number in range(1, folds + 1):
        held = tally(places[fold == number], None, len(sample.rows))
        if scored := _scored(fit, sample.holding_out(held)):
            found[number] = scored
    if len(found) < 2:
        raise InputError(
            "Fewer than two folds can be scored: without a fold, the other rows are separated or "
            "lack a level. Merge rare levels, or use fewer predictors or more folds."
        )
    return found


def _scored(whole: Fit, sample: Sample) -> Fold | None:
    if len(np.unique(sample.y)) < 2 or sample.size <= len(sample.design.terms):
        return None
    fits = refit(sample)
    if fits.logistic.unsound or len(fits.linear.basis.copies) > len(whole.basis.copies):
        return None
    predicted = {str(fit.kind): fit.predicted for fit in (fits.linear, fits.logistic)}
    return Fold(sample.actual, sample.scored_counts, predicted)


def fold_scores(folds: Mapping[int, Fold], kind: str, threshold: float) -> pd.DataFrame:
    scores = [fold.scores(kind, threshold) for fold in folds.values()]
    return pd.DataFrame(scores, index=pd.Index(list(folds), name="fold"))
