"""The Report tab: the results, ready for a paper. The report and the scripts share one `Report`."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st

from oddsmith.basics.errors import InputError
from oddsmith.display.parts import Heading, Text, model_heading
from oddsmith.listings.script import Listing, assemble
from oddsmith.topics.html_report import report_html
from oddsmith.topics.registry import kept_with_data
from oddsmith.topics.report_sections import Report
from oddsmith.topics.results_table import P_MEANING, results_table
from oddsmith.topics.workbench_script import workbench_snippets
from oddsmith.topics.write_up import report_sentence
from oddsmith.ui.parts import explained, patience, show
from oddsmith.ui.workbench.classification import chosen_folds
from oddsmith.ui.workbench.downloads import offer, predictions_button
from oddsmith.ui.workbench.model_fit import pinned_models
from oddsmith.ui.workbench.predictions import held_at_levels, second_upload
from oddsmith.ui.workbench.row_form import chosen_values
from oddsmith.ui.workbench.sections import MENU_WIDTH, Tab, refitting
from oddsmith.ui.workbench.state import View

INTERVALS = {"wald": "Wald, as confint.default()", "profile": "Profile, as confint()"}
# What the student can put in or leave out, and whether each is in at first.
CONTENTS = {"The linear model": True, "Cross-validation": False, "R and Python code": True}


def _has(view: View, content: str) -> bool:
    return view.values.usable(f"report has {content}", CONTENTS[content])


def _report(view: View) -> Report:
    wanted = slice(0 if _has(view, "The linear model") else 1, None)
    report = Report(
        view.models[wanted],
        view.threshold,
        view.along,
        view.held,
        chosen_values(view.bench, view.linear, "what if"),
        costs=view.costs,
        held_at_levels=held_at_levels(view),
        interval=view.values.usable("interval", "wald", options=INTERVALS),
        validation=chosen_folds(view) if _has(view, "Cross-validation") else None,
    )
    # Their own sections say why, if either cannot be used.
    with suppress(InputError):
        report = replace(report, pinned=pinned_models(view)[wanted])
    with suppress(InputError):
        if upload := second_upload(view):
            report = replace(report, second_file=upload.data())
    return report


def workbench_listing(view: View) -> Listing:
    settings = vars(_report(view))
    with refitting(view):
        return kept_with_data("listing", settings, lambda: assemble(workbench_snippets(**settings)))


def _html(view: View) -> str:
    code = {}
    if _has(view, "R and Python code"):
        listing = workbench_listing(view)
        code = {"R": listing.r, "Python": listing.python}
    return report_html(code=code, **vars(_report(view)))


def download_buttons(view: View) -> None:
    with st.container(horizontal=True):
        offer(view, "Report (HTML)", lambda: _html(view), "report", "html")
        predictions_button(view, "Predictions (CSV)")
        offer(view, "R script", lambda: workbench_listing(view).r, "models", "R")
        offer(view, "Python script", lambda: workbench_listing(view).python, "models", "py")


def _results(view: View) -> None:
    download_buttons(view)
    with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
        st.caption("The report includes:", width="content")
        for content, usual in CONTENTS.items():
            view.values.remembered(st.checkbox, content, f"report has {content}", usual)
    show([Heading("Table of results")], "bench-results-heading")
    look = {"options": list(INTERVALS), "format_func": INTERVALS.get, "horizontal": True}
    interval = view.values.remembered(st.radio, "Intervals", "interval", "wald", **look)
    with patience("Profiling the likelihood…", interval == "profile"):
        parts = results_table(view.logistic, interval)
    show([*parts, Text(P_MEANING, "caption")], "bench-results")


def _sentences(view: View) -> None:
    terms = view.logistic.sample.design.names[1:]
    term = view.values.menu("Term", "reported term", terms, terms[0], width=MENU_WIDTH)
    for model in reversed(view.models):
        with explained():
            show([model_heading(model.kind), *report_sentence(model, term)], f"bench-{model.kind}")
    show([Text(P_MEANING, "caption")], "bench-p")


TAB = Tab("Write up", {"Table and report": _results, "Sentences": _sentences})
