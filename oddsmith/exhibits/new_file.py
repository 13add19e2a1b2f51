"""What the models predict for the rows of another file."""

from collections.abc import Sequence

import numpy as np

from oddsmith.datasets import Dataset, Model
from oddsmith.errors import InputError
from oddsmith.exhibits.judging import matrix_parts, score_parts
from oddsmith.exhibits.parts import Heading, Part, Text
from oddsmith.exhibits.registry import exhibit
from oddsmith.exhibits.unscored import unscored_warning
from oddsmith.exhibits.wrong_rows import call_table
from oddsmith.stats.classification import is_positive
from oddsmith.stats.new_rows import predict_new_rows
from oddsmith.wording import counted, listed, plain

ROWS_SHOWN = 6


@exhibit
def new_file_predictions(
    models: Sequence[Model], data: Dataset, threshold: float = 0.5
) -> list[Part]:
    """Predictions for another table's rows, scored too if it has the outcome."""
    sample, total = models[0].sample, len(data.table)
    new = predict_new_rows(models[0].fits, data.table)
    count, problems = int(new.has_prediction.sum()), " ".join(new.problems)
    if not count:
        raise InputError(f"No row of this file gets a prediction. {problems}")

    def predicted(rows: np.ndarray) -> dict[str, np.ndarray]:
        return {model.kind: new.predicted[model.kind][rows] for model in models}

    flagged = listed(
        f"the {kind} model flags {is_positive(chance, threshold).sum():,}"
        for kind, chance in predicted(new.has_prediction).items()
    )
    lead = f"Predicted {count:,} of {counted(total, 'row')}."
    parts: list[Part] = [Text(f"{lead} At a threshold of {plain(threshold)}, {flagged}.")]
    if count < total:
        parts.append(
            Text(f"No prediction for {counted(total - count, 'row')}. {problems}", "warning")
        )
    parts += unscored_warning(models)
    if new.notes:
        parts.append(Text(" ".join(new.notes), "note"))
    top = np.arange(min(total, ROWS_SHOWN))
    caption = f"The first {len(top)} of this file's {counted(total, 'row')}."
    if sample.spec.split:
        caption += f" The models are fitted on the first file's {len(sample.rows):,} training rows."
    parts.append(call_table(sample, data.table, top, predicted(top), threshold, caption))
    scored = new.has_prediction & ~np.isnan(new.actual)
    if scored.any():
        actual = new.actual[scored] == 1
        scope = f"Scored on {counted(len(actual), 'row')} of this file."
        parts += [
            Heading("How the predictions did"),
            *score_parts(models, actual, predicted(scored), scope),
            *matrix_parts(models, actual, predicted(scored), scope, threshold),
        ]
    elif sample.spec.outcome not in data.table.columns:
        advice = f"With a column called {sample.spec.outcome}, the predictions would be scored too."
        parts.append(Text(advice, "caption"))
    return parts
