"""The workbench's first view: the two curves, the threshold, and tabs for the rest."""

from dataclasses import replace

import streamlit as st

from oddsmith.datasets import Model
from oddsmith.exhibits.columns import column_summary
from oddsmith.exhibits.fits import default_axis, fit_curves, fit_notes, threshold_panel
from oddsmith.exhibits.parts import Panel, Text
from oddsmith.links import Link, link_parameters
from oddsmith.stats.spec import ModelSpec
from oddsmith.ui import threshold_panel as panel
from oddsmith.ui.parts import explained, patience, say, show
from oddsmith.ui.prefetch import prefetch_scripts
from oddsmith.ui.presenter import presenter_button
from oddsmith.ui.sharing import share_button
from oddsmith.ui.workbench.model_form import choose_model
from oddsmith.ui.workbench.row_form import chosen_values, value_widgets
from oddsmith.ui.workbench.source import choose_data, open_link
from oddsmith.ui.workbench.state import UPLOAD, Bench, View, current_bench
from oddsmith.ui.workbench.tabs import TABS

LONG_FIT_ROWS = 50_000


def show_workbench() -> None:
    bench = current_bench()
    with st.container():
        open_link(bench)
    with st.container(key="phones-only"):
        st.html('<a href="#threshold">Skip to the threshold</a>')
    left, right = st.columns([1, 3], gap="medium")
    with left:
        st.title("Workbench", anchor=False)
        choose_data(bench)
        choices = choose_model(bench)
        sharing = st.container(horizontal=True, gap="medium")
        with sharing:
            presenter_button()
    bench.spec = None
    with right, explained():
        if not choices["predictors"]:
            prompt = Text("Check the outcome, then pick one or more predictors.", "note")
            show([prompt, *column_summary(bench.data)], "bench-columns")
            return
        spec = ModelSpec.build(**choices)
        with patience("Fitting both models…", len(bench.data.table) > LONG_FIT_ROWS):
            models = bench.data.both_models(spec)
        bench.spec = spec
        _results(bench, models)
        if bench.source != UPLOAD:
            with sharing:
                share_button(
                    lambda: link_parameters(Link(bench.source, spec, bench.threshold)),
                    "share-model",
                )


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
    _threshold_and_tabs(View(bench, models, bench.threshold, along, held, costs), cuts)


@st.fragment
def _threshold_and_tabs(view: View, cuts: Panel) -> None:
    """Letting go of the threshold, or working in a tab, reruns this part alone."""
    bench = view.bench
    bench.threshold = panel.threshold_panel(cuts.data, key="bench-panel", threshold=bench.threshold)
    tabs = st.tabs(list(TABS), key="bench-tabs", on_change="rerun")
    for tab, draw in zip(tabs, TABS.values(), strict=True):
        if tab.open:
            with tab, explained():
                draw(replace(view, threshold=bench.threshold))
    # The first view needs no more scripts, and many students never leave it.
    if not tabs[0].open:
        prefetch_scripts()


def _curve_settings(bench: Bench, model: Model) -> str:
    predictors = model.spec.predictors
    along = bench.values.get("along")
    along = along if along in predictors else default_axis(model.sample)
    disabled = len(predictors) == 1
    menu = st.popover(
        "Curves", key="bench-along", on_change="rerun", type="tertiary", disabled=disabled
    )
    if menu.open and not disabled:
        with menu:
            along = bench.remembered(st.selectbox, "Draw along", "along", along, options=predictors)
            st.caption("Hold the other predictors at:")
            value_widgets(bench, model, "held", [name for name in predictors if name != along])
    return along


def _costs(bench: Bench) -> tuple[float, float] | None:
    errors = {"false positive": 1.0, "false negative": 5.0}
    menu = st.popover("Costs", key="bench-costs", on_change="rerun", type="tertiary")
    if menu.open:
        with menu:
            if bench.remembered(st.toggle, "Put a cost on each kind of error", "has costs", False):
                for error, cost in errors.items():
                    limits = {"min_value": 0.0, "max_value": 1e9, "step": 1.0, "format": "%g"}
                    bench.remembered(st.number_input, f"Cost of a {error}", error, cost, **limits)
    if not bench.values.get("has costs"):
        return None
    return bench.values["false positive"], bench.values["false negative"]
