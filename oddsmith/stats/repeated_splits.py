"""The train/test comparison of the two models, repeated for seeds 1, 2, 3 and so on."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_SPLIT_WORK
from oddsmith.basics.wording import counted
from oddsmith.stats.classification import confusion
from oddsmith.stats.counts import owners
from oddsmith.stats.firth import firth_scoring
from oddsmith.stats.fisher_scoring import fisher_scoring
from oddsmith.stats.fit import Fit
from oddsmith.stats.r_random import r_sample
from oddsmith.stats.sample import Sample
from oddsmith.stats.scores import brier
from oddsmith.stats.separation import find_separation
from oddsmith.stats.splitting import Split, check_shuffle

SPLIT_COUNTS = (5, 10, 20, 50, 100, 200, 500, 1000)
USUAL_SPLITS = 100
# One split's work is (rows + 2,500) × (terms + 30): the additions stand for set-up and shuffling.
USUAL_WORK = 16_000_000
# Scores that agree to this many places differ only by where the logistic fit stopped.
TIE_PLACES = 8
# On the basis of all the rows, a direction with less spread than this is absent from a split.
NO_SPREAD = 1e-10


class Wins(NamedTuple):
    logistic: int
    tie: int
    linear: int


@dataclass(frozen=True, eq=False)
class RepeatedSplits:
    """`mse` and `accuracy` have a row for each of `seeds`: the linear score, then the logistic.

    `unfitted` seeds left training with one class or an inestimable term, or left nothing to test.
    `separated` seeds gave a logistic fit with no finite estimate. Neither kind is scored.
    """

    split: Split
    seeds: tuple[int, ...]
    mse: np.ndarray
    accuracy: np.ndarray
    unfitted: tuple[int, ...]
    separated: tuple[int, ...]

    @property
    def tried(self) -> int:
        return len(self.seeds) + len(self.unfitted) + len(self.separated)

    def lead(self, measure: str) -> np.ndarray:
        """By how much the logistic model wins each split, on "mse" or "accuracy"."""
        linear, logistic = (self.mse if measure == "mse" else -self.accuracy).T
        return (linear - logistic).round(TIE_PLACES)

    def wins(self, measure: str) -> Wins:
        lead = self.lead(measure)
        return Wins(int((lead > 0).sum()), int((lead == 0).sum()), int((lead < 0).sum()))


def _affordable(sample: Sample, work: int) -> int:
    return work // ((sample.pool.size + 2_500) * (len(sample.design.terms) + 30))


def most_splits(sample: Sample) -> int:
    return min(_affordable(sample, MAX_SPLIT_WORK), SPLIT_COUNTS[-1])


def usual_splits(sample: Sample) -> int:
    """As many as can be run without a wait, from 5 to 100."""
    quick = min(_affordable(sample, USUAL_WORK), USUAL_SPLITS)
    return max((count for count in SPLIT_COUNTS if count <= quick), default=SPLIT_COUNTS[0])


def check_split_count(sample: Sample, splits: int) -> None:
    if not isinstance(splits, int) or splits < 1:
        raise InputError("The number of splits must be a whole number, 1 or more.")
    check_shuffle(sample.pool.size)
    if splits > (most := most_splits(sample)):
        raise InputError(
            f"{counted(splits, 'split')} would be too much work. With {sample.pool.size:,} rows "
            f"and {len(sample.design.terms)} terms the limit is {counted(most, 'split')}. Ask for "
            "fewer, or use fewer rows or predictors."
        )


def check_splittable(whole: Fit) -> None:
    check_shuffle(whole.sample.pool.size)
    if whole.unsound:
        raise InputError(
            "The logistic fit has no finite estimate even with every row, so its splits cannot be "
            "scored fairly. Merge rare levels, or remove the predictor that separates the outcome."
        )


def repeat_splits(whole: Fit, split: Split, splits: int, threshold: float) -> RepeatedSplits:
    check_split_count(whole.sample, splits)
    check_splittable(whole)
    runs = score_splits(whole, split, range(1, splits + 1), threshold)
    if not runs.seeds:
        raise InputError(
            f"None of the {counted(splits, 'split')} could be scored: {len(runs.separated)} had "
            f"separated training rows and {len(runs.unfitted)} could not be fitted. Merge rare "
            "levels, use fewer predictors or keep fewer rows for testing."
        )
    return runs


def score_splits(
    whole: Fit, split: Split, tried: Iterable[int], threshold: float
) -> RepeatedSplits:
    """`whole` is the logistic fit to every row. Its design is built once and shared out."""
    sample = whole.sample
    x = np.ascontiguousarray(whole.rotated(sample.encoded()))
    place = _places(sample)
    seeds, unfitted, separated, mse, accuracy = [], [], [], [], []
    for seed in tried:
        parts = np.split(place[r_sample(len(place), seed)], [split.train_count(len(place))])
        train, test = (part[part >= 0] for part in parts)
        x_train, actual = x[train], sample.y[test]
        line = _fit_line(x_train, sample.y[train]) if len(test) else None
        if line is None:
            unfitted.append(seed)
        elif (curve := _fit_curve(whole, train, x_train, line)) is None:
            separated.append(seed)
        else:
            x_test = x[test]
            predictions = x_test @ line, expit(x_test @ curve)
            seeds.append(seed)
            mse.append([brier(actual, p) for p in predictions])
            accuracy.append([confusion(actual, p, threshold).accuracy for p in predictions])
    return RepeatedSplits(
        split, tuple(seeds), np.array(mse), np.array(accuracy), tuple(unfitted), tuple(separated)
    )


def _places(sample: Sample) -> np.ndarray:
    """For each row of the pool, one by one, its place in the sample, or -1."""
    pool = sample.pool
    is_used = np.isin(pool.rows, sample.rows, kind="table")
    return np.where(is_used, is_used.cumsum() - 1, -1)[owners(np.arange(pool.size), pool.counts)]


def _fit_line(x: np.ndarray, y: np.ndarray) -> np.ndarray | None:
    """None if these rows cannot estimate the whole model."""
    if len(x) <= x.shape[1] or y.all() or not y.any():
        return None
    products = x.T @ x
    if np.linalg.eigvalsh(products)[0] < NO_SPREAD * len(x):
        return None
    return np.linalg.solve(products, x.T @ y)


def _fit_curve(whole: Fit, train: np.ndarray, x: np.ndarray, line: np.ndarray) -> np.ndarray | None:
    """None if the logistic fit to these rows has no finite estimate."""
    training = replace(
        whole.sample, rows=whole.sample.rows[train], y=whole.sample.y[train], counts=None
    )
    if whole.is_firth:
        return firth_scoring(x, training.y.astype(float), None).coefficients
    scored = fisher_scoring(x, training.y.astype(float), line)
    kept = [term for term in range(len(whole.basis.centre)) if term not in whole.basis.copies]
    if not scored.converged or find_separation(
        training, kept, x @ scored.coefficients, x @ scored.last_step
    ):
        return None
    return scored.coefficients
