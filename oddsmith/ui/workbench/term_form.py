"""How each predictor enters the model: as categories, transformed, squared, or in a pair."""

from functools import partial
from itertools import combinations
from operator import itemgetter
from typing import Any

import streamlit as st

from oddsmith.basics.escaping import markdown_text
from oddsmith.ui.store.choices import Choices
from oddsmith.ui.store.widgets import tracked
from oddsmith.ui.workbench.column_facts import facts
from oddsmith.ui.workbench.level_form import chosen_level, chosen_names, level_menu, named_levels
from oddsmith.ui.workbench.state import Bench

FORMS = {
    "number": "as it is",
    "category": "as categories",
    "log": "log(x)",
    "log1p": "log(1 + x)",
    "split": "split at a point",
    "cap": "capped at a point",
}


def _is_number(bench: Bench, name: str) -> bool:
    """A number whose values have been given names is a category."""
    return facts(bench.data, name).is_number and not chosen_names(bench, name)


def _form(bench: Bench, name: str) -> str:
    if not _is_number(bench, name):
        return "category"
    return bench.form.usable(f"form of {name}", "number", options=FORMS)


def _amounts(bench: Bench, predictors: list[str]) -> list[str]:
    return [name for name in predictors if _form(bench, name) not in ("category", "split")]


def _set_categories(form: Choices, offered: list[str], chosen: list[str]) -> None:
    for name in offered:
        if (name in chosen) != (form.get(f"form of {name}") == "category"):
            form[f"form of {name}"] = "category" if name in chosen else "number"


def category_buttons(bench: Bench, predictors: list[str]) -> None:
    """One click for each number that may be a code. With two values it makes no difference."""
    numbers = {name: facts(bench.data, name) for name in predictors if _is_number(bench, name)}
    offered = [name for name, c in numbers.items() if c.could_be_levels and c.distinct > 2]
    if offered:
        tracked(
            st.pills,
            "Treat as categories",
            bench.form.key("categories"),
            [name for name in offered if _form(bench, name) == "category"],
            partial(_set_categories, bench.form, offered),
            options=offered,
            selection_mode="multi",
            format_func=markdown_text,
        )


def term_widgets(bench: Bench, predictors: list[str]) -> None:
    for name in predictors:
        column, label, form = facts(bench.data, name), markdown_text(name), _form(bench, name)
        if _is_number(bench, name):
            bench.form.menu(
                f"Use {label}", f"form of {name}", list(FORMS), "number", format_func=FORMS.get
            )
        if form in ("split", "cap"):
            bench.form.number(f"{form.capitalize()} {label} at", f"point of {name}", column.middle)
        if form == "category" and column.levels:
            reference = f"Reference level of {label}"
            level_menu(bench, reference, name, f"reference of {name}", itemgetter(0))
    if amounts := _amounts(bench, predictors):
        bench.form.several("Add the square of", "squared", amounts)
        bench.form.several("Standardize", "standardized", amounts)
    if pairs := _pairs(predictors):
        bench.form.several("Interactions", "interactions", pairs, format_func=" × ".join)


def _pairs(predictors: list[str]) -> list[tuple[str, str]]:
    """A pair is the same whichever of the two was picked first."""
    return [(min(pair), max(pair)) for pair in combinations(predictors, 2)]


def chosen_terms(bench: Bench, predictors: list[str]) -> dict[str, Any]:
    """The settings of `term_widgets`, whether or not they are on screen."""
    chosen = bench.form.usable
    terms: dict[str, Any] = {"categorical": [], "references": {}, "transforms": {}}
    for name in predictors:
        form = _form(bench, name)
        if form == "category":
            terms["categorical"] += [name] * _is_number(bench, name)
            reference = chosen_level(bench, name, f"reference of {name}")
            if reference and reference != next(iter(named_levels(bench, name))):
                terms["references"][name] = reference
        elif form != "number":
            point = chosen(f"point of {name}", facts(bench.data, name).middle)
            terms["transforms"][name] = form if "log" in form else (form, point)
    amounts = _amounts(bench, predictors)
    terms |= {name: chosen(name, [], options=amounts) for name in ("squared", "standardized")}
    return terms | {"interactions": chosen("interactions", [], options=_pairs(predictors))}
