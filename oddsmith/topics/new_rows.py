"""What the models predict for the rows of another file."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted, listed, plain
from oddsmith.datasets import Dataset, Model
from oddsmith.display.parts import Heading, Part, Text
from oddsmith.display.row_names import firth_note
from oddsmith.display.unscored import warnings
from oddsmith.listings import refits, results
from oddsmith.listings.data_setup import copy
from oddsmith.listings.judging import ROUNDED, matrix_and_scores
from oddsmith.listings.new_rows import outcomes, readied
from oddsmith.listings.plan import Plan
from oddsmith.listings.r_printing import r_format, r_round
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, comment, exact, joined, lines, vector
from oddsmith.stats.classification import is_positive
from oddsmith.stats.counts import how_many, owners
from oddsmith.stats.new_rows import NewRows, predict_new_rows
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.classification import matrix_parts
from oddsmith.topics.registry import exhibit, lesson_code
from oddsmith.topics.row_calls import call_table
from oddsmith.topics.scores import score_parts

ROWS_SHOWN = 6
BOTH_KNOWN = Code(
    lines(
        "known <- !is.na(predicted) & !is.na(actual)",
        "predicted <- predicted[known]",
        "actual <- actual[known]",
    ),
    lines(
        "known = predicted.notna() & actual.notna()",
        "predicted, actual = predicted[known], actual[known].astype(int)",
    ),
)
UNSETTLED = (
    "Some logistic estimates do not exist, and that model's calls for this file may depend on "
    "where the fitting stopped."
)


def _scoring_columns(spec: ModelSpec) -> tuple[str, ...]:
    return spec.grouping.columns if spec.grouping and spec.has_successes else (spec.outcome,)


@exhibit
def new_file_predictions(
    models: Sequence[Model], data: Dataset, threshold: float = 0.5
) -> list[Part]:
    """Predictions for another table's rows, scored too if it has the outcome."""
    sample = models[0].sample
    new = predict_new_rows(models[0].fits, data.table)
    total, length = new.cases.size, len(data.table)
    count, problems = new.size(new.has_prediction), " ".join(new.problems)
    if not count:
        raise InputError(f"No row of this file gets a prediction. {problems}")

    def predicted(rows: np.ndarray) -> dict[str, np.ndarray]:
        return {model.kind: new.predicted[model.kind][rows] for model in models}

    judged = [new.judged(model.fit, new.has_prediction) for model in models]
    doubts = [each.calls_doubt([threshold]) for each in judged]
    flagged = listed(
        f"the {each.fit.kind} model flags {how_many(flags, each.counts):,}"
        for each, doubt in zip(judged, doubts, strict=True)
        if not doubt
        for flags in [is_positive(each.predicted, threshold)]
    )
    lead = f"Predicted {count:,} of {counted(total, 'row')}."
    if flagged:
        lead += f" At a threshold of {plain(threshold)}, {flagged}."
    parts: list[Part] = [Text(lead)]
    if count < total:
        parts.append(
            Text(f"No prediction for {counted(total - count, 'row')}. {problems}", "warning")
        )
    parts += warnings(UNSETTLED for doubt in doubts if doubt)
    if new.notes:
        parts.append(Text(" ".join(new.notes), "note"))
    top = np.arange(min(length, ROWS_SHOWN))
    noun = "row" if new.cases.counts is None else "line"
    caption = f"The first {len(top)} of this file's {counted(length, noun)}."
    if sample.spec.split:
        caption += f" The models are fitted on the first file's {sample.size:,} training rows."
    shown = data.table.iloc[top][[name for name in sample.spec.columns if name in data.table]]
    parts.append(call_table(sample, shown, predicted(top), threshold, caption))
    parts += firth_note(models)
    scored = new.has_prediction & ~np.isnan(new.actual)
    if new.size(scored):
        if new.size(scored) < count:
            judged = [new.judged(model.fit, scored) for model in models]
        scope = f"Scored on {counted(new.size(scored), 'row')} of this file."
        parts += [
            Heading("How the predictions did"),
            *score_parts(judged, scope),
            *matrix_parts(judged, scope, threshold),
        ]
    elif lacking := [name for name in _scoring_columns(sample.spec) if name not in data.table]:
        called = listed(f"a column called {name}" for name in lacking)
        advice = f"With {called}, the predictions would be scored too."
        parts.append(Text(advice, "caption"))
    return parts


@lesson_code
def new_file_code(model: Model, data: Dataset, threshold: float = 0.5) -> Snippet:
    """Predictions for another table's rows, scored too if it has the outcome."""
    sample, new = model.sample, predict_new_rows(model.fits, data.table)
    if not new.size(new.has_prediction):
        raise InputError("No row of the second file gets a prediction.")
    source, grouping = data.named("second_file"), model.spec.grouping
    if grouping and new.cases.counts is not None:
        source = source.prepared(grouping)
    used = tuple(name for name in model.spec.columns if name in data.table)

    def write(plan: Plan) -> Snippet:
        names, predictors = plan.named(model).names, vector(model.spec.predictors).python
        code = [
            comment(f"Predictions from {names.model} for the second file."),
            copy(plan.variable(source), "rows"),
            *(readied(sample, variable, data.table, new) for variable in sample.design.variables),
            Code(
                f'predicted <- predict({names.model}, newdata = rows, type = "response")',
                lines(
                    f"predicted = {names.model}.predict({names.design}(rows))",
                    f"predicted = predicted.where(rows[{predictors}].notna().all(axis=1))",
                ),
            ),
        ]
        pieces = [_flagged(model, new, joined(code), threshold)]
        if new.size(scored := new.has_prediction & ~np.isnan(new.actual)):
            before = joined([outcomes(sample, data.table, new), BOTH_KNOWN])
            pieces += matrix_and_scores(before, new.judged(model.fit, scored), threshold)
        return replace(refits.together(pieces), needs=(model, source), columns=used)

    return replace(write(Plan([(model, ()), (source, used)])), rewrite=write)


def _flagged(model: Model, new: NewRows, before: Code, threshold: float) -> Snippet:
    judged, flag = new.judged(model.fit, new.has_prediction), f"predicted >= {exact(threshold)}"
    flags = how_many(is_positive(judged.predicted, threshold), judged.counts)
    counts = {
        "predicted": (
            Code("sum(!is.na(predicted))", "predicted.notna().sum()"),
            new.size(new.has_prediction),
        ),
        "flagged": (Code(f"sum({flag}, na.rm = TRUE)", f"({flag}).sum()"), flags),
    }
    shown = results.figures(joined([before, ROUNDED]), counts)
    lines_shown = new.cases.rows[
        owners(np.arange(min(new.cases.size, ROWS_SHOWN)), new.cases.counts)
    ]
    first = new.predicted[model.kind][lines_shown]
    head = Snippet(
        f"round(unname(head(predicted, {ROWS_SHOWN})), 3)",
        f"print(predicted.head({ROWS_SHOWN}).round(3).tolist())",
        "[1] " + " ".join(r_format(r_round(chance, 3) for chance in first)),
        str(first.round(3).tolist()),
    )
    both = refits.together([shown, head])
    return results.unsound(Code(both.r, both.python)) if model.fit.unsound else both
