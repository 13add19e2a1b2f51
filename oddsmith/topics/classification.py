"""The confusion matrix at one threshold."""

from collections.abc import Sequence
from dataclasses import asdict

import pandas as pd

from oddsmith.basics.wording import UNDEFINED, percent, plain
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Table, Text, model_heading, side_by_side
from oddsmith.display.unscored import warnings
from oddsmith.listings import results
from oddsmith.listings.judging import cell
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.scored_rows import actual_lines, if_calls_hold, predicted_lines
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, exact, joined, lines
from oddsmith.stats import classification
from oddsmith.stats.counts import mean
from oddsmith.stats.doubts import Predictions, refuse
from oddsmith.topics.registry import lesson_function, model_code


def matrix_parts(
    judged: Sequence[Predictions],
    scope: str,
    threshold: float,
    costs: Sequence[float] | None = None,
) -> list[Part]:
    """Each model's confusion matrix as a plain table, on any rows, laid out as in the panel."""
    sample, actual = judged[0].fit.sample, judged[0].actual
    columns: list[list[Part]] = []
    for each in judged:
        if doubt := each.calls_doubt([threshold]):
            columns.append([model_heading(each.fit.kind), *warnings([doubt])])
            continue
        counts = classification.confusion(actual, each.predicted, threshold, each.counts)
        rows = [
            [f"Predicted {sample.negative}", f"{counts.tn:,}", f"{counts.fn:,}"],
            [f"Predicted {sample.positive}", f"{counts.fp:,}", f"{counts.tp:,}"],
        ]
        rates = ("accuracy", "sensitivity", "specificity", "precision")
        caption = ", ".join(f"{name} {percent(counts.rate(name))}" for name in rates).capitalize()
        caption += "." + " An undefined rate is a share of no rows." * (UNDEFINED in caption)
        if costs:
            caption += f" Total cost {plain(counts.cost(*costs))}."
        headers = ["", f"Actual {sample.negative}", f"Actual {sample.positive}"]
        columns.append([model_heading(each.fit.kind), Table(headers, rows, caption)])
    share = mean(actual, judged[0].counts)
    baseline = max(share, 1 - share)
    rule = (
        f"{scope} A model predicts that {sample.event} at a probability of {plain(threshold)} or "
        f"above. Always guessing the commoner class is right for {percent(baseline)} of these rows."
    )
    if costs:
        rule += f" A false positive costs {plain(costs[0])} and a false negative {plain(costs[1])}."
    return [*side_by_side(columns), Text(rule, "caption")]


@model_code
def confusion_code(named: NamedModel, threshold: float = 0.5) -> Snippet:
    matrix, cut = named.model.fit.confusion(threshold), exact(threshold)
    r = lines(
        f"called <- ifelse(predicted >= {cut}, 1, 0)",
        "table(predicted = factor(called, levels = 0:1), actual = factor(actual, levels = 0:1))",
    )
    python = lines(
        f"called = (predicted >= {cut}).astype(int)",
        'counts = pd.crosstab(called, actual, rownames=["predicted"], colnames=["actual"])',
        "print(counts.reindex(index=[0, 1], columns=[0, 1], fill_value=0))",
    )
    cells = [[matrix.tn, matrix.fn], [matrix.fp, matrix.tp]]
    width = len(str(max(map(max, cells))))
    r_output = lines(
        "         actual",
        *(
            f"{label:>9} {left:>{width}} {right:>{width}}"
            for label, (left, right) in zip(("predicted", 0, 1), [[0, 1], *cells], strict=True)
        ),
    )
    shown = pd.DataFrame(cells).rename_axis(index="predicted", columns="actual")
    code = joined([predicted_lines(named, (threshold,)), actual_lines(named), Code(r, python)])
    shares = {
        "accuracy": "called == actual",
        "sensitivity": "called[actual == 1] == 1",
        "specificity": "called[actual == 0] == 0",
        "precision": "actual[called == 1] == 1",
    }
    rates = {
        name: (Code(f"mean({test})", f"({test}).mean()"), matrix.rate(name))
        for name, test in shares.items()
    }
    printed = results.figures(code, rates, 3)
    outputs = lines(r_output, printed.r_output), lines(shown.to_string(), printed.python_output)
    snippet = Snippet(printed.r, printed.python, *outputs)
    return if_calls_hold(named, [threshold], snippet)


@model_code
def cost_code(
    named: NamedModel, fp_cost: float = 1, fn_cost: float = 1, threshold: float = 0.5
) -> Snippet:
    """The total cost of the errors at a threshold."""
    errors = zip(cell(1, 0, threshold), cell(0, 1, threshold), strict=True)
    total = Code(*(f"{exact(fp_cost)} * {fp} + {exact(fn_cost)} * {fn}" for fp, fn in errors))
    cost = float(named.model.fit.confusion(threshold).cost(fp_cost, fn_cost))
    before = joined([predicted_lines(named, (threshold,)), actual_lines(named)])
    return if_calls_hold(named, [threshold], results.figures(before, {"cost": (total, cost)}, 2))


@lesson_function
def confusion(model: Model, threshold: float = 0.5) -> dict[str, float]:
    """tn, fp, fn, tp, total, baseline, accuracy, sensitivity, specificity, precision and more."""
    refuse(Predictions.of(model.fit).calls_doubt([threshold]))
    counts = model.fit.confusion(threshold)
    rates = {name: counts.rate(name) for name in classification.RATE_CELLS}
    return asdict(counts) | rates | {"total": counts.total, "baseline": counts.baseline}
