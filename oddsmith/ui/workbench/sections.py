"""What the tabs share. A tab has sections, of which only the chosen one is worked out."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

import streamlit as st

from oddsmith.datasets import Model
from oddsmith.display.parts import Part
from oddsmith.listings.script import assemble
from oddsmith.listings.snippet import Snippet
from oddsmith.ui.listing import CODE_LABEL, show_listing
from oddsmith.ui.parts import patience, show, when_open
from oddsmith.ui.store.choices import Choices
from oddsmith.ui.workbench.state import View

MENU_WIDTH = 260
# Beyond this many rows, work that refits the model gets a spinner.
LONG_FIT_ROWS = 50_000


@dataclass(frozen=True)
class Tab:
    """`label` names the choice of section, for a screen reader and in the student's project."""

    label: str
    sections: Mapping[str, Callable[[View], None]]

    def show(self, view: View) -> None:
        self.sections[choose_section(view.values, self.label, list(self.sections))](view)


def choose_section(values: Choices, label: str, names: list[str]) -> str:
    if len(names) == 1:
        return names[0]
    look = {"required": True, "wrap": True, "label_visibility": "collapsed"}
    return values.remembered(st.pills, label, label, names[0], options=names, **look)


def refitting(view: View) -> AbstractContextManager[object]:
    return patience("Fitting again…", len(view.bench.data.table) > LONG_FIT_ROWS)


def choose_one_model(view: View, name: str) -> Model:
    models = {"Logistic": view.logistic, "Linear": view.linear}
    settings = {"options": list(models), "horizontal": True}
    return models[view.values.remembered(st.radio, "Model", name, "Logistic", **settings)]


def show_with_code(parts: Sequence[Part], snippets: Callable[[], list[Snippet]], key: str) -> None:
    show(parts, key)
    when_open(
        CODE_LABEL, f"{key}-code", lambda: show_listing(assemble(snippets()), f"{key}-listing")
    )
