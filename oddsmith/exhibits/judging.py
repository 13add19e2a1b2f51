"""How good the predictions are: scores, matrices, precision against recall, and calibration."""

import math
from collections.abc import Sequence

import numpy as np

from oddsmith.datasets import Model
from oddsmith.errors import InputError
from oddsmith.exhibits.parts import Chart, Part, Table, Text, model_heading, side_by_side
from oddsmith.exhibits.registry import exhibit
from oddsmith.exhibits.unscored import scorable, separation_note, warnings
from oddsmith.figures.judging import calibration_figure, precision_recall_figure
from oddsmith.stats.calibration import Calibration, calibration
from oddsmith.stats.classification import (
    auc,
    brier,
    confusion,
    is_impossible,
    log_loss,
    precision_recall_points,
)
from oddsmith.stats.doubts import Predictions
from oddsmith.stats.sample import Sample
from oddsmith.wording import UNDEFINED, counted, fixed, percent, plain

NO_SCORE = "no score"
ONE_CLASS = "AUC is undefined: the scored rows are all of one class."
SCORE_MEANINGS = {
    "AUC": "How often a positive row gets a higher prediction than a negative one, with a tie "
    "counting half. Higher is better, and 1 is perfect.",
    "Brier score": "The mean squared gap between the prediction and the outcome, as 0 or 1. "
    "Lower is better, and 0 is perfect.",
    "Log loss": "A penalty that climbs steeply for being sure and wrong. Lower is better, and 0 "
    "is perfect.",
}


def score_cells(scored: Predictions) -> tuple[list[str], list[str]]:
    """AUC, Brier score and log loss as text, and the reason for each that has no value."""
    doubts = [scored.ranking_doubt(), scored.mse_doubt(), scored.log_loss_doubt()]
    cells, reasons = _cells(f"The {scored.fit.kind} model", scored.actual, scored.predicted)
    if doubts[-1]:
        reasons = [reason for reason in reasons if reason == ONE_CLASS]
    shown = [NO_SCORE if doubt else cell for cell, doubt in zip(cells, doubts, strict=True)]
    return shown, [*filter(None, doubts), *reasons]


def _cells(model: str, actual: np.ndarray, predicted: np.ndarray) -> tuple[list[str], list[str]]:
    area, loss = auc(actual, predicted), log_loss(actual, predicted)
    reasons = []
    if math.isnan(area):
        reasons.append(ONE_CLASS)
    if math.isnan(loss):
        rows = counted(int(is_impossible(predicted).sum()), "row")
        reasons.append(
            f"{model} has no log loss: that needs probabilities, and it predicts below 0 or "
            f"above 1 for {rows}."
        )
    elif math.isinf(loss):
        reasons.append(f"{model} has an infinite log loss: it was certain of a row, and wrong.")
    shown = "infinite" if math.isinf(loss) else fixed(loss, 4)
    return [fixed(area, 4), fixed(brier(actual, predicted), 4), shown], reasons


def score_parts(judged: Sequence[Predictions], scope: str) -> list[Part]:
    """The table of scores on any rows, with a column for each model."""
    sample, actual = judged[0].fit.sample, judged[0].actual
    share = float(sample.y.mean())
    scored = {each.fit.kind.capitalize(): score_cells(each) for each in judged}
    scored["No model"] = _cells("The no-model guess", actual, np.full(len(actual), share))
    rows = list(zip(SCORE_MEANINGS, *(cells for cells, _ in scored.values()), strict=True))
    caption = (
        f"{scope} “No model” gives every row {percent(share)}, the share of the rows fitted in "
        f"which {sample.event}."
    )
    reasons = dict.fromkeys(reason for _, reasons in scored.values() for reason in reasons)
    return [Table(["Score", *scored], rows, caption), *(Text(text, "note") for text in reasons)]


def _scope(sample: Sample) -> str:
    flattery = " That tends to flatter a model: a test split is a fairer check."
    return sample.scope + flattery * (sample.spec.split is None)


@exhibit
def probability_scores(models: Sequence[Model]) -> list[Part]:
    """AUC, Brier score and log loss, beside what using no model would score."""
    sample = models[0].sample
    meanings = [Text(f"{name}: {words}", "caption") for name, words in SCORE_MEANINGS.items()]
    lead = Text("These judge the probabilities, so the threshold does not change them.")
    scores = score_parts([Predictions.of(model.fit) for model in models], _scope(sample))
    return [*side_by_side([scores, [lead, *meanings]]), *separation_note(models)]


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
        counts = confusion(actual, each.predicted, threshold)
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
    baseline = max(actual.mean(), 1 - actual.mean())
    rule = (
        f"{scope} A model predicts that {sample.event} at a probability of {plain(threshold)} or "
        f"above. Always guessing the commoner class is right for {percent(baseline)} of these rows."
    )
    if costs:
        rule += f" A false positive costs {plain(costs[0])} and a false negative {plain(costs[1])}."
    return [*side_by_side(columns), Text(rule, "caption")]


@exhibit
def precision_recall_curves(models: Sequence[Model], threshold: float = 0.5) -> list[Part]:
    """Precision against recall at every threshold, with the given one marked."""
    sample = models[0].sample
    models, warning = scorable(models, lambda p: p.ranking_doubt() or p.calls_doubt([threshold]))
    if not models:
        return warning
    if not sample.actual.any():
        raise InputError(f"Recall is undefined: there is no scored row in which {sample.event}.")
    curves = {str(m.kind): precision_recall_points(sample.actual, m.fit.predicted) for m in models}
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
        f"Flagging rows at random would give a precision of {percent(sample.actual.mean())}. "
        + _scope(sample)
    )
    chart = Chart(precision_recall_figure(curves, counts), f"Precision against recall. {now}")
    beside: list[Part] = [Text(now), Text(words, "caption"), Text(baseline, "caption")]
    return [*warning, *side_by_side([[chart], beside])]


@exhibit
def calibration_plots(models: Sequence[Model]) -> list[Part]:
    """Each model's predictions against the share of rows that turned out positive."""
    sample = models[0].sample
    models, warning = scorable(models, lambda p: p.doubt)
    if not models:
        return warning
    # At the limit, separated rows tie, and so stay in one group.
    groups = {m.kind: calibration(sample.actual, Predictions.of(m.fit).at_limit) for m in models}
    reach = np.concatenate([[0], *(np.r_[g.predicted, g.upper] for g in groups.values())])
    span = float(reach.min()), float(reach.max())
    columns: list[list[Part]] = []
    for kind, found in groups.items():
        gap = _widest_gap(found)
        alt = f"Observed against predicted for the {kind} model. {gap}"
        chart = Chart(calibration_figure(kind, found, span), alt)
        columns.append([model_heading(kind), chart, Text(gap, "caption")])
    words = (
        "Of the rows given 30%, about 30% should turn out positive. Each dot is a group "
        "of rows with similar predictions, and its bar is a 95% interval. Above the dotted line "
        "the model predicts too low; below it, too high."
    )
    return [
        *warning,
        *side_by_side(columns),
        Text(f"{words} {_scope(sample)}", "caption"),
    ]


def _widest_gap(groups: Calibration) -> str:
    gaps = np.abs(groups.observed - groups.predicted)
    if gaps.max() < 1e-6:
        return "Every group's observed share equals its prediction."
    at = int(gaps.argmax())
    return (
        f"Widest gap: {percent(groups.predicted[at])} predicted and "
        f"{percent(groups.observed[at])} observed, in {counted(int(groups.count[at]), 'row')}."
    )
