"""What a model predicts for given values of its predictors."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import as_text, fixed, listed
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Stat, Stats, Table, Text
from oddsmith.display.row_names import training_note
from oddsmith.listings import results
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.r_printing import r_round, r_vector
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, Value, comment, data_frame, joined, lines, vector
from oddsmith.listings.terms import level_value
from oddsmith.stats.classification import is_impossible
from oddsmith.stats.curves import positions
from oddsmith.stats.effects import typical_value
from oddsmith.stats.sample import Sample
from oddsmith.tables.columns import level_text, match_level
from oddsmith.topics.coefficients import require_logistic
from oddsmith.topics.registry import exhibit, lesson_function, model_code

PLACES = 3


@exhibit
def predictions(models: Sequence[Model], rows: Mapping[str, Sequence[float | str]]) -> list[Part]:
    """A table of what each model predicts for the given values of the predictors."""
    frame = pd.DataFrame(rows)
    predicted = [map(_probability_text, model.fit.predict(frame)) for model in models]
    given = [map(as_text, values) for values in rows.values()]
    headers = [*rows, *(f"{model.kind.capitalize()} model" for model in models)]
    return [Table(headers, list(zip(*given, *predicted, strict=True))), *training_note(models)]


@exhibit
def what_if(models: Sequence[Model], row: Mapping[str, float | str]) -> list[Part]:
    """Each model's prediction for one row, with its interval."""
    sample = models[0].sample
    stats = []
    for model in models:
        predicted, lower, upper = (float(values[0]) for values in model.fit.band(row))
        if np.isnan(predicted):
            raise InputError("There is no prediction here: a log needs a larger value.")
        interval = f"95% interval {fixed(lower, 3)} to {fixed(upper, 3)}"
        note = "No sound interval for this fit" if np.isnan(lower) else interval
        stats.append(Stat(f"{model.kind.capitalize()} model", _probability_text(predicted), note))
    parts: list[Part] = [Stats(stats), Text(f"The probability {sample.of_event}.", "caption")]
    beyond = [
        name
        for name, value in row.items()
        if not isinstance(value, str)
        and not (seen := positions(sample, name)).min() <= value <= seen.max()
    ]
    if beyond:
        warning = f"This is beyond the data for {listed(beyond)}, so both models are guessing."
        parts.append(Text(warning, "note"))
    return [*parts, *training_note(models)]


def _probability_text(probability: float) -> str:
    if np.isnan(probability):
        return "no prediction"
    return fixed(probability, 3) + " (impossible)" * bool(is_impossible(np.array(probability)))


@model_code
def prediction_code(
    named: NamedModel, rows: Mapping[str, Any], scale: Literal["response", "link"] = "response"
) -> Snippet:
    """`rows` gives each predictor a list of values, or one. Any other is held at a typical one."""
    if scale not in ("response", "link"):
        raise InputError('The scale of a prediction is "response" or "link".')
    fit, sample, names = named.model.fit, named.model.sample, named.names
    table = given_rows(sample, rows)
    values = fit.link(table) if scale == "link" else fit.predict(table)
    known = ~np.isnan(values)
    note = comment("Values for which the model has no prediction are left out.")
    if not known.any():
        return Snippet(*note)
    columns = {
        name: values_literal(sample, name, table[name][known].tolist()) for name in table.columns
    }
    on_link = scale == "link" and fit.kind == "logistic"
    design = f"{names.design}(new_data)"
    predicted = (
        f"{design} @ {names.model}.params" if on_link else f"{names.model}.predict({design})"
    )
    kind = "link" if on_link else "response"
    show = Code(
        f'predict({names.model}, newdata = new_data, type = "{kind}") |> round({PLACES})',
        lines(f"predicted = {predicted}", f"print(predicted.round({PLACES}).tolist())"),
    )
    code = joined([*([] if known.all() else [note]), data_frame("new_data", columns), show])
    if fit.unsound:
        return results.unsound(code)
    by_row = {str(row): r_round(value, PLACES) for row, value in enumerate(values[known], 1)}
    return Snippet(*code, r_vector(by_row), str(values[known].round(PLACES).tolist()))


def given_rows(sample: Sample, given: Mapping[str, Any]) -> pd.DataFrame:
    columns: dict[str, list[Value]] = {}
    for variable in sample.design.variables:
        name = variable.column
        wanted: Any = given[name] if name in given else typical_value(sample, name)
        values = list(wanted) if np.ndim(wanted) else [wanted]
        if variable.levels:
            columns[name] = [match_level(level_text(v), variable.levels, name) for v in values]
        else:
            columns[name] = pd.to_numeric(pd.Series(values), errors="coerce").astype(float).tolist()
    count = max(map(len, columns.values()))
    if any(len(values) not in (1, count) for values in columns.values()):
        raise InputError("To predict, give each predictor one value, or the same number of them.")
    return pd.DataFrame({n: v * count if len(v) == 1 else v for n, v in columns.items()})


def values_literal(sample: Sample, name: str, values: list[Any]) -> Code:
    in_file = [level_value(sample, name, v) if isinstance(v, str) else v for v in values]
    return Code(vector(values).r, vector(in_file).python)


def _row(model: Model, row: dict[str, Any] | None, values: dict[str, Any]) -> dict[str, Any]:
    values = {**(row or {}), **values}
    for name in values:
        model.sample.design.variable(name)
    return values


@lesson_function
def predict(model: Model, row: dict[str, Any] | None = None, /, **values: Any) -> float:
    """A probability: predict(logit, distance=1), or predict(logit, {"Flight.Distance": 500})."""
    return model.fit.predict(_row(model, row, values))[0]


@lesson_function
def log_odds(model: Model, row: dict[str, Any] | None = None, /, **values: Any) -> float:
    """A logistic model's prediction in log-odds. It is called like predict."""
    require_logistic(model)
    return model.fit.link(_row(model, row, values))[0]
