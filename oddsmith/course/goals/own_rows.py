"""Puts the rows that a student drew at random in place of those that the lesson drew.

The rows are known by their values, since dplyr and others drop R's row names.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.course.goals.models import is_plain, mentions
from oddsmith.course.goals.twists import with_table
from oddsmith.course.reports import Fitted, Report
from oddsmith.datasets import Dataset, Model
from oddsmith.stats.preparation import Undersample
from oddsmith.stats.r_random import shuffled_rows

Key = tuple[Hashable, ...]


def own_data(report: Report, model: Model) -> tuple[Dataset | None, str]:
    """Data that give `model` the student's rows, and any mistake in how they were drawn."""
    pool = _pool(model)
    if not report.models:
        return None, ""
    whole = pool.model(replace(model.spec, split=None), model.kind)
    keys = _keys([whole.sample.y.astype(float), *_inputs(whole)])
    stock, mistake = Counter(keys), ""
    for found in report.models:
        readings = [theirs for theirs in _readings(found, model) if set(theirs) <= set(stock)]
        possible = [theirs for theirs in readings if not Counter(theirs) - stock]
        for theirs in possible:
            if data := _arranged(model, whole, _positions(theirs, keys)):
                return data, "not_shuffled" if _is_in_order(theirs, keys) else ""
        # Another column's values can pass for the predictor's, and then seem to be repeats.
        if readings and not possible and _names_predictors(found, model):
            mistake = "repeated_rows"
    return None, mistake


def _names_predictors(found: Fitted, model: Model) -> bool:
    inputs = found.variables[1:]
    return all(any(mentions(one, name) for one in inputs) for name in model.spec.predictors)


def _is_in_order(theirs: Sequence[Key], keys: Sequence[Key]) -> bool:
    """Whether they took the first rows of each outcome, or the last."""
    taken = Counter(key[0] for key in theirs)

    def first(rows: Sequence[Key]) -> Counter[Key]:
        each = ([key for key in rows if key[0] == y][:count] for y, count in taken.items())
        return Counter(key for some in each for key in some)

    return Counter(theirs) in (first(keys), first(keys[::-1]))


def _pool(model: Model) -> Dataset:
    """All the rows that could have been drawn."""
    data = model.data
    if not is_plain(model):
        raise InputError("own_rows cannot name a model with weights, trials or a penalty.")
    if model.spec.split:
        return data
    if not data.steps or not isinstance(data.steps[-1], Undersample):
        raise InputError("own_rows needs a model with a test_share, or one of undersampled data.")
    pool = replace(data, table=data.reading.table, steps=(), syntactic_names=False)
    pool = pool.with_r_names() if data.syntactic_names else pool
    for step in data.steps[:-1]:
        pool = pool.prepared(step)
    return pool


def _inputs(model: Model) -> list[Sequence]:
    encoded = model.sample.encoded()
    return [
        np.array(v.levels)[encoded[v.column].astype(int)].tolist()
        if v.levels
        else encoded[v.column].tolist()
        for v in model.sample.design.variables
    ]


def _keys(columns: Iterable[Iterable[float | str]]) -> list[Key]:
    """To seven digits, which forgives those lost on the way from R."""
    truth = {"TRUE": "1", "FALSE": "0"}
    cells = (
        [truth.get(cell, cell) if isinstance(cell, str) else f"{cell:.7g}" for cell in column]
        for column in columns
    )
    return list(zip(*cells, strict=True))


def _readings(found: Fitted, model: Model) -> Iterable[list[Key]]:
    """Its rows, and then its rows with the levels swapped, which is a mistake for another goal."""
    outcome, *others = found.variables
    inputs = [
        next((one for one in others if mentions(one, name)), others[0] if others else outcome)
        for name in model.spec.predictors
    ]
    if {len(one.cells) for one in (outcome, *inputs)} != {found.rows} or not found.rows:
        return
    y = np.array([cell == outcome.outline.high for cell in outcome.cells], dtype=float)
    for coded in (y, 1 - y):
        yield _keys([coded, *(one.cells for one in inputs)])


def _positions(theirs: Sequence[Key], keys: Sequence[Key]) -> np.ndarray:
    places = defaultdict(list)
    for position, key in enumerate(keys):
        places[key].append(position)
    return np.array([places[key].pop() for key in theirs])


def _arranged(model: Model, whole: Model, positions: np.ndarray) -> Dataset | None:
    """None if they drew the wrong number of rows."""
    table, rows = whole.data.table, whole.sample.rows[positions]
    if not (split := model.spec.split):
        is_balanced = whole.sample.y[positions].mean() == model.sample.y.mean()
        is_right = is_balanced and len(rows) == len(model.sample.rows)
        return with_table(model.data, table.iloc[rows].reset_index(drop=True)) if is_right else None
    # Rows that no model can use make up the count, as they may have done for the student.
    unusable = np.setdiff1d(np.arange(len(table)), whole.sample.rows)
    if not 0 <= split.train_count(len(table)) - len(rows) <= len(unusable):
        return None
    wanted = np.concatenate([rows, unusable, np.setdiff1d(whole.sample.rows, rows)])
    # In this order, the lesson's own shuffle picks the student's training rows.
    order = wanted[np.argsort(shuffled_rows(len(table), split.seed))]
    return with_table(model.data, table.iloc[order].reset_index(drop=True))
