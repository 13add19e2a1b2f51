"""From predicted probabilities to yes-or-no calls, and how good those calls are."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from oddsmith.stats.counts import Counts, pick, tally

STEPS = 1000
THRESHOLDS = np.arange(STEPS + 1) / STEPS
THRESHOLDS.flags.writeable = False

# A fit that is 0.5 on paper may come out as 0.4999999999999999. Values this close are equal,
# and whatever must treat them so by rounding uses this many places.
ROUNDING_PLACES = 12
ROUNDING = 1 / 10**ROUNDING_PLACES
# As near as a probability can be to 1 without counting as 1.
BELOW_ONE = 1 - 2 * ROUNDING

Count = TypeVar("Count")
Rate = TypeVar("Rate")


def _lowest_positive(threshold: Any) -> Any:
    """The one rule: a row is called positive when p ≥ threshold."""
    return threshold - ROUNDING


def is_positive(predicted: np.ndarray, threshold: float) -> np.ndarray:
    return np.asarray(predicted) >= _lowest_positive(threshold)


def is_impossible(predicted: np.ndarray) -> np.ndarray:
    """Which predictions lie below 0 or above 1."""
    return ~is_positive(predicted, 0) | (np.asarray(predicted) > 1 + ROUNDING)


def share_of(part: Any, whole: Any) -> Any:
    with np.errstate(invalid="ignore"):
        share = np.true_divide(part, whole)
    return share if share.ndim else float(share)


@dataclass(frozen=True)
class _Counts(Generic[Count, Rate]):
    """The four cells and their rates, for one threshold or many. An undefined rate is NaN."""

    tn: Count
    fp: Count
    fn: Count
    tp: Count

    def _sum(self, *cells: str) -> Any:
        return sum(getattr(self, cell) for cell in cells)

    def rate(self, name: str) -> Rate:
        part, whole = RATE_CELLS[name]
        return share_of(self._sum(*part), self._sum(*whole))

    @property
    def total(self) -> Count:
        return self._sum(*CELLS)

    @property
    def accuracy(self) -> Rate:
        return self.rate("accuracy")

    @property
    def baseline(self) -> Rate:
        """The accuracy of always guessing the commoner class."""
        return share_of(np.maximum(self._sum("tn", "fp"), self._sum("fn", "tp")), self.total)

    @property
    def sensitivity(self) -> Rate:
        return self.rate("sensitivity")

    @property
    def specificity(self) -> Rate:
        return self.rate("specificity")

    @property
    def precision(self) -> Rate:
        return self.rate("precision")

    @property
    def negative_predictive_value(self) -> Rate:
        return self.rate("negative_predictive_value")

    @property
    def prevalence(self) -> Rate:
        return self.rate("prevalence")

    @property
    def flagged(self) -> Rate:
        """The share of rows predicted positive."""
        return self.rate("flagged")

    def cost(self, fp_cost: float, fn_cost: float) -> Rate:
        return self._sum("fp") * float(fp_cost) + self._sum("fn") * float(fn_cost)


CELLS = ("tn", "fp", "fn", "tp")

# Each rate's numerator and denominator.
RATE_CELLS = {
    "accuracy": (("tn", "tp"), CELLS),
    "sensitivity": (("tp",), ("fn", "tp")),
    "specificity": (("tn",), ("tn", "fp")),
    "precision": (("tp",), ("fp", "tp")),
    "negative_predictive_value": (("tn",), ("tn", "fn")),
    "prevalence": (("fn", "tp"), CELLS),
    "flagged": (("fp", "tp"), CELLS),
    "detection_rate": (("tp",), CELLS),
}


@dataclass(frozen=True)
class Confusion(_Counts[int, float]):
    """The confusion matrix at one threshold."""


@dataclass(frozen=True)
class Sweep(_Counts[np.ndarray, np.ndarray]):
    """Confusion matrices at many thresholds: every count and rate is an array."""

    def at(self, step: int) -> Confusion:
        return Confusion(*(int(getattr(self, cell)[step]) for cell in CELLS))

    def cheapest_step(self, fp_cost: float, fn_cost: float) -> int:
        """The first step with the lowest total cost."""
        cost = self.cost(fp_cost, fn_cost)
        return int(np.argmax(cost <= cost.min() * (1 + ROUNDING)))


def confusion(
    actual: np.ndarray, predicted: np.ndarray, threshold: float, counts: Counts = None
) -> Confusion:
    cell = 2 * np.asarray(actual, dtype=bool) + is_positive(predicted, threshold)
    return Confusion(*tally(cell, counts, 4).tolist())


def rows_below(values: np.ndarray, counts: Counts, cuts: np.ndarray) -> tuple[np.ndarray, int]:
    """How many rows lie below each cut, and how many there are."""
    if counts is None:
        return np.sort(values).searchsorted(cuts), len(values)
    order = np.argsort(values)
    running = np.append(0, counts[order].cumsum())
    return running[values[order].searchsorted(cuts)], int(running[-1])


def _cut_at(actual: np.ndarray, predicted: np.ndarray, cuts: np.ndarray, counts: Counts) -> Sweep:
    actual, predicted = np.asarray(actual, dtype=bool), np.asarray(predicted, dtype=float)
    (tn, negatives), (fn, positives) = (
        rows_below(predicted[side], pick(counts, side), cuts) for side in (~actual, actual)
    )
    return Sweep(tn, negatives - tn, fn, positives - fn)


def sweep(
    actual: np.ndarray,
    predicted: np.ndarray,
    thresholds: np.ndarray = THRESHOLDS,
    counts: Counts = None,
) -> Sweep:
    """`confusion` at each threshold: by default 0, 0.001, …, 1."""
    return _cut_at(actual, predicted, _lowest_positive(thresholds), counts)


def cheapest_threshold(
    actual: np.ndarray, predicted: np.ndarray, fp_cost: float, fn_cost: float, counts: Counts = None
) -> float:
    """The threshold, in steps of 0.001, that costs least. Of several, the lowest."""
    return sweep(actual, predicted, counts=counts).cheapest_step(fp_cost, fn_cost) / STEPS
