"""From predicted probabilities to yes-or-no calls, and how good those calls are."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from oddsmith.stats.counts import Counts, pick, size, tally, times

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


def _share(part: Any, whole: Any) -> Any:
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
        return _share(self._sum(*part), self._sum(*whole))

    @property
    def total(self) -> Count:
        return self._sum(*CELLS)

    @property
    def accuracy(self) -> Rate:
        return self.rate("accuracy")

    @property
    def baseline(self) -> Rate:
        """The accuracy of always guessing the commoner class."""
        return _share(np.maximum(self._sum("tn", "fp"), self._sum("fn", "tp")), self.total)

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


def _below(values: np.ndarray, counts: Counts, cuts: np.ndarray) -> tuple[np.ndarray, int]:
    """How many rows lie below each cut, and how many there are."""
    if counts is None:
        return np.sort(values).searchsorted(cuts), len(values)
    order = np.argsort(values)
    running = np.append(0, counts[order].cumsum())
    return running[values[order].searchsorted(cuts)], int(running[-1])


def _cut_at(actual: np.ndarray, predicted: np.ndarray, cuts: np.ndarray, counts: Counts) -> Sweep:
    actual, predicted = np.asarray(actual, dtype=bool), np.asarray(predicted, dtype=float)
    (tn, negatives), (fn, positives) = (
        _below(predicted[side], pick(counts, side), cuts) for side in (~actual, actual)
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


def _every_cut(actual: np.ndarray, predicted: np.ndarray, counts: Counts) -> Sweep:
    """Every distinct matrix, from calling no row positive to calling all of them."""
    ordered = np.sort(predicted)
    starts = np.flatnonzero(np.diff(ordered, prepend=-np.inf) > 2 * ROUNDING)
    is_actual, cuts = np.asarray(actual, dtype=bool), np.append(ordered[starts], np.inf)
    fn, positives = _below(np.asarray(predicted)[is_actual], pick(counts, is_actual), cuts)
    below = (
        np.append(starts, len(ordered)) if counts is None else _below(predicted, counts, cuts)[0]
    )
    tn, fn = (below - fn)[::-1], fn[::-1]
    return Sweep(tn, below[-1] - positives - tn, fn, positives - fn)


def auc(actual: np.ndarray, predicted: np.ndarray, counts: Counts = None) -> float:
    """The chance that a positive row outranks a negative one. A tie counts half."""
    cuts = _every_cut(actual, predicted, counts)
    # As floats, because the number of pairs among billions of rows overflows a whole number.
    doubled_wins = np.diff(cuts.fp).astype(float) @ (cuts.tp[1:] + cuts.tp[:-1])
    return _share(doubled_wins, 2.0 * cuts.fp[-1] * cuts.tp[-1])


def brier(actual: np.ndarray, predicted: np.ndarray, counts: Counts = None) -> float:
    """The mean squared error of the predictions."""
    errors = np.asarray(predicted, dtype=float) - actual
    return _share(times(errors, counts) @ errors, size(errors, counts))


def log_loss(actual: np.ndarray, predicted: np.ndarray, counts: Counts = None) -> float:
    """NaN if any prediction is impossible; infinite if a certain one is wrong."""
    if is_impossible(predicted).any():
        return float("nan")
    chance = np.clip(predicted, 0, 1)
    with np.errstate(divide="ignore"):
        losses = -np.log(np.where(actual, chance, 1 - chance))
    return _share(times(losses, counts).sum(), size(losses, counts))


def _thinned(x: np.ndarray, y: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """At most `limit` of a curve's points, evenly spaced along it. Long strides keep both ends."""
    if np.isnan(x).any() or np.isnan(y).any():
        return x[:0], y[:0]
    if len(x) <= limit:
        return x, y
    travelled = np.append(0, np.cumsum(np.abs(np.diff(x)) + np.abs(np.diff(y))))
    after = travelled.searchsorted(np.linspace(0, travelled[-1], limit // 2))
    keep = np.unique(np.append(after, np.maximum(after - 1, 0)))
    return x[keep], y[keep]


def roc_points(
    actual: np.ndarray, predicted: np.ndarray, limit: int = 400, counts: Counts = None
) -> tuple[np.ndarray, np.ndarray]:
    """1 − specificity and sensitivity, from (0, 0) to (1, 1). Empty if a class is absent."""
    cuts = _every_cut(actual, predicted, counts)
    return _thinned(1 - cuts.specificity, cuts.sensitivity, limit)


def precision_recall_points(
    actual: np.ndarray, predicted: np.ndarray, limit: int = 400, counts: Counts = None
) -> tuple[np.ndarray, np.ndarray]:
    """Recall and precision, as recall rises. Empty if no row is positive."""
    cuts = _every_cut(actual, predicted, counts)
    # The first cut calls nothing positive, so it has no precision.
    return _thinned(cuts.sensitivity[1:], cuts.precision[1:], limit)
