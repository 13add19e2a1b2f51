"""Confusion matrices with all that caret's confusionMatrix() prints, each statistic explained."""

import math
from collections.abc import Sequence
from dataclasses import asdict

from oddsmith.datasets import Model
from oddsmith.errors import InputError
from oddsmith.exhibits.parts import Measure, Part, Scorecard, Text
from oddsmith.exhibits.registry import exhibit
from oddsmith.exhibits.unscored import scorable
from oddsmith.stats.classification import CELLS, RATE_CELLS, Confusion
from oddsmith.stats.confusion_statistics import confusion_statistics
from oddsmith.wording import UNDEFINED, fixed, listed, plain

MOST_CUTOFFS = 3
# R prints no p-value smaller than this.
SMALLEST_P = 2.2e-16

# In caret's order and with its labels, so that a printout can be followed line by line.
STATISTICS = {
    "accuracy": ("Accuracy", "Of all rows, the share called rightly."),
    "accuracy_interval": ("95% CI", "A confidence interval for the accuracy."),
    "no_information_rate": (
        "No Information Rate",
        "The baseline: the accuracy of always guessing the commoner class.",
    ),
    "accuracy_p_value": (
        "P-Value [Acc > NIR]",
        "Small when the accuracy beats that baseline by more than luck would.",
    ),
    "kappa": ("Kappa", "Agreement beyond chance: 0 is none and 1 is perfect."),
    "mcnemar_p_value": (
        "Mcnemar's Test P-Value",
        "Small when one kind of error is clearly commoner than the other.",
    ),
    "sensitivity": ("Sensitivity", "Recall. Of the actual positives, the share called positive."),
    "specificity": ("Specificity", "Of the actual negatives, the share called negative."),
    "positive_predictive_value": (
        "Pos Pred Value",
        "Precision. Of the positive calls, the share that were right.",
    ),
    "negative_predictive_value": (
        "Neg Pred Value",
        "Of the negative calls, the share that were right.",
    ),
    "prevalence": ("Prevalence", "The base rate. Of all rows, the share actually positive."),
    "detection_rate": ("Detection Rate", "Of all rows, the share rightly called positive."),
    "detection_prevalence": ("Detection Prevalence", "Of all rows, the share called positive."),
    "balanced_accuracy": ("Balanced Accuracy", "The average of sensitivity and specificity."),
}
RATE_NAMES = {"positive_predictive_value": "precision", "detection_prevalence": "flagged"}


@exhibit
def confusion_report(
    model: Model, thresholds: Sequence[float] = (0.5,), only: Sequence[str] = ()
) -> list[Part]:
    """The matrix at each cutoff, with caret's statistics or `only` some. Each lights its cells."""
    if not 1 <= len(thresholds) <= MOST_CUTOFFS or not all(0 <= cut <= 1 for cut in thresholds):
        raise InputError(f"Give 1 to {MOST_CUTOFFS} cutoffs, each from 0 to 1.")
    if not set(only) <= set(STATISTICS):
        raise InputError(f"The statistics are {listed(STATISTICS, len(STATISTICS))}.")
    if warning := scorable([model], lambda p: p.calls_doubt(thresholds))[1]:
        return warning
    sample = model.sample
    matrices = [model.fit.confusion(cut) for cut in thresholds]
    titles = [f"Cutoff {plain(cut)}" for cut in thresholds]
    measures = [_measure(name, matrices) for name in only or STATISTICS]
    counts = list(zip(titles, map(asdict, matrices), strict=True))
    caption = f"A row is positive when {sample.event}. {sample.scope}"
    shown = [value for measure in measures for value, _ in measure.values]
    if any("e-" in value for value in shown):
        caption += " As in R, 2e-05 would mean 0.00002."
    if UNDEFINED in shown:
        caption += " A statistic is undefined when it would divide by a count of 0."
    return [Scorecard(sample.negative, sample.positive, counts, measures), Text(caption, "caption")]


def _measure(name: str, matrices: Sequence[Confusion]) -> Measure:
    share = _share_cells(name, matrices[0])
    if share is None:
        uses = ("fp", "fn") if name == "mcnemar_p_value" else CELLS
        return Measure(*STATISTICS[name], [(_value(name, m), "") for m in matrices], uses=uses)
    values = [
        (_value(name, m), " ÷ ".join(f"{sum(getattr(m, c) for c in side):,}" for side in share))
        for m in matrices
    ]
    return Measure(*STATISTICS[name], values, *share)


def _share_cells(name: str, matrix: Confusion) -> tuple[Sequence[str], Sequence[str]] | None:
    if name == "no_information_rate":
        commoner = "sensitivity" if matrix.prevalence > 0.5 else "specificity"
        return RATE_CELLS[commoner][1], CELLS
    return RATE_CELLS.get(RATE_NAMES.get(name, name))


def _value(name: str, matrix: Confusion) -> str:
    figures = confusion_statistics(matrix)
    if name == "accuracy_interval":
        return f"{fixed(figures.accuracy_low, 4)} to {fixed(figures.accuracy_high, 4)}"
    value = getattr(figures, name)
    if name.endswith("p_value") and not math.isnan(value):
        return f"< {SMALLEST_P}" if value < SMALLEST_P else f"{value:.4g}"
    return fixed(value, 4)
