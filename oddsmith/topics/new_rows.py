"""What the models predict for the rows of another file."""

from collections.abc import Sequence

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted, listed, plain
from oddsmith.datasets import Dataset, Model
from oddsmith.display.parts import Heading, Part, Text
from oddsmith.display.row_names import firth_note
from oddsmith.display.unscored import warnings
from oddsmith.stats.classification import is_positive
from oddsmith.stats.counts import how_many
from oddsmith.stats.new_rows import predict_new_rows
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.classification import matrix_parts
from oddsmith.topics.registry import exhibit
from oddsmith.topics.row_calls import call_table
from oddsmith.topics.scores import score_parts

ROWS_SHOWN = 6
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
    total, lines = new.cases.size, len(data.table)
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
    top = np.arange(min(lines, ROWS_SHOWN))
    noun = "row" if new.cases.counts is None else "line"
    caption = f"The first {len(top)} of this file's {counted(lines, noun)}."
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
