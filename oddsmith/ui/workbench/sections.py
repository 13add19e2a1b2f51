"""The selector at the top of a tab that has several things to show."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import streamlit as st

from oddsmith.datasets import Model
from oddsmith.display.parts import Part
from oddsmith.listings.script import assemble
from oddsmith.listings.snippet import Snippet
from oddsmith.ui.listing import CODE_LABEL, show_listing
from oddsmith.ui.parts import show, when_open
from oddsmith.ui.workbench.state import View

MENU_WIDTH = 260
Sections = Mapping[str, Callable[[View], None]]


def choose_section(view: View, label: str, names: Iterable[str]) -> str:
    """The choice is kept under the `label`."""
    options = list(names)
    settings = {"required": True, "wrap": True, "label_visibility": "collapsed"}
    return view.values.remembered(st.pills, label, label, options[0], options=options, **settings)


def show_sections(view: View, label: str, sections: Sections) -> None:
    """Only the chosen section is worked out."""
    sections[choose_section(view, label, sections)](view)


def choose_one_model(view: View, name: str) -> Model:
    models = {"Logistic": view.logistic, "Linear": view.linear}
    settings = {"options": list(models), "horizontal": True}
    return models[view.values.remembered(st.radio, "Model", name, "Logistic", **settings)]


def show_with_code(parts: Sequence[Part], snippets: Callable[[], list[Snippet]], key: str) -> None:
    show(parts, key)
    when_open(
        CODE_LABEL, f"{key}-code", lambda: show_listing(assemble(snippets()), f"{key}-listing")
    )
