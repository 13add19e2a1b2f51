"""A pinned model against the current one, on whatever can fairly be compared."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import UNDEFINED, counted, fixed, listed, percent, plain
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Table, Text, model_heading, side_by_side
from oddsmith.display.row_names import firth_note
from oddsmith.listings import refits
from oddsmith.listings.judging import matrix_and_scores
from oddsmith.listings.plan import Plan
from oddsmith.listings.shared_rows import on_shared_rows, shared_rows
from oddsmith.listings.snippet import Snippet, in_plan
from oddsmith.stats.classification import confusion
from oddsmith.stats.counts import pick, size
from oddsmith.stats.doubts import Predictions, choice_doubt
from oddsmith.stats.model_changes import differences, ingredients, split_text
from oddsmith.stats.nesting import cases, obstacle
from oddsmith.stats.sample import Sample
from oddsmith.topics.likelihood import fit_measure_code
from oddsmith.topics.registry import exhibit, lesson_code
from oddsmith.topics.scores import NO_SCORE, SCORE_MEANINGS, score_cells


@exhibit
def pinned_comparison(
    pinned: Sequence[Model], current: Sequence[Model], threshold: float = 0.5
) -> list[Part]:
    """How two models of one table differ, and their scores where those can be compared."""
    before, now = pinned[0].sample, current[0].sample
    named = Text(
        f"Pinned: whether {before.event}, from {listed(ingredients(before))}, with "
        f"{split_text(before)}.",
        "caption",
    )
    changes = differences(before, now)
    if not changes:
        return [named, Text("This is the pinned model. Change it, and the two are compared here.")]
    parts: list[Part] = [named, Text(f"The current model {'; it '.join(changes)}.")]
    if reason := obstacle(before, now):
        advice = "Go back to the pinned choice, or pin this model instead."
        return [*parts, Text(f"{reason} {advice}", "warning")]
    places = _scored_by_both(before, now)
    shared = size(places[0], pick(before.scored_counts, places[0]))
    if not shared:
        return [*parts, Text("No row is scored by both models.", "warning")]
    same_fit_rows = np.array_equal(before.rows, now.rows)
    if not (same_fit_rows and before.scored_size == now.scored_size == shared):
        parts.append(Text(_other_rows(before, now, shared, same_fit_rows), "warning"))
    columns: list[list[Part]] = []
    reasons: list[str] = []
    for pair in zip(pinned, current, strict=True):
        figures = []
        for name, model, rows in zip(("Pinned", "Current"), pair, places, strict=True):
            cells, undefined = _figures(model, rows, threshold, same_fit_rows)
            figures.append(cells)
            reasons += [text.replace("The ", f"The {name.lower()} ", 1) for text in undefined]
        table = [[name, *(cells[name] for cells in figures)] for name in figures[0]]
        columns.append([model_heading(pair[0].kind), Table(["", "Pinned", "Current"], table)])
    notes = [Text(" ".join(dict.fromkeys(reasons)), "caption")] if reasons else []
    guide = Text(_guide(now, shared, same_fit_rows), "caption")
    return [*parts, *side_by_side(columns), guide, *notes, *firth_note([*pinned, *current])]


def _scored_by_both(pinned: Sample, current: Sample) -> list[np.ndarray]:
    """Their places among each model's scored rows."""
    first, second = (cases(sample.scored_rows, sample.actual) for sample in (pinned, current))
    return list(np.intersect1d(first, second, return_indices=True)[1:])


def _other_rows(pinned: Sample, current: Sample, shared: int, same_fit_rows: bool) -> str:
    scores = f"The scores below use only the {counted(shared, 'row')} that both can score."
    if same_fit_rows:
        return f"The two leave out different test rows. {scores}"
    return (
        f"Missing values leave the two fitted on different rows: {pinned.size:,} for the "
        f"pinned model and {current.size:,} for the current one. AIC and BIC mean nothing "
        f"across different rows, so they are left out. {scores}"
    )


def _figures(
    model: Model, places: np.ndarray, threshold: float, same_fit_rows: bool
) -> tuple[dict[str, str], list[str]]:
    fit, accuracy = model.fit, f"Accuracy at {plain(threshold)}"
    criteria = {"AIC": fit.summary.aic, "BIC": fit.summary.bic} if same_fit_rows else {}
    scored = Predictions.of(fit, places)
    scores, reasons = score_cells(scored)
    cells = dict(zip(SCORE_MEANINGS, scores, strict=True))
    matrix = confusion(scored.actual, scored.predicted, threshold, scored.counts)
    cells[accuracy] = percent(matrix.accuracy)
    cells |= {name: fixed(x, 2) if np.isfinite(x) else UNDEFINED for name, x in criteria.items()}
    doubts = {accuracy: scored.calls_doubt([threshold])}
    for name, doubt in (doubts | dict.fromkeys(criteria, choice_doubt(fit))).items():
        if doubt:
            cells[name] = NO_SCORE
            reasons.append(doubt)
    if cells.get("AIC") == UNDEFINED:
        reasons.append(f"The {fit.kind} model has no AIC or BIC: its fit is not sound.")
    return cells, reasons


def _guide(sample: Sample, shared: int, same_fit_rows: bool) -> str:
    text = "Higher is better for AUC and accuracy, and lower for the rest. "
    if sample.spec.split:
        text += f"Both are scored on the same {counted(shared, 'test row')}."
    else:
        text += (
            f"Both are scored on {counted(shared, 'row')} that they were fitted to, which favors "
            "the model with more terms."
        )
    if same_fit_rows:
        fitted = "training rows" if sample.spec.split else "rows fitted"
        text += (
            f" AIC and BIC come from the {fitted}, and charge for each term. Compare them "
            "within a table, never between the linear and the logistic model."
        )
    return text


@lesson_code
def pinned_code(
    pinned: Sequence[Model], current: Sequence[Model], threshold: float = 0.5
) -> Snippet:
    """Scores two sets of models on the rows that both can score."""
    before, now = pinned[0].sample, current[0].sample
    places = _scored_by_both(before, now)
    if reason := obstacle(before, now) or "No row is scored by both." * (not len(places[0])):
        raise InputError(reason)
    models = (*pinned, *current)

    def write(plan: Plan) -> Snippet:
        pieces = []
        for pair in zip(pinned, current, strict=True):
            named = [plan.named(model) for model in pair]
            pieces.append(Snippet(*shared_rows(named, scored=True)))
            for each, rows in zip(named, places, strict=True):
                judged = Predictions.of(each.model.fit, rows)
                pieces += matrix_and_scores(on_shared_rows(each), judged, threshold)
                if np.array_equal(before.rows, now.rows):
                    pieces.append(in_plan(fit_measure_code(each.model), plan))
        return replace(refits.together(pieces), needs=models)

    return replace(write(Plan([(model, ()) for model in models])), rewrite=write)
