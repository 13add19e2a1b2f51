"""The Fit and tests tab: what the terms add, and how well the whole model fits."""

import streamlit as st

from oddsmith.basics.errors import InputError
from oddsmith.topics.calibration import calibration_plots
from oddsmith.topics.likelihood import fit_measure_code, fit_measures
from oddsmith.topics.pinned import pinned_comparison
from oddsmith.ui.parts import say, show
from oddsmith.ui.workbench.sections import Tab, show_with_code
from oddsmith.ui.workbench.state import View, stored_spec

PINNED = "pinned model"


def _calibration(view: View) -> None:
    show(calibration_plots(view.models), "bench-calibration")


def _fit(view: View) -> None:
    parts = fit_measures(view.models)
    show_with_code(parts, lambda: list(map(fit_measure_code, view.models)), "bench-fit")


def _pinned(view: View) -> None:
    values, spec = view.values, view.linear.spec
    pinned = stored_spec(values, PINNED)
    if pinned is None:
        say("Pin this model, then change its predictors to see whether the new one does better.")
    else:
        try:
            models = view.bench.data.both_models(pinned)
            show(pinned_comparison(models, view.models, view.threshold), "bench-pinned")
        except InputError as error:
            say(f"The pinned model cannot be fitted to this table. {error}", "warning")
    with st.container(horizontal=True):
        if pinned != spec:
            label = "Pin this model instead" if pinned else "Pin this model"
            st.button(
                label, "bench-pin", on_click=values.__setitem__, args=(PINNED, spec.choices())
            )
        if pinned:
            st.button("Unpin", key="bench-unpin", on_click=values.pop, args=(PINNED, None))


TAB = Tab(
    "Test by",
    {"AIC and deviance": _fit, "Compare models": _pinned, "Calibration": _calibration},
)
