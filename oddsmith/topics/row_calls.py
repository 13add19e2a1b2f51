"""The rows that a model gets wrong, and those on which the two models disagree."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from oddsmith.basics.wording import counted, fixed, plain
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Table, Text
from oddsmith.display.unscored import scorable, warnings
from oddsmith.stats.classification import ROUNDING_PLACES, is_positive
from oddsmith.stats.counts import how_many, pick, size
from oddsmith.stats.doubts import Predictions
from oddsmith.stats.row_calls import case_table, disagreements, misclassified
from oddsmith.stats.sample import Sample
from oddsmith.topics.columns import cell_text
from oddsmith.topics.registry import exhibit

MOST_ROWS = 200


@exhibit
def misclassified_rows(model: Model, threshold: float = 0.5, count: int = 10) -> list[Part]:
    """The scored rows that a model calls wrongly, worst first."""
    if warning := scorable([model], lambda p: p.calls_doubt([threshold]))[1]:
        return warning
    wrong, counts = misclassified(model.fit, threshold), model.fit.confusion(threshold)
    lead = (
        f"At a threshold of {plain(threshold)}, the {model.kind} model misclassifies "
        f"{_of_scored(model.sample, wrong)}"
    )
    if len(wrong):
        lead += (
            f": {counted(counts.fp, 'false positive')} and {counted(counts.fn, 'false negative')}"
        )
    order = "the prediction furthest from what happened"
    return [Text(f"{lead}."), *_listing(model, wrong, threshold, count, order)]


@exhibit
def disputed_rows(models: Sequence[Model], threshold: float = 0.5, count: int = 10) -> list[Part]:
    """The scored rows that the two models call differently, widest gap first."""
    fits = models[0].fits
    differ = disagreements(fits, threshold)
    lead = (
        f"At a threshold of {plain(threshold)}, the two models disagree on "
        f"{_of_scored(fits.sample, differ)}."
    )
    warning = warnings([Predictions.of(fits.logistic).calls_doubt([threshold])])
    if len(differ) and not warning:
        calls = is_positive(fits.logistic.predicted[differ], threshold)
        counts = pick(fits.sample.scored_counts, differ)
        right = how_many(calls == fits.sample.actual[differ], counts)
        lead += (
            f" The logistic model gets {right:,} of them right, and the linear model "
            f"{size(differ, counts) - right:,}."
        )
    order = "the widest gap between the two predictions"
    return [*warning, Text(lead), *_listing(models[0], differ, threshold, count, order)]


def _of_scored(sample: Sample, places: np.ndarray) -> str:
    rows = size(places, pick(sample.scored_counts, places))
    return f"{rows:,} of {sample.scored}" if rows else f"none of the {sample.scored}"


def _listing(
    model: Model, places: np.ndarray, threshold: float, count: int, order: str
) -> list[Part]:
    fits, sample = model.fits, model.sample
    if not len(places):
        return [Text(sample.scope, "caption")]
    shown = places[: min(int(count), MOST_ROWS)]
    # The model asked about comes first, where a phone has room for it.
    ordered = sorted((fits.linear, fits.logistic), key=lambda fit: fit is not model.fit)
    predicted = {str(fit.kind): fit.predicted[shown] for fit in ordered}
    some, every = (size(each, pick(sample.scored_counts, each)) for each in (shown, places))
    caption = f"Showing {some:,} of {every:,}, starting with {order}. {sample.scope}"
    table = case_table(sample, shown, scored=True)
    return [call_table(sample, table, predicted, threshold, caption)]


def call_table(
    sample: Sample,
    table: pd.DataFrame,
    predicted: Mapping[str, np.ndarray],
    threshold: float,
    caption: str,
) -> Table:
    """Rows, numbered by their index: what is known of the outcome, predictions, and predictors."""
    outcome = [name for name in table.columns if name not in sample.spec.predictors]

    def cells(names: Sequence[str]) -> list[list[str]]:
        return [[cell_text(value) for value in table[name].tolist()] for name in names]

    calls = [[_call(sample, p, threshold) for p in chance] for chance in predicted.values()]
    numbers = [f"{row + 1}" for row in table.index]
    columns = [numbers, *cells(outcome), *calls, *cells(sample.spec.predictors)]
    key = (
        f"Under each model are its probability {sample.of_event} and, after the arrow, its "
        "call. Row 1 is the first row of data."
    )
    # A header that wraps while scrolled out of sight leaves a blank band above the table.
    predictors = [
        cell_text(name).replace(" ", "\N{NO-BREAK SPACE}") for name in sample.spec.predictors
    ]
    return Table(
        ["Row", *outcome, *map(str.capitalize, predicted), *predictors],
        list(zip(*columns, strict=True)),
        f"{caption} {key}",
    )


def _call(sample: Sample, probability: float, threshold: float) -> str:
    if np.isnan(probability):
        return "no prediction"
    positive, places = is_positive(np.array(probability), threshold), 3
    # 0.4996 must not read as 0.500 beside a negative call.
    while places < ROUNDING_PLACES and (round(probability, places) >= threshold) != positive:
        places += 1
    call = sample.positive if positive else sample.negative
    return f"{fixed(probability, places)} → {cell_text(call)}"
