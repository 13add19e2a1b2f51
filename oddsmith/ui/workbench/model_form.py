"""The widgets that describe a model."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from oddsmith.basics.limits import MAX_OUTCOME_LEVELS, MAX_WORDING_LENGTH
from oddsmith.stats.splitting import LARGEST_SEED, Split
from oddsmith.stats.suggestions import likely_outcome, likely_positive
from oddsmith.ui.parts import when_open
from oddsmith.ui.workbench.column_facts import columns_of, facts
from oddsmith.ui.workbench.counts_form import chosen_counts, count_widgets, signs
from oddsmith.ui.workbench.keep_form import chosen_conditions, keep_widgets
from oddsmith.ui.workbench.level_form import chosen_names, level_menu, named_levels, naming_widgets
from oddsmith.ui.workbench.state import (
    FITTED,
    Bench,
    event_name,
    firth_name,
    positive_in_file,
    stored_spec,
)
from oddsmith.ui.workbench.term_form import category_buttons, chosen_terms, term_widgets


def choose_model(bench: Bench) -> dict[str, Any]:
    """The arguments for `ModelSpec.build`."""
    counts = chosen_counts(bench)
    columns = [n for n in columns_of(bench.data, "number", "category") if n not in counts.values()]
    has_successes = bool(counts.keys() - {"weights"})
    outcome = _outcome(bench, columns, has_successes)
    classes = {} if has_successes else _positive(bench, outcome)
    offered = [name for name in columns if name != outcome]
    predictors = bench.form.several(
        "Predictors", "predictors", offered, placeholder="Pick one or more"
    )
    # Some widgets come and go. In a container of their own, they do not move those below them.
    with st.container(key="bench-categories"):
        category_buttons(bench, predictors)
    split = _split(bench)
    nameable = [outcome] * ("positive" in classes) + predictors
    event = event_name(outcome, _side(bench, outcome, classes))
    when_open("Prepare the data", "bench-prepare", partial(_prepare, bench, event, nameable))
    when_open(
        "Transforms and interactions", "bench-shapes", partial(_terms, bench, outcome, predictors)
    )
    return {
        **{"outcome": outcome, "predictors": predictors, **classes, **split, **counts},
        **chosen_terms(bench, predictors),
        "keep": chosen_conditions(bench),
        "levels": {name: chosen_names(bench, name) for name in nameable},
        "event": bench.form.usable(event, ""),
        "penalty": "firth" if bench.form.usable(firth_name(outcome), False) else None,
    }


def _outcome(bench: Bench, columns: list[str], has_successes: bool) -> str:
    data = bench.data
    guess = data.memo.get("outcome", lambda: likely_outcome(data.table))
    if has_successes:
        columns = [name for name in columns if name in columns_of(data, "number")]
        guess = found.grouping.outcome if (found := signs(bench)) else guess
    options = columns or [data.table.columns[0]]
    label = "Outcome: the count of successes" if has_successes else "Outcome"
    return bench.form.menu(label, "outcome", options, guess if guess in options else options[-1])


def _positive(bench: Bench, outcome: str) -> dict[str, Any]:
    column = facts(bench.data, outcome)
    if column.is_number and column.distinct > 2:
        must_cut = column.distinct > MAX_OUTCOME_LEVELS
        if must_cut or bench.form.toggle("Cut it at a value", f"is cut {outcome}"):
            label, name = "Positive means at or above", f"cut of {outcome}"
            return {"outcome_cut": bench.form.number(label, name, column.middle)}
    if not column.levels:
        return {"positive": ""}
    is_binary = len(named_levels(bench, outcome)) <= 2
    label = "Positive level" if is_binary else "Positive level, against all the rest"
    usual = partial(_usual_positive, bench, outcome)
    return {"positive": level_menu(bench, label, outcome, f"positive of {outcome}", usual)}


def _usual_positive(bench: Bench, outcome: str, levels: Sequence[str]) -> str:
    """A saved project keeps the level that it was fitted with, even if that was only guessed."""
    spec = stored_spec(bench.values, FITTED)
    fitted = positive_in_file(spec) if spec and spec.outcome == outcome else ""
    return fitted if fitted in levels else likely_positive(levels)


def _side(bench: Bench, outcome: str, classes: dict[str, Any]) -> str:
    """The positive level as the file has it."""
    name = classes.get("positive", "")
    return min(
        (old for old, new in chosen_names(bench, outcome).items() if new == name), default=name
    )


def _prepare(bench: Bench, event: str, nameable: list[str]) -> None:
    words = {"placeholder": "such as: being admitted", "max_chars": MAX_WORDING_LENGTH}
    bench.form.remembered(st.text_input, "The event in words: the odds of…", event, "", **words)
    for draw in (partial(naming_widgets, columns=nameable), keep_widgets, count_widgets):
        with st.container():
            draw(bench)


def _terms(bench: Bench, outcome: str, predictors: list[str]) -> None:
    term_widgets(bench, predictors)
    bench.form.toggle("Firth's penalized fit", firth_name(outcome))


def _split(bench: Bench) -> dict[str, Any]:
    if not bench.form.toggle("Score on a test split", "is split"):
        return {}
    with st.container(horizontal=True, wrap=False):
        share = {"min_value": 0.0, "max_value": 100.0, "step": 5.0}
        percent = bench.form.number("Test %", "test percent", 100 * Split.test_share, **share)
        seeds = {"min_value": -LARGEST_SEED, "max_value": LARGEST_SEED}
        seed = bench.form.number("Seed", "seed", Split.seed, **seeds)
    return {"test_share": round(percent / 100, 10), "seed": seed}
