"""A lesson's models and data as a common mistake would have left them.

If a goal is met once its names mean these, the student made that mistake. So any task, an author's
included, recognizes them without being told.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import numpy as np
import pandas as pd

from oddsmith.basics.limits import SHARED_MEMO_BYTES
from oddsmith.course.goals.models import is_plain
from oddsmith.datasets import Dataset, Model
from oddsmith.datasets.memo import Memo
from oddsmith.stats.preparation import Flag, Log


def with_table(data: Dataset, table: pd.DataFrame) -> Dataset:
    """With a cache of its own, so that nothing worked out from it is taken for the real data's."""
    return replace(data, table=table, memo=Memo(SHARED_MEMO_BYTES), token=uuid4().hex)


def _refitted(model: Model, table: pd.DataFrame, **changes: Any) -> Model:
    return with_table(model.data, table).model(replace(model.spec, **changes), model.kind)


def _in_log_odds(model: Model) -> Model | None:
    if model.kind != "logistic":
        return None
    links = model.fit.link(model.sample.table)[model.sample.rows]
    fits = replace(model.fits, logistic=replace(model.fit, kind="linear", fitted=links))
    return replace(model, data=with_table(model.data, model.data.table), fits=fits)


def _scored_on_training(model: Model) -> Model | None:
    rows = model.data.table.iloc[model.sample.rows].reset_index(drop=True)
    return _refitted(model, rows, split=None) if model.spec.split else None


def _other_level(model: Model) -> Model | None:
    if not is_plain(model):
        return None
    sample, flipped = model.sample, np.full(len(model.data.table), np.nan)
    flipped[sample.rows], flipped[sample.scored_rows] = 1.0 - sample.y, 1.0 - sample.actual
    table = model.data.table.assign(**{model.spec.outcome: flipped})
    return _refitted(model, table, positive="1", outcome_cut=None)


def _changed(kind: type[Flag | Log], change: Callable[[Any], Any]) -> Callable[[Dataset], Any]:
    def twist(data: Dataset) -> Dataset | None:
        made = {s.name: change(data.table[s.name]) for s in data.steps if isinstance(s, kind)}
        return with_table(data, data.table.assign(**made)) if made else None

    return twist


@dataclass(frozen=True)
class Twist:
    """Each function gives None where the mistake cannot be made."""

    model: Callable[[Model], Model | None] | None = None
    data: Callable[[Dataset], Dataset | None] | None = None
    functions: dict[str, Callable[..., float]] = field(default_factory=dict)


TWISTS = {
    "no_response": Twist(_in_log_odds),
    "training_rows": Twist(_scored_on_training),
    "line_for_curve": Twist(lambda m: replace(m, kind="linear") if m.kind == "logistic" else None),
    "curve_for_line": Twist(lambda m: replace(m, kind="logistic") if m.kind == "linear" else None),
    "wrong_level": Twist(_other_level, _changed(Flag, lambda column: 1 - column)),
    "log10": Twist(None, _changed(Log, lambda column: column / math.log(10)), {"log": math.log10}),
}
