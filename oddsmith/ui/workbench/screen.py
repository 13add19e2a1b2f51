"""The workbench's first view: the two fits, the threshold, and tabs for the rest."""

from pathlib import Path
from typing import Any

import streamlit as st

from oddsmith.datasets import Model
from oddsmith.datasets.links import Link, link_parameters
from oddsmith.display.parts import Panel
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.first_view import first_view, usual_axis
from oddsmith.topics.notes import fit_notes
from oddsmith.topics.threshold import threshold_panel
from oddsmith.ui import threshold_panel as panel
from oddsmith.ui.live.parts import workbench_bar
from oddsmith.ui.parts import Markup, explained, patience, say, show
from oddsmith.ui.prefetch import prefetch_scripts
from oddsmith.ui.presenter import presenter_button
from oddsmith.ui.sharing import share_button
from oddsmith.ui.workbench.counts_form import ask_about_counts, open_question
from oddsmith.ui.workbench.data import show_first_look
from oddsmith.ui.workbench.firth_offer import offer_firth
from oddsmith.ui.workbench.linking import leave_link_unless, open_link
from oddsmith.ui.workbench.model_form import choose_model
from oddsmith.ui.workbench.row_form import chosen_values, value_widgets
from oddsmith.ui.workbench.sections import LONG_FIT_ROWS
from oddsmith.ui.workbench.source import choose_data
from oddsmith.ui.workbench.state import FITTED, THRESHOLD, Bench, View, workbench_choices
from oddsmith.ui.workbench.tabs import OPEN_TAB, TABS, USUAL_TAB, follow_former_tab

STYLE = f"<style>{Path(__file__).with_name('screen.css').read_text(encoding='utf-8')}</style>"
USUAL_COSTS = {"false positive": 1.0, "false negative": 5.0}
COST_LIMITS: dict[str, Any] = {"min_value": 0.0, "max_value": 1e9, "step": 1.0}


def show_workbench() -> None:
    with st.container():
        open_link()
    with st.container(key="phones-only"):
        st.html(Markup(f'<a href="#threshold">Skip to the threshold</a>{STYLE}'))
    left, right = st.columns([1, 3], gap="medium")
    with left, st.container(key="bench-form"):
        st.title("Workbench", anchor=False)
        bench = choose_data()
        choices = choose_model(bench) if bench and not open_question(bench) else {}
        sharing = st.container(horizontal=True, gap="medium")
        with sharing:
            presenter_button()
    with right:
        fitted = _fit(bench, choices) if bench else None
        link = _link(bench, fitted) if bench and fitted else None
        leave_link_unless(link)
        if link:
            with sharing:
                share_button(link)
        if bench and fitted:
            with explained():
                _results(bench, fitted)
    workbench_bar(link)


def _fit(bench: Bench, choices: dict[str, Any]) -> list[Model] | None:
    if question := open_question(bench):
        ask_about_counts(bench, question)
    else:
        with explained():
            if choices["predictors"]:
                spec = ModelSpec.build(**choices)
                with patience("Fitting both models…", len(bench.data.table) > LONG_FIT_ROWS):
                    models = bench.data.both_models(spec)
                bench.values[FITTED] = spec.choices()
                return models
            say("Check the outcome, then pick one or more predictors.", "note")
            show_first_look(bench, choices)
    del bench.values[FITTED]
    return None


def _link(bench: Bench, models: list[Model]) -> dict[str, object] | None:
    """An upload is never shared."""
    if bench.upload:
        return None
    threshold = panel.kept_threshold(bench.values, THRESHOLD)
    return link_parameters(Link(bench.source, models[0].spec, threshold))


def _results(bench: Bench, models: list[Model]) -> None:
    along = _along(bench, models[0])
    held, costs = chosen_values(bench, models[0], "held"), _costs(bench)
    # Worked out before any is sent, so that the browser lays the page out once.
    pictures, caption = first_view(models, along, held)
    (cuts,) = threshold_panel(models, costs=costs)
    with st.container(key="bench-fits", gap=None):
        with st.container(gap=None):
            show(fit_notes(models[0]), "bench-notes")
            offer_firth(bench, models[1])
        show([pictures], "bench-curves")
        with st.container(horizontal=True, vertical_alignment="center", key="bench-caption"):
            show([caption], "bench-caption")
            _curve_menu(bench, models[0], along)
            _cost_menu(bench)
        st.html('<div id="threshold"></div>')
    assert isinstance(cuts, Panel)
    threshold = panel.threshold_panel(cuts.data, "bench-panel", bench.values, THRESHOLD)
    follow_former_tab(workbench_choices(), bench.values)
    name, tab = workbench_choices().open_tab(OPEN_TAB, list(TABS), USUAL_TAB)
    with tab, explained():
        TABS[name].show(View(bench, models, threshold, along, held, costs))
    # The first view needs no more scripts, and many students never leave it.
    if name != USUAL_TAB:
        prefetch_scripts()


def _along(bench: Bench, model: Model) -> str:
    return bench.values.usable("along", usual_axis(model.sample), options=model.spec.predictors)


def _curve_menu(bench: Bench, model: Model, along: str) -> None:
    predictors = model.spec.predictors
    disabled = len(predictors) == 1
    menu = st.popover(
        "Curves", key="bench-along", on_change="rerun", type="tertiary", disabled=disabled
    )
    if menu.open and not disabled:
        with menu:
            bench.values.menu("Draw along", "along", predictors, along)
            st.caption("Hold the other predictors at:")
            value_widgets(bench, model, "held", [name for name in predictors if name != along])


def _cost_menu(bench: Bench) -> None:
    menu = st.popover("Costs", key="bench-costs", on_change="rerun", type="tertiary")
    if menu.open:
        with menu:
            if bench.values.toggle("Put a cost on each kind of error", "has costs"):
                for error, cost in USUAL_COSTS.items():
                    bench.values.number(f"Cost of a {error}", error, cost, **COST_LIMITS)


def _costs(bench: Bench) -> tuple[float, float] | None:
    if not bench.values.usable("has costs", False):
        return None
    first, second = (bench.values.usable(*usual, **COST_LIMITS) for usual in USUAL_COSTS.items())
    return first, second
