"""The workbench's first view: the two curves, the threshold, and tabs for the rest."""

from typing import Any

import streamlit as st

from oddsmith.datasets import Model
from oddsmith.datasets.links import Link, link_parameters
from oddsmith.display.parts import Panel, Text
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.columns import column_summary
from oddsmith.topics.curves import default_axis, fit_curves
from oddsmith.topics.notes import fit_notes
from oddsmith.topics.threshold import threshold_panel
from oddsmith.ui import threshold_panel as panel
from oddsmith.ui.parts import explained, patience, say, show
from oddsmith.ui.prefetch import prefetch_scripts
from oddsmith.ui.presenter import presenter_button
from oddsmith.ui.sharing import share_button
from oddsmith.ui.workbench.linking import leave_link_unless, open_link
from oddsmith.ui.workbench.model_form import choose_model
from oddsmith.ui.workbench.row_form import chosen_values, value_widgets
from oddsmith.ui.workbench.source import choose_data
from oddsmith.ui.workbench.state import FITTED, THRESHOLD, Bench, View, workbench_choices
from oddsmith.ui.workbench.tabs import TABS

LONG_FIT_ROWS = 50_000


def show_workbench() -> None:
    with st.container():
        open_link()
    with st.container(key="phones-only"):
        st.html('<a href="#threshold">Skip to the threshold</a>')
    left, right = st.columns([1, 3], gap="medium")
    with left:
        st.title("Workbench", anchor=False)
        bench = choose_data()
        choices = choose_model(bench) if bench else {}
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


def _fit(bench: Bench, choices: dict[str, Any]) -> list[Model] | None:
    if not choices["predictors"]:
        prompt = Text("Check the outcome, then pick one or more predictors.", "note")
        show([prompt, *column_summary(bench.data)], "bench-columns")
    else:
        with explained():
            spec = ModelSpec.build(**choices)
            with patience("Fitting both models…", len(bench.data.table) > LONG_FIT_ROWS):
                models = bench.data.both_models(spec)
            bench.values[FITTED] = spec.choices()
            return models
    del bench.values[FITTED]
    return None


def _link(bench: Bench, models: list[Model]) -> dict[str, object] | None:
    """An upload is never shared."""
    if bench.upload:
        return None
    threshold = panel.kept_threshold(bench.values, THRESHOLD)
    return link_parameters(Link(bench.source, models[0].spec, threshold))


def _results(bench: Bench, models: list[Model]) -> None:
    fits = models[0].fits
    notes = fit_notes(models[0])
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        say("Simulated data. " * bench.data.simulated + fits.sample.scope, "caption")
        along = _curve_settings(bench, models[0])
        costs = _costs(bench)
    held = chosen_values(bench, models[0], "held")
    # Worked out before any is sent, so that the browser lays the page out once.
    curves, (cuts,) = fit_curves(models, along, held), threshold_panel(models, costs=costs)
    assert isinstance(cuts, Panel)
    with st.container(key="bench-curves", gap=None):
        show([*notes, *curves], "bench-curves")
        st.html('<div id="threshold"></div>')
    threshold = panel.threshold_panel(cuts.data, "bench-panel", bench.values, THRESHOLD)
    name, tab = workbench_choices().open_tab("tab", list(TABS), "Coefficients")
    with tab, explained():
        TABS[name](View(bench, models, threshold, along, held, costs))
    # The first view needs no more scripts, and many students never leave it.
    if name != next(iter(TABS)):
        prefetch_scripts()


def _curve_settings(bench: Bench, model: Model) -> str:
    predictors = model.spec.predictors
    usual = default_axis(model.sample)
    disabled = len(predictors) == 1
    menu = st.popover(
        "Curves", key="bench-along", on_change="rerun", type="tertiary", disabled=disabled
    )
    if menu.open and not disabled:
        with menu:
            along = bench.values.menu("Draw along", "along", predictors, usual)
            st.caption("Hold the other predictors at:")
            value_widgets(bench, model, "held", [name for name in predictors if name != along])
    return bench.values.usable("along", usual, options=predictors)


def _costs(bench: Bench) -> tuple[float, float] | None:
    errors = {"false positive": 1.0, "false negative": 5.0}
    limits = {"min_value": 0.0, "max_value": 1e9, "step": 1.0}
    menu = st.popover("Costs", key="bench-costs", on_change="rerun", type="tertiary")
    if menu.open:
        with menu:
            if bench.values.toggle("Put a cost on each kind of error", "has costs"):
                for error, cost in errors.items():
                    bench.values.number(f"Cost of a {error}", error, cost, **limits)
    if not bench.values.usable("has costs", False):
        return None
    first, second = (bench.values.usable(name, cost, **limits) for name, cost in errors.items())
    return first, second
