"""Precision against recall, over every threshold."""

from collections.abc import Mapping, Sequence

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted, percent, plain
from oddsmith.datasets import Model
from oddsmith.display.charts import Figure, axis, dots, figure, guide_line, model_line, model_marker
from oddsmith.display.parts import Chart, Part, Text, side_by_side
from oddsmith.display.unscored import scorable
from oddsmith.listings.judging import every_cut, scored_lines
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, comment, exact, joined, lines, show_figure
from oddsmith.stats.classification import Confusion
from oddsmith.stats.doubts import Predictions, refuse
from oddsmith.stats.sample import Sample
from oddsmith.stats.scores import precision_recall_points
from oddsmith.topics.calibration import HEIGHT
from oddsmith.topics.registry import exhibit, model_code
from oddsmith.topics.scores import scope_with_caution


def _require_positives(sample: Sample) -> None:
    if not sample.actual.any():
        raise InputError(f"Recall is undefined: there is no scored row in which {sample.event}.")


@exhibit
def precision_recall_curves(models: Sequence[Model], threshold: float = 0.5) -> list[Part]:
    """Precision against recall at every threshold, with the given one marked."""
    sample = models[0].sample
    models, warning = scorable(models, lambda p: p.ranking_doubt() or p.calls_doubt([threshold]))
    if not models:
        return warning
    _require_positives(sample)
    curves = {
        str(m.kind): precision_recall_points(
            sample.actual, m.fit.predicted, counts=sample.scored_counts
        )
        for m in models
    }
    counts = {str(m.kind): m.fit.confusion(threshold) for m in models}
    readings = [
        f"The {kind} model flags {counted(at.tp + at.fp, 'row')}: recall "
        f"{percent(at.sensitivity)}, precision {percent(at.precision)}."
        if at.tp + at.fp
        else f"The {kind} model flags no row, so it has no precision and no mark."
        for kind, at in counts.items()
    ]
    now = f"The marks are at the threshold of {plain(threshold)}. {' '.join(readings)}"
    words = (
        f"Recall is the share of the rows in which {sample.event} that get flagged. Precision is "
        "the share of the flags that are right. A lower threshold moves to the right, and a "
        "better model stays nearer the top."
    )
    first, *others = curves.values()
    if others and np.array_equal(first, others[0]):
        words += " The two curves coincide: only the order of the predictions shapes them."
    baseline = (
        f"Flagging rows at random would give a precision of {percent(sample.scored_share)}. "
        + scope_with_caution(sample)
    )
    chart = Chart(precision_recall_figure(curves, counts), f"Precision against recall. {now}")
    beside: list[Part] = [Text(now), Text(words, "caption"), Text(baseline, "caption")]
    return [*warning, *side_by_side([[chart], beside])]


def precision_recall_figure(
    curves: Mapping[str, tuple[np.ndarray, np.ndarray]], counts: Mapping[str, Confusion]
) -> Figure:
    """Both are keyed by the kind of model. `counts` are those at the threshold."""
    hover = "Recall %{x:.1%}, precision %{y:.1%}<extra></extra>"
    traces, marks = [], []
    # The dashed line goes on top, so that both show where they coincide.
    for kind in sorted(curves, reverse=True):
        recall, precision = curves[kind]
        trace = model_line(kind, np.r_[0, recall], np.r_[precision[0], precision])
        # Steps, because a straight line between two thresholds overstates the precision.
        trace["line"] |= {"shape": "vh", "width": 2}
        named = {"name": kind.capitalize(), "legendrank": 1 + (kind == "logistic")}
        traces.append(trace | named | {"hovertemplate": hover})
        marker = model_marker(kind, 16 if kind == "logistic" else 11)
        marker["line"] = {"color": "white", "width": 1.5}
        at = counts[kind]
        marks.append(dots([at.sensitivity], [at.precision], marker, hovertemplate=hover))
    shares = {"range": [-0.03, 1.04], "tickformat": ".0%", "dtick": 0.25}
    return figure(
        [*traces, guide_line([0, 1], [at.prevalence] * 2, "No model"), *marks],
        axis("Recall (sensitivity)", **shares),
        axis("Precision", **shares),
        HEIGHT,
    )


@model_code
def precision_recall_code(named: NamedModel, threshold: float = 0.5) -> Snippet:
    """Precision against recall at every threshold, with the given one marked."""
    refuse(Predictions.of(named.model.fit).ranking_doubt())
    _require_positives(named.model.sample)
    called = f"predicted >= {exact(threshold)}"
    r = lines(
        "plot(",
        "  c(0, found / sum(actual)), (found / flagged)[c(1, seq_along(found))], ylim = 0:1,",
        '  type = "S", xlab = "Recall (sensitivity)", ylab = "Precision"',
        ")",
        f"points(mean(({called})[actual == 1]), mean(actual[{called}]))",
        'abline(h = mean(actual), lty = "dotted")',
    )
    python = lines(
        "x, y = found / actual.sum(), found / flagged",
        'figure = go.Figure(go.Scatter(x=[0, *x], y=[y.iloc[0], *y], line_shape="vh"))',
        f"x, y = ({called})[actual == 1].mean(), actual[{called}].mean()",
        'figure.add_scatter(x=[x], y=[y], name="Threshold")',
        'figure.add_hline(actual.mean(), line_dash="dot")',
        show_figure("Recall (sensitivity)", "Precision"),
    )
    note = comment(f"The precision-recall curve of {named.names.model}.")
    return Snippet(*joined([note, scored_lines(named), every_cut(), Code(r, python)]))
