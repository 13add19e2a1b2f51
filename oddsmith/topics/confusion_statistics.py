"""Confusion matrices with all that caret's confusionMatrix() prints, each statistic explained."""

import math
from collections.abc import Sequence
from dataclasses import asdict

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_CUTOFFS
from oddsmith.basics.wording import UNDEFINED, fixed, listed, plain
from oddsmith.datasets import Model
from oddsmith.display.parts import Measure, Part, Scorecard, Text
from oddsmith.display.unscored import scorable
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.scored_rows import actual_lines, if_calls_hold, predicted_lines
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, exact, joined, lines
from oddsmith.stats.classification import CELLS, RATE_CELLS, Confusion
from oddsmith.stats.confusion_statistics import confusion_statistics
from oddsmith.stats.doubts import Predictions, refuse
from oddsmith.topics.registry import exhibit, lesson_function, model_code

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
HEADING = "Cutoff %g: tn %d, fn %d, fp %d, tp %d"
LINE = "%-26s %.4g"
CELL_TESTS = {"tn": (0, 0), "fn": (0, 1), "fp": (1, 0), "tp": (1, 1)}
STEPS = {
    "n": "tn + fn + fp + tp",
    "accuracy": "(tp + tn) / n",
    "prevalence": "(tp + fn) / n",
    "flagged": "(tp + fp) / n",
    "baseline": "max(prevalence, 1 - prevalence)",
    "chance": "prevalence * flagged + (1 - prevalence) * (1 - flagged)",
}


@exhibit
def confusion_report(
    model: Model, thresholds: Sequence[float] = (0.5,), only: Sequence[str] = ()
) -> list[Part]:
    """The matrix at each cutoff, with caret's statistics or `only` some. Each lights its cells."""
    if not 1 <= len(thresholds) <= MAX_CUTOFFS or not all(0 <= cut <= 1 for cut in thresholds):
        raise InputError(f"Give 1 to {MAX_CUTOFFS} cutoffs, each from 0 to 1.")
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


def _in_both(formula: str) -> Code:
    return Code(formula, formula)


FORMULAS = {
    "accuracy": _in_both("accuracy"),
    "accuracy_low": Code("interval[1]", "interval.low"),
    "accuracy_high": Code("interval[2]", "interval.high"),
    "no_information_rate": _in_both("baseline"),
    "accuracy_p_value": Code(
        "pbinom(tp + tn - 1, n, baseline, lower.tail = FALSE)",
        "stats.binom.sf(tp + tn - 1, n, baseline)",
    ),
    "kappa": _in_both("(accuracy - chance) / (1 - chance)"),
    "mcnemar_p_value": Code(
        "mcnemar.test(matrix(c(tn, fp, fn, tp), 2))$p.value",
        "stats.chi2.sf(max(abs(fp - fn) - 1, 0) ** 2 / (fp + fn), 1)",
    ),
    "sensitivity": _in_both("tp / (tp + fn)"),
    "specificity": _in_both("tn / (tn + fp)"),
    "positive_predictive_value": _in_both("tp / (tp + fp)"),
    "negative_predictive_value": _in_both("tn / (tn + fn)"),
    "prevalence": _in_both("prevalence"),
    "detection_rate": _in_both("tp / n"),
    "detection_prevalence": _in_both("flagged"),
    "balanced_accuracy": _in_both("(tp / (tp + fn) + tn / (tn + fp)) / 2"),
}


R_REPORT = lines(
    "# With the caret package, one call gives the same for a cutoff:",
    "#   called <- factor(as.integer(predicted >= cutoff), levels = 0:1)",
    '#   caret::confusionMatrix(called, factor(actual, levels = 0:1), positive = "1")',
    "report <- function(cutoff) {",
    "  called <- ifelse(predicted >= cutoff, 1, 0)",
    *(f"  {cell} <- sum(called == {c} & actual == {a})" for cell, (c, a) in CELL_TESTS.items()),
    *(f"  {name} <- {formula}" for name, formula in STEPS.items()),
    "  interval <- binom.test(tp + tn, n)$conf.int",
    "  figures <- c(",
    ",\n".join(f"    {name} = {formula.r}" for name, formula in FORMULAS.items()),
    "  )",
    f'  writeLines(sprintf("{HEADING}", cutoff, tn, fn, fp, tp))',
    f'  writeLines(sprintf("{LINE}", names(figures), figures))',
    "}",
)


PYTHON_REPORT = lines(
    "def report(cutoff):",
    "    called = (predicted >= cutoff).astype(int)",
    *(
        f"    {cell} = ((called == {c}) & (actual == {a})).sum()"
        for cell, (c, a) in CELL_TESTS.items()
    ),
    *(f"    {name} = {formula}" for name, formula in STEPS.items()),
    "    interval = stats.binomtest(tp + tn, n).proportion_ci()",
    "    figures = {",
    *(f'        "{name}": {formula.python},' for name, formula in FORMULAS.items()),
    "    }",
    f'    print("{HEADING}" % (cutoff, tn, fn, fp, tp))',
    "    for name, value in figures.items():",
    f'        print("{LINE}" % (name, value))',
)


@model_code
def confusion_report_code(named: NamedModel, thresholds: Sequence[float] = (0.5,)) -> Snippet:
    """Every statistic of caret's confusionMatrix(), at each cutoff."""
    data = joined([predicted_lines(named, tuple(thresholds)), actual_lines(named)])
    calls = joined(_in_both(f"report({exact(cut)})") for cut in thresholds)
    code = joined([data, Code(R_REPORT, PYTHON_REPORT), calls], "\n\n")
    output = lines(*(_printed(cut, named.model.fit.confusion(cut)) for cut in thresholds))
    return if_calls_hold(named, thresholds, Snippet(*code, output.replace(" nan", " NaN"), output))


def _printed(cut: float, matrix: Confusion) -> str:
    figures = asdict(confusion_statistics(matrix))
    heading = HEADING % (cut, *(getattr(matrix, cell) for cell in CELL_TESTS))
    return lines(heading, *(LINE % (name, figures[name]) for name in FORMULAS))


@lesson_function
def caret_statistics(model: Model, threshold: float = 0.5) -> dict[str, float]:
    """accuracy_low, accuracy_high, accuracy_p_value, kappa, mcnemar_p_value and caret's others."""
    refuse(Predictions.of(model.fit).calls_doubt([threshold]))
    return asdict(confusion_statistics(model.fit.confusion(threshold)))
