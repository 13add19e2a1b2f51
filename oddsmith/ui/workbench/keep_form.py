"""The conditions that say which rows to keep. Each has a numbered place in the form."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from oddsmith.basics.errors import InputError
from oddsmith.basics.escaping import markdown_text
from oddsmith.basics.limits import MAX_CONDITIONS
from oddsmith.stats.preparation import OPERATOR_WORDS, OPERATORS, Condition
from oddsmith.ui.store.choices import Choices
from oddsmith.ui.store.widgets import tracked
from oddsmith.ui.workbench.column_facts import columns_of, facts
from oddsmith.ui.workbench.state import Bench, condition_name

COLUMN, SIGN, VALUE = range(3)


def _stored(bench: Bench) -> dict[int, list[Any]]:
    """By place. One whose value is still to be given is here too."""
    found = {place: bench.form.get(condition_name(place)) for place in range(MAX_CONDITIONS)}
    return {
        place: parts
        for place, parts in found.items()
        if isinstance(parts, list) and len(parts) == 3
        if parts[COLUMN] in columns_of(bench.data, "number", "category")
    }


def _finished(bench: Bench, parts: list[Any]) -> Condition | None:
    """As far as it suits this data. It may have been set for an earlier upload."""
    try:
        condition = Condition.parse(parts)
    except InputError:
        return None
    column, value = facts(bench.data, condition.column), condition.value
    if isinstance(value, float):
        return condition if column.is_number else None
    known = {level.casefold() for level in column.levels}
    named = [value] if isinstance(value, str) else value
    present = tuple(level for level in named if not known or level.casefold() in known)
    if not present:
        return None
    return condition if isinstance(value, str) else replace(condition, value=present)


def chosen_conditions(bench: Bench) -> list[list[Any]]:
    found = (_finished(bench, parts) for parts in _stored(bench).values())
    return [condition.written for condition in found if condition]


def _set_column(form: Choices, place: int, column: str) -> None:
    form[condition_name(place)] = [column, ">=", None]


def _set_parts(form: Choices, place: int, column: str, part: int, value: Any) -> None:
    parts = form.get(condition_name(place))
    if isinstance(parts, list) and len(parts) == 3 and parts[COLUMN] == column:
        # A number's comparison starts as ≥, whatever the place held before.
        parts[SIGN] = ">=" if parts[SIGN] == "in" else parts[SIGN]
        parts[part] = value
        form[condition_name(place)] = [column, "in", value] if isinstance(value, list) else parts


def keep_widgets(bench: Bench) -> None:
    stored = _stored(bench)
    spare = [place for place in range(MAX_CONDITIONS) if place not in stored][:1]
    options = ["", *columns_of(bench.data, "number", "category")]
    for order, place in enumerate(sorted([*stored, *spare])):
        tracked(
            st.selectbox,
            "And by" if order else "Keep rows by",
            bench.form.key(f"column of {condition_name(place)}"),
            stored[place][COLUMN] if place in stored else "",
            partial(_set_column, bench.form, place),
            options=options,
            format_func=lambda name: name or "(nothing)",
        )
        if place in stored:
            _value_widgets(bench, place, stored[place])


def _value_widgets(bench: Bench, place: int, parts: list[Any]) -> None:
    name, condition = parts[COLUMN], _finished(bench, parts)
    column, label = facts(bench.data, name), markdown_text(name)

    def widget(kind: Any, label: str, part: int, value: Any, **settings: Any) -> None:
        key = bench.form.key(f"part {part} of {condition_name(place)} on {name}")
        save = partial(_set_parts, bench.form, place, name, part)
        tracked(kind, label, key, value, save, **settings)

    value = condition.value if condition else None
    if column.is_number and (isinstance(value, float) or not (value or column.could_be_levels)):
        sign = parts[SIGN] if parts[SIGN] in list(OPERATORS) else ">="
        words = {"options": list(OPERATORS), "format_func": OPERATOR_WORDS.get}
        widget(st.selectbox, f"Keep rows where {label}", SIGN, sign, **words)
        hidden = {"label_visibility": "collapsed", "placeholder": "A number", "format": "%g"}
        widget(st.number_input, f"Limit for {label}", VALUE, value, step=1.0, **hidden)
    elif column.levels:
        named = value if isinstance(value, tuple) else (value,)
        is_excluded = bool(condition and condition.operator == "!=")
        kept = [level for level in column.levels if (level in named) != is_excluded]
        levels = {"options": column.levels, "placeholder": "Any level", "wrap": True}
        widget(st.multiselect, f"Keep rows where {label} is", VALUE, kept, **levels)
    else:
        st.caption("This column has too many different values to pick from.")
