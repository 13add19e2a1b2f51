"""The Rows tab: which rows the models get wrong, and where they disagree."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from oddsmith.display.parts import Part, Table
from oddsmith.topics.row_calls import MOST_ROWS, disputed_rows, misclassified_rows
from oddsmith.ui.parts import show
from oddsmith.ui.workbench.downloads import predictions_button
from oddsmith.ui.workbench.sections import Sections, show_sections
from oddsmith.ui.workbench.state import View

FEW_ROWS = 10


def _list(view: View, rows: Callable[[float, int], list[Part]]) -> None:
    listing, controls = st.container(), st.container(horizontal=True, vertical_alignment="center")
    with controls:
        predictions_button(view, "Download every row's predictions")
    parts = rows(view.threshold, FEW_ROWS)
    if any(isinstance(part, Table) and len(part.rows) == FEW_ROWS for part in parts):
        with controls:
            if view.values.toggle(f"Show up to {MOST_ROWS}", "more rows"):
                parts = rows(view.threshold, MOST_ROWS)
    with listing:
        show(parts, "bench-rows")


SECTIONS: Sections = {
    "Logistic is wrong": lambda view: _list(view, partial(misclassified_rows, view.logistic)),
    "Linear is wrong": lambda view: _list(view, partial(misclassified_rows, view.linear)),
    "They disagree": lambda view: _list(view, partial(disputed_rows, view.models)),
}


def show_rows(view: View) -> None:
    show_sections(view, "Rows where", SECTIONS)
