"""Code that judges `predicted` against `actual`, whichever rows they are for."""

import math

from oddsmith.listings import results
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.scored_rows import actual_lines, predicted_lines
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, exact, joined, lines
from oddsmith.stats.classification import ROUNDING_PLACES, confusion
from oddsmith.stats.doubts import PLACES, Predictions
from oddsmith.stats.scores import auc, brier, log_loss

# Rounding error must not part rows that have the same prediction on paper.
ROUNDED = Code(
    f"predicted <- round(predicted, {ROUNDING_PLACES})",
    f"predicted = predicted.round({ROUNDING_PLACES})",
)
# By ranks, so that a tie counts half.
AUC = Code(
    f"(mean(rank(round(predicted, {ROUNDING_PLACES}))[actual == 1]) - (sum(actual) + 1) / 2) /"
    "\n    sum(actual == 0)",
    f"(predicted.round({ROUNDING_PLACES}).rank()[actual == 1].mean() - (actual.sum() + 1) / 2)"
    "\n    / (actual == 0).sum()",
)
BRIER = Code("mean((predicted - actual)^2)", "((predicted - actual) ** 2).mean()")
LOG_LOSS = Code(
    "-mean(log(ifelse(actual == 1, predicted, 1 - predicted)))",
    "-np.log(np.where(actual == 1, predicted, 1 - predicted)).mean()",
)


def scored_lines(named: NamedModel) -> Code:
    return joined([predicted_lines(named), ROUNDED, actual_lines(named)])


def every_cut() -> Code:
    """How many rows are `flagged`, and how many positive ones `found`, as the threshold falls."""
    r = lines(
        "flagged <- cumsum(rowsum(rep(1, length(actual)), -predicted))",
        "found <- cumsum(rowsum(actual, -predicted))",
    )
    python = lines(
        "by_cut = actual.groupby(-predicted)",
        "flagged, found = by_cut.size().cumsum(), by_cut.sum().cumsum()",
    )
    return Code(r, python)


def cell(call: int, outcome: int, threshold: float) -> Code:
    """Counts one cell of the confusion matrix."""
    called = f"predicted {'>=' if call else '<'} {exact(threshold)}"
    return Code(
        f"sum({called} & actual == {outcome})", f"(({called}) & (actual == {outcome})).sum()"
    )


def matrix_and_scores(before: Code, judged: Predictions, threshold: float) -> list[Snippet]:
    """`before` sets `predicted` and `actual`. A figure that has no sound value is left out."""
    given = judged.actual, judged.predicted
    matrix = confusion(*given, threshold, judged.counts)
    sides = {"tn": (0, 0), "fp": (1, 0), "fn": (0, 1), "tp": (1, 1)}
    cells = {name: (cell(*at, threshold), getattr(matrix, name)) for name, at in sides.items()}
    accuracy = f"(predicted >= {exact(threshold)}) == actual"
    calls_doubt = judged.calls_doubt([threshold])
    scores = {
        "accuracy": (
            Code(f"mean({accuracy})", f"({accuracy}).mean()"),
            matrix.accuracy,
            calls_doubt,
        ),
        "auc": (AUC, auc(*given, judged.counts), judged.ranking_doubt()),
        "brier": (BRIER, brier(*given, judged.counts), judged.mse_doubt()),
        "log_loss": (LOG_LOSS, log_loss(*given, judged.counts), judged.log_loss_doubt()),
    }
    sound = {
        n: (code, x) for n, (code, x, doubt) in scores.items() if math.isfinite(x) and not doubt
    }
    nothing = Code("", "")
    return [
        Snippet(*joined([before, ROUNDED])),
        *([] if calls_doubt else [results.figures(nothing, cells)]),
        *([results.figures(nothing, sound, PLACES)] if sound else []),
    ]
