"""The ROC curve: sensitivity against 1 − specificity, over every threshold."""

from collections.abc import Sequence

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import fixed, listed, plain
from oddsmith.datasets import Model
from oddsmith.display.charts import axis, dots, figure, guide_line, model_line, model_marker
from oddsmith.display.parts import Chart, Part, Text, side_by_side
from oddsmith.display.unscored import scorable
from oddsmith.listings.judging import every_cut, scored_lines
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, comment, joined, lines, show_figure
from oddsmith.stats.doubts import Predictions, refuse
from oddsmith.stats.sample import Sample
from oddsmith.stats.scores import auc, roc_points
from oddsmith.topics.calibration import HEIGHT
from oddsmith.topics.registry import exhibit, model_code
from oddsmith.topics.scores import scope_with_caution


def _require_both_classes(sample: Sample) -> None:
    if sample.actual.all() or not sample.actual.any():
        raise InputError("There is no ROC curve: the scored rows are all of one class.")


@exhibit
def roc_curves(models: Sequence[Model], threshold: float = 0.5) -> list[Part]:
    """The ROC curves, with the given threshold marked."""
    sample = models[0].sample
    models, warning = scorable(models, lambda p: p.ranking_doubt() or p.calls_doubt([threshold]))
    if not models:
        return warning
    _require_both_classes(sample)
    actual, counts = sample.actual, sample.scored_counts
    traces = [guide_line([0, 1], [0, 1], "No model")]
    # The dashed line goes on top, so that both show where they coincide.
    for model in sorted(models, key=lambda model: model.kind, reverse=True):
        points, at = (
            roc_points(actual, model.fit.predicted, counts=counts),
            model.fit.confusion(threshold),
        )
        traces += [
            model_line(model.kind, *points, name=model.kind.capitalize()),
            dots([1 - at.specificity], [at.sensitivity], model_marker(model.kind, 13)),
        ]
    shares = {"range": [-0.03, 1.04], "dtick": 0.25}
    drawn = figure(traces, axis("1 − specificity", **shares), axis("Sensitivity", **shares), HEIGHT)
    areas = listed(
        f"{fixed(auc(actual, m.fit.predicted, counts), 3)} for the {m.kind} model" for m in models
    )
    lead = f"The area under the ROC curve (AUC) is {areas}."
    words = (
        f"The marks are at the threshold of {plain(threshold)}. A lower threshold moves up and to "
        f"the right, and a better model bends nearer the top left. {scope_with_caution(sample)}"
    )
    return [*warning, *side_by_side([[Chart(drawn, lead)], [Text(lead), Text(words, "caption")]])]


@model_code
def roc_code(named: NamedModel, threshold: float = 0.5) -> Snippet:
    """The ROC curve, with the given threshold marked."""
    refuse(Predictions.of(named.model.fit).ranking_doubt())
    _require_both_classes(named.model.sample)
    r = lines(
        "plot(",
        "  c(0, (flagged - found) / sum(actual == 0)), c(0, found / sum(actual)),",
        '  type = "l", xlab = "1 - specificity", ylab = "Sensitivity"',
        ")",
        f"called <- predicted >= {threshold}",
        "points(mean(called[actual == 0]), mean(called[actual == 1]))",
    )
    python = lines(
        "x, y = (flagged - found) / (actual == 0).sum(), found / actual.sum()",
        'figure = go.Figure(go.Scatter(x=[0, *x], y=[0, *y], mode="lines", name="ROC"))',
        f"x, y = ([(predicted[actual == side] >= {threshold}).mean()] for side in (0, 1))",
        'figure.add_scatter(x=x, y=y, name="Threshold")',
        show_figure("1 - specificity", "Sensitivity"),
    )
    note = comment(f"The ROC curve of {named.names.model}.")
    return Snippet(*joined([note, scored_lines(named), every_cut(), Code(r, python)]))
