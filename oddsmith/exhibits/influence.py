"""The rows that pull hardest on a fit."""

from dataclasses import replace

import numpy as np

from oddsmith.datasets import Model
from oddsmith.exhibits.columns import row_table
from oddsmith.exhibits.parts import Chart, Part, Table, Text, model_heading
from oddsmith.exhibits.registry import exhibit
from oddsmith.exhibits.residuals import some_rows
from oddsmith.exhibits.row_names import training_note
from oddsmith.figures.diagnostics import influence_figure
from oddsmith.stats.influence import Influence, influence
from oddsmith.wording import counted, fixed, listed, number

EXTREMES_DRAWN = 100
# The chart stretches to fit the largest distance, so a tiny one needs saying in words.
SMALL_DISTANCE = 0.05


@exhibit
def influential_rows(model: Model) -> list[Part]:
    """Cook's distance against leverage, and the rows with the largest distances."""
    sample, pull = model.sample, influence(model.fits, model.kind)
    top = pull.top()
    far_out = np.argsort(-pull.leverage)[:EXTREMES_DRAWN]
    drawn = np.unique(np.r_[some_rows(len(sample.y)), pull.top(EXTREMES_DRAWN), far_out])
    named = dict(zip(top.tolist(), (sample.rows[top] + 1).tolist(), strict=True))
    alt = (
        f"Cook's distance against leverage. Row {named[top[0]]} has the largest distance, "
        f"{number(pull.cooks_distance[top[0]])}."
    )
    caption = (
        "Leverage is how unusual a row's predictors are"
        + ", counting for less where the model is nearly certain" * (model.kind == "logistic")
        + ". Cook's distance estimates how far the fit would move without that one row. The "
        "squares are the rows in the table."
    )
    if len(drawn) < len(sample.y):
        caption += " The dots are the most extreme rows and a random sample of the rest."
    parts: list[Part] = [
        model_heading(model.kind),
        Chart(influence_figure(pull, drawn, named), alt),
        Text(caption, "caption"),
        _top_rows(model, pull, top),
        *training_note([model]),
    ]
    if (largest := pull.cooks_distance.max()) < SMALL_DISTANCE:
        calm = f"The largest distance is only {number(largest)}, so no single row steers this fit."
        parts.insert(2, Text(calm))
    alone = np.sort(sample.rows[np.isnan(pull.cooks_distance)]) + 1
    if len(alone):
        note = (
            f"Cook's distance is undefined for {counted(len(alone), 'row')} with a leverage of 1 "
            f"({listed(map(str, alone))}). Such a row decides a coefficient by itself, as when it "
            "is the only one at its level."
        )
        parts.append(Text(note, "note"))
    return parts


def _top_rows(model: Model, pull: Influence, top: np.ndarray) -> Table:
    rows = model.sample.rows[top]
    shown = model.sample.table.iloc[rows][[model.spec.outcome, *model.spec.predictors]]
    table = row_table(shown.set_axis(rows))
    measures = zip(pull.cooks_distance[top], pull.leverage[top], model.fit.fitted[top], strict=True)
    return replace(
        table,
        headers=[table.headers[0], "Cook's distance", "Leverage", "Fitted", *table.headers[1:]],
        rows=[
            [row, number(distance), number(leverage), fixed(fitted, 3), *cells]
            for (row, *cells), (distance, leverage, fitted) in zip(
                table.rows, measures, strict=True
            )
        ],
    )
