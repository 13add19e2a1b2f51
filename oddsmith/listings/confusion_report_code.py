"""The snippet that works out, without caret, all that its confusionMatrix() prints."""

from collections.abc import Sequence
from dataclasses import asdict

from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.plan import about_model
from oddsmith.listings.scoring_code import actual_lines, if_calls_hold, predicted_lines
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, joined, lines, number
from oddsmith.stats.classification import Confusion
from oddsmith.stats.confusion_statistics import confusion_statistics

HEADING = "Cutoff %g: tn %d, fn %d, fp %d, tp %d"
LINE = "%-26s %.4g"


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
CELL_TESTS = {"tn": (0, 0), "fn": (0, 1), "fp": (1, 0), "tp": (1, 1)}
STEPS = {
    "n": "tn + fn + fp + tp",
    "accuracy": "(tp + tn) / n",
    "prevalence": "(tp + fn) / n",
    "flagged": "(tp + fp) / n",
    "baseline": "max(prevalence, 1 - prevalence)",
    "chance": "prevalence * flagged + (1 - prevalence) * (1 - flagged)",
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


@about_model
def confusion_report_code(named: NamedModel, thresholds: Sequence[float] = (0.5,)) -> Snippet:
    """Every statistic of caret's confusionMatrix(), at each cutoff."""
    data = joined([predicted_lines(named, tuple(thresholds)), actual_lines(named)])
    calls = joined(_in_both(f"report({number(cut)})") for cut in thresholds)
    code = joined([data, Code(R_REPORT, PYTHON_REPORT), calls], "\n\n")
    output = lines(*(_printed(cut, named.model.fit.confusion(cut)) for cut in thresholds))
    return if_calls_hold(named, thresholds, Snippet(*code, output.replace(" nan", " NaN"), output))


def _printed(cut: float, matrix: Confusion) -> str:
    figures = asdict(confusion_statistics(matrix))
    heading = HEADING % (cut, *(getattr(matrix, cell) for cell in CELL_TESTS))
    return lines(heading, *(LINE % (name, figures[name]) for name in FORMULAS))
