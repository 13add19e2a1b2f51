"""The rows that pull hardest on a fit."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from oddsmith.basics.wording import counted, fixed, listed, number
from oddsmith.datasets import Model
from oddsmith.display import palette
from oddsmith.display.charts import Figure, axis, dots, figure, row_dots, some_rows
from oddsmith.display.parts import Chart, Part, Table, Text, model_heading
from oddsmith.display.row_names import training_note
from oddsmith.listings import results
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.r_printing import r_table, row_numbers
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import exact, lines
from oddsmith.stats.influence import FULL_LEVERAGE, RANK_PLACES, Influence, influence
from oddsmith.stats.row_calls import case_table
from oddsmith.topics.columns import row_table
from oddsmith.topics.registry import exhibit, lesson_function, model_code
from oddsmith.topics.residuals import HEIGHT

EXTREMES_DRAWN = 100
# The chart stretches to fit the largest distance, so a tiny one needs saying in words.
SMALL_DISTANCE = 0.05
MORE = "... and then those rows"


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
    if sample.counts is not None:
        caption += " Each distance is for leaving out just one of the rows that are counted alike."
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
    table = row_table(case_table(model.sample, top))
    measures = zip(pull.cooks_distance[top], pull.leverage[top], model.fit.fitted[top], strict=True)
    cells = [
        [row, number(distance), number(leverage), fixed(fitted, 3), *given]
        for (row, *given), (distance, leverage, fitted) in zip(table.rows, measures, strict=True)
    ]
    return Table(["Row", "Cook's distance", "Leverage", "Fitted", *table.headers[1:]], cells)


def influence_figure(pull: Influence, drawn: np.ndarray, named: Mapping[int, int]) -> Figure:
    """`drawn` and the keys of `named` are positions in `pull`; its values are row numbers."""
    top = np.array(list(named), dtype=int)
    leverage, distance = pull.leverage[top], pull.cooks_distance[top]
    spots = np.c_[leverage / pull.leverage[drawn].max(), distance / distance.max()]
    # A label that would sit on an earlier one is left to the hover text and the table.
    crowded = [(np.abs(spots[:i] - spot) < 0.07).all(axis=1).any() for i, spot in enumerate(spots)]
    marked = dots(
        leverage,
        distance,
        {"color": palette.WARNING, "size": 10, "symbol": "square"},
        mode="markers+text",
        text=["" if hide else f"{row}" for row, hide in zip(named.values(), crowded, strict=True)],
        textposition="top center",
        customdata=list(named.values()),
        hovertemplate="Row %{customdata}: %{y:.3~r}<extra></extra>",
        cliponaxis=False,
    )
    rest = row_dots(pull.leverage[drawn], pull.cooks_distance[drawn])
    highest = float(distance[0])
    # Plotly would write 0.0008 as 800µ.
    x = axis("Leverage", rangemode="tozero", exponentformat="none")
    y = axis("Cook's distance", range=[-0.05 * highest, 1.2 * highest], exponentformat="none")
    return figure([rest, marked], x, y, HEIGHT)


@model_code
def influence_code(named: NamedModel) -> Snippet:
    """The largest Cook's distances, their leverages and their rows."""
    model, names = named.model, named.names
    name, pull = names.model, influence(model.fits, model.kind)
    top, has_gaps = pull.top_one_by_one(), bool(np.isnan(pull.cooks_distance).any())
    r = lines(
        f"leverage <- unname(hatvalues({name}))",
        f"cooks <- unname(cooks.distance({name}))",
        f"cooks[leverage >= {exact(FULL_LEVERAGE)}] <- NA" * has_gaps,
        'plot(leverage, cooks, xlab = "Leverage", ylab = "Cook\'s distance")',
        f"top <- order(-round(cooks, {RANK_PLACES}))[1:{len(top)}]  # The rows with the most pull.",
        "print(data.frame(cooks = cooks[top], leverage = leverage[top]), digits = 3)",
        f"model.frame({name})[top, ]",
    )
    weights = f"{name}.model.weights * " * (model.kind == "logistic")
    if model.fit.is_firth:
        weights = f"{name}.mu * (1 - {name}.mu) * "
    pearson = f"{name}.resid_pearson"
    python = lines(
        f"exog = {name}.model.exog",
        f"leverage = {weights}(exog @ np.asarray({name}.normalized_cov_params) * exog).sum(axis=1)",
        f"cooks = np.asarray({pearson} / (1 - leverage)) ** 2 * leverage / exog.shape[1]",
        f"cooks[leverage >= {exact(FULL_LEVERAGE)}] = np.nan" * has_gaps,
        'px.scatter(x=leverage, y=cooks, labels={"x": "Leverage", "y": "Cook\'s distance"}).show()',
        f'top = np.argsort(-cooks.round({RANK_PLACES}), kind="stable")[:{len(top)}]',
        'largest = pd.DataFrame({"cooks": cooks[top], "leverage": leverage[top]})',
        results.print_table("largest"),
        f"print({names.train}.iloc[top])",
    )
    shown = {"cooks": pull.cooks_distance[top], "leverage": pull.leverage[top]}
    return Snippet(
        r,
        python,
        lines(r_table(row_numbers(len(top)), shown, 3), MORE),
        lines(results.table_text(pd.DataFrame(shown)), MORE),
    )


@lesson_function
def most_influential(model: Model) -> dict[str, object]:
    """The row with the largest Cook's distance: its row, cooks_distance, leverage and cells."""
    pull = influence(model.fits, model.kind)
    top = pull.top(1)[0]
    row = model.sample.rows[top]
    cells = case_table(model.sample, np.array([top]))
    return {
        "row": row + 1,
        "cooks_distance": pull.cooks_distance[top],
        "leverage": pull.leverage[top],
        "cells": {name: cells[name].iloc[0] for name in cells.columns},
    }
