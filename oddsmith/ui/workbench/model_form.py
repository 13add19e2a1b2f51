"""The widgets that describe a model."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import pandas as pd
import streamlit as st

from oddsmith.basics import limits
from oddsmith.basics.escaping import markdown_text
from oddsmith.basics.limits import MAX_OUTCOME_LEVELS
from oddsmith.datasets import Dataset
from oddsmith.stats.spec import LARGEST_SEED, Split
from oddsmith.stats.suggestions import likely_cut, likely_outcome, likely_positive
from oddsmith.tables.columns import as_levels, kind_of
from oddsmith.ui.parts import when_open
from oddsmith.ui.workbench.state import Bench

FORMS = {
    "number": "as it is",
    "category": "as categories",
    "log": "log(x)",
    "log1p": "log(1 + x)",
    "split": "split at a point",
    "cap": "capped at a point",
}


@dataclass(frozen=True)
class ColumnFacts:
    """`levels` is empty where there are too many to offer."""

    is_number: bool
    distinct: int
    levels: tuple[str, ...]
    middle: float


def facts(data: Dataset, name: str) -> ColumnFacts:
    return data.memo.get(("facts", name), lambda: _facts(data.table[name]))


def _facts(column: pd.Series) -> ColumnFacts:
    distinct, is_number = column.nunique(), kind_of(column) == "number"
    levels = as_levels(column)[1] if distinct <= limits.MAX_TERMS else ()
    return ColumnFacts(
        is_number, distinct, levels, likely_cut(column) if is_number and distinct else 0.0
    )


def choose_model(bench: Bench) -> dict[str, Any]:
    """The arguments for `ModelSpec.build`."""
    data = bench.data
    columns = data.memo.get(
        "columns",
        lambda: [name for name, column in data.table.items() if kind_of(column) != "date"],
    )
    guess = data.memo.get("outcome", lambda: likely_outcome(data.table))
    outcome = bench.form.menu("Outcome", "outcome", columns or [guess], guess)
    choices = {"outcome": outcome, **_positive(bench, outcome)}
    offered = [name for name in columns if name != outcome]
    predictors = bench.form.several(
        "Predictors", "predictors", offered, placeholder="Pick one or more"
    )
    choices |= {"predictors": predictors, **_split(bench)}
    when_open(
        "Transforms and interactions", "bench-shapes", lambda: _shape_widgets(bench, predictors)
    )
    return choices | _shapes(bench, predictors)


def _positive(bench: Bench, outcome: str) -> dict[str, Any]:
    column = facts(bench.data, outcome)
    if column.is_number and column.distinct > 2:
        must_cut = column.distinct > MAX_OUTCOME_LEVELS
        if must_cut or bench.form.toggle("Cut it at a value", f"is cut {outcome}"):
            label, name = "Positive means at or above", f"cut of {outcome}"
            return {"outcome_cut": bench.form.number(label, name, column.middle)}
    if not column.levels:
        return {"positive": ""}
    label = "Positive level" if column.distinct <= 2 else "Positive level, against all the rest"
    guess = likely_positive(column.levels)
    return {"positive": bench.form.menu(label, f"positive of {outcome}", column.levels, guess)}


def _split(bench: Bench) -> dict[str, Any]:
    if not bench.form.toggle("Score on a test split", "is split"):
        return {}
    with st.container(horizontal=True, wrap=False):
        share = {"min_value": 0.0, "max_value": 100.0, "step": 5.0}
        percent = bench.form.number("Test %", "test percent", 100 * Split.test_share, **share)
        seeds = {"min_value": -LARGEST_SEED, "max_value": LARGEST_SEED}
        seed = bench.form.number("Seed", "seed", Split.seed, **seeds)
    return {"test_share": round(percent / 100, 10), "seed": seed}


def _shape_widgets(bench: Bench, predictors: list[str]) -> None:
    for name in predictors:
        column, label = facts(bench.data, name), markdown_text(name)
        form = "category"
        if column.is_number:
            form = bench.form.menu(
                f"Use {label}", f"form of {name}", list(FORMS), "number", format_func=FORMS.get
            )
        if form in ("split", "cap"):
            bench.form.number(f"{form.capitalize()} {label} at", f"point of {name}", column.middle)
        if form == "category" and column.levels:
            reference = f"Reference level of {label}"
            bench.form.menu(reference, f"reference of {name}", column.levels, column.levels[0])
    if pairs := _pairs(predictors):
        bench.form.several("Interactions", "interactions", pairs, format_func=" × ".join)


def _pairs(predictors: list[str]) -> list[tuple[str, str]]:
    """A pair is the same whichever of the two was picked first."""
    return [(min(pair), max(pair)) for pair in combinations(predictors, 2)]


def _shapes(bench: Bench, predictors: list[str]) -> dict[str, Any]:
    """The settings under "Transforms and interactions", whether or not it is open."""
    chosen = bench.form.usable
    shapes: dict[str, Any] = {"categorical": [], "references": {}, "transforms": {}}
    for name in predictors:
        column = facts(bench.data, name)
        form = chosen(f"form of {name}", "number", options=FORMS)
        if form == "category" or not column.is_number:
            shapes["categorical"] += [name] * column.is_number
            if reference := chosen(f"reference of {name}", "", options=column.levels[1:]):
                shapes["references"][name] = reference
        elif form != "number":
            point = chosen(f"point of {name}", column.middle)
            shapes["transforms"][name] = form if "log" in form else (form, point)
    return shapes | {"interactions": chosen("interactions", [], options=_pairs(predictors))}
