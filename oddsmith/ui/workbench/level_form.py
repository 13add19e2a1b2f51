"""Naming and merging levels. What is stored always refers to a level as the file has it."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from oddsmith.basics.escaping import markdown_text
from oddsmith.basics.limits import MAX_WORDING_LENGTH
from oddsmith.ui.store.choices import Choices
from oddsmith.ui.store.widgets import tracked
from oddsmith.ui.workbench.column_facts import facts
from oddsmith.ui.workbench.state import Bench


def _typed(form: Choices, column: str) -> dict[str, str]:
    stored = form.get(f"names of {column}")
    pairs = stored.items() if isinstance(stored, dict) else ()
    return {level: name for level, name in pairs if isinstance(name, str)}


def chosen_names(bench: Bench, column: str) -> dict[str, str]:
    """The new names, by the file's levels."""
    tidy = {old: " ".join(new.split()) for old, new in _typed(bench.form, column).items()}
    return {
        old: new for old, new in tidy.items() if new and old in facts(bench.data, column).levels
    }


def _rename(form: Choices, column: str, level: str, name: str) -> None:
    form[f"names of {column}"] = _typed(form, column) | {level: name}


def naming_widgets(bench: Bench, columns: Sequence[str]) -> None:
    offered = [
        name
        for name in columns
        if facts(bench.data, name).could_be_levels or chosen_names(bench, name)
    ]
    if not offered:
        return
    column = bench.form.menu(
        "Name or merge the levels of",
        "naming",
        ["", *offered],
        "",
        format_func=lambda name: name or "(pick a column)",
    )
    if not column:
        return
    st.caption("Levels that you give the same name are merged.")
    typed = _typed(bench.form, column)
    for level in facts(bench.data, column).levels:
        tracked(
            st.text_input,
            f"Name for {markdown_text(level)}",
            bench.form.within("names", column).key(level),
            typed.get(level, ""),
            partial(_rename, bench.form, column, level),
            placeholder=level,
            max_chars=MAX_WORDING_LENGTH,
        )


def named_levels(bench: Bench, column: str) -> dict[str, str]:
    """Each level's name, in order, with the first of the file's levels that has it."""
    names, found = chosen_names(bench, column), dict[str, str]()
    for level in facts(bench.data, column).levels:
        found.setdefault(names.get(level, level), level)
    return found


def chosen_level(bench: Bench, column: str, kept_as: str) -> str:
    """The name of the level that is stored, if any."""
    level = bench.form.usable(kept_as, "", options=facts(bench.data, column).levels)
    return chosen_names(bench, column).get(level, level)


def _pick(form: Choices, kept_as: str, levels: dict[str, str], name: str) -> None:
    form[kept_as] = levels[name]


def level_menu(
    bench: Bench, label: str, column: str, kept_as: str, usual: Callable[[Sequence[str]], str]
) -> str:
    """Picks a level by its name. `usual` picks among the file's, so that naming changes nothing."""
    levels, guess = named_levels(bench, column), usual(facts(bench.data, column).levels)
    value = chosen_level(bench, column, kept_as) or chosen_names(bench, column).get(guess, guess)
    save = partial(_pick, bench.form, kept_as, levels)
    return tracked(st.selectbox, label, bench.form.key(kept_as), value, save, options=list(levels))
