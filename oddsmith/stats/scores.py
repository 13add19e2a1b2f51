"""How good the probabilities are, whatever the threshold: scores, and the curves behind them."""

import numpy as np

from oddsmith.stats.classification import ROUNDING, Sweep, is_impossible, rows_below, share_of
from oddsmith.stats.counts import Counts, pick, size, times


def _every_cut(actual: np.ndarray, predicted: np.ndarray, counts: Counts) -> Sweep:
    """Every distinct matrix, from calling no row positive to calling all of them."""
    ordered = np.sort(predicted)
    starts = np.flatnonzero(np.diff(ordered, prepend=-np.inf) > 2 * ROUNDING)
    is_actual, cuts = np.asarray(actual, dtype=bool), np.append(ordered[starts], np.inf)
    fn, positives = rows_below(np.asarray(predicted)[is_actual], pick(counts, is_actual), cuts)
    below = (
        np.append(starts, len(ordered))
        if counts is None
        else rows_below(predicted, counts, cuts)[0]
    )
    tn, fn = (below - fn)[::-1], fn[::-1]
    return Sweep(tn, below[-1] - positives - tn, fn, positives - fn)


def auc(actual: np.ndarray, predicted: np.ndarray, counts: Counts = None) -> float:
    """The chance that a positive row outranks a negative one. A tie counts half."""
    cuts = _every_cut(actual, predicted, counts)
    # As floats, because the number of pairs among billions of rows overflows a whole number.
    doubled_wins = np.diff(cuts.fp).astype(float) @ (cuts.tp[1:] + cuts.tp[:-1])
    return share_of(doubled_wins, 2.0 * cuts.fp[-1] * cuts.tp[-1])


def brier(actual: np.ndarray, predicted: np.ndarray, counts: Counts = None) -> float:
    """The mean squared error of the predictions."""
    errors = np.asarray(predicted, dtype=float) - actual
    return share_of(times(errors, counts) @ errors, size(errors, counts))


def log_loss(actual: np.ndarray, predicted: np.ndarray, counts: Counts = None) -> float:
    """NaN if any prediction is impossible; infinite if a certain one is wrong."""
    if is_impossible(predicted).any():
        return float("nan")
    chance = np.clip(predicted, 0, 1)
    with np.errstate(divide="ignore"):
        losses = -np.log(np.where(actual, chance, 1 - chance))
    return share_of(times(losses, counts).sum(), size(losses, counts))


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
