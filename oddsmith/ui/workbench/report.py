"""The Report tab: the results, ready for a paper."""

import streamlit as st

from oddsmith.display.parts import model_heading
from oddsmith.listings.script import Listing, assemble
from oddsmith.topics.html_report import report_html
from oddsmith.topics.workbench_script import workbench_snippets
from oddsmith.topics.write_up import report_sentence
from oddsmith.ui.parts import explained, show
from oddsmith.ui.workbench.downloads import offer, predictions_button
from oddsmith.ui.workbench.row_form import chosen_values
from oddsmith.ui.workbench.sections import MENU_WIDTH, Tab
from oddsmith.ui.workbench.state import View


def workbench_listing(view: View) -> Listing:
    row = chosen_values(view.bench, view.linear, "what if")
    held = {name: value for name, value in view.held.items() if name != view.along}
    settings = view.threshold, view.along, held, row
    key = "listing", view.linear.spec, repr(settings)
    return view.linear.data.memo.get(
        key, lambda: assemble(workbench_snippets(view.models, *settings))
    )


def _html(view: View) -> str:
    listing = workbench_listing(view)
    code = {"R": listing.r, "Python": listing.python}
    return report_html(view.models, view.threshold, code, view.along, view.held, view.costs)


def download_buttons(view: View) -> None:
    with st.container(horizontal=True):
        offer(view, "Report (HTML)", lambda: _html(view), "report", "html")
        predictions_button(view, "Predictions (CSV)")
        offer(view, "R script", lambda: workbench_listing(view).r, "models", "R")
        offer(view, "Python script", lambda: workbench_listing(view).python, "models", "py")


def _sentences(view: View) -> None:
    terms = view.logistic.sample.design.names[1:]
    term = view.values.menu("Term", "reported term", terms, terms[0], width=MENU_WIDTH)
    for model in reversed(view.models):
        with explained():
            show([model_heading(model.kind), *report_sentence(model, term)], f"bench-{model.kind}")


TAB = Tab("Write up", {"Table and report": download_buttons, "Sentences": _sentences})
