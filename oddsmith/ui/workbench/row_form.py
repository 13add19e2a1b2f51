"""Widgets for one value of each predictor. The curves and the what-if predictor share them."""

from collections.abc import Sequence

import streamlit as st

from oddsmith.basics.escaping import markdown_text
from oddsmith.datasets import Model
from oddsmith.stats.effects import typical_value
from oddsmith.ui.workbench.state import Bench


def _typical(model: Model, name: str) -> float | str:
    key = "typical", model.spec, name
    return model.data.memo.get(key, lambda: typical_value(model.sample, name))


def chosen_values(bench: Bench, model: Model, purpose: str) -> dict[str, float | str]:
    """What the student has set for this purpose, and typical values for the rest."""
    row = {}
    for variable in model.sample.design.variables:
        name, typical = variable.column, _typical(model, variable.column)
        kept_as = _name(purpose, name, bool(variable.levels))
        row[name] = bench.values.usable(kept_as, typical, options=variable.levels or None)
    return row


def value_widgets(bench: Bench, model: Model, purpose: str, names: Sequence[str]) -> None:
    with st.container(horizontal=True):
        for name in names:
            levels, label = model.sample.design.variable(name).levels, markdown_text(name)
            kept_as, typical = _name(purpose, name, bool(levels)), _typical(model, name)
            if isinstance(typical, str):
                bench.values.menu(label, kept_as, levels, typical, width=200)
            else:
                bench.values.number(label, kept_as, typical, step=1.0, width=200)


def _name(purpose: str, column: str, is_level: bool) -> str:
    return f"{purpose} {'level' if is_level else 'value'} of {column}"
