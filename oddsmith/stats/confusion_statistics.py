"""The statistics that `confusionMatrix`, in R's caret package, prints under a matrix."""

from dataclasses import dataclass
from math import nan

from scipy import special

from oddsmith.stats.classification import Confusion


@dataclass(frozen=True)
class ConfusionStatistics:
    """In caret's order. An undefined statistic is NaN."""

    accuracy: float
    accuracy_low: float
    accuracy_high: float
    no_information_rate: float
    accuracy_p_value: float
    kappa: float
    mcnemar_p_value: float
    sensitivity: float
    specificity: float
    positive_predictive_value: float
    negative_predictive_value: float
    prevalence: float
    detection_rate: float
    detection_prevalence: float
    balanced_accuracy: float


def confusion_statistics(matrix: Confusion) -> ConfusionStatistics:
    right, wrong = matrix.tn + matrix.tp, matrix.fp + matrix.fn
    low, high = _exact_interval(right, wrong)
    return ConfusionStatistics(
        accuracy=matrix.accuracy,
        accuracy_low=low,
        accuracy_high=high,
        no_information_rate=matrix.baseline,
        # The chance of at least this many right calls, were the true accuracy the baseline.
        accuracy_p_value=float(special.betainc(right, wrong + 1, matrix.baseline) if right else 1),
        kappa=_kappa(matrix),
        mcnemar_p_value=_mcnemar_p_value(matrix.fp, matrix.fn),
        sensitivity=matrix.sensitivity,
        specificity=matrix.specificity,
        positive_predictive_value=matrix.precision,
        negative_predictive_value=matrix.negative_predictive_value,
        prevalence=matrix.prevalence,
        detection_rate=matrix.rate("detection_rate"),
        detection_prevalence=matrix.flagged,
        balanced_accuracy=(matrix.sensitivity + matrix.specificity) / 2,
    )


def _exact_interval(right: int, wrong: int) -> tuple[float, float]:
    """The 95% Clopper–Pearson interval, as in R's `binom.test`."""
    low = special.betaincinv(right, wrong + 1, 0.025) if right else 0
    high = special.betaincinv(right + 1, wrong, 0.975) if wrong else 1
    return float(low), float(high)


def _kappa(matrix: Confusion) -> float:
    """Cohen's kappa, in whole numbers so that chance agreement gives exactly 0."""
    tn, fp, fn, tp = matrix.tn, matrix.fp, matrix.fn, matrix.tp
    room = (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)
    return 2 * (tp * tn - fp * fn) / room if room else nan


def _mcnemar_p_value(fp: int, fn: int) -> float:
    """As in R's `mcnemar.test`, which corrects for continuity unless the two counts are equal."""
    if fp + fn == 0:
        return nan
    return float(special.chdtrc(1, max(abs(fp - fn) - 1, 0) ** 2 / (fp + fn)))
