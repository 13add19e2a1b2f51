"""The Fit and tests tab: what the terms add, and how well the whole model fits."""

import streamlit as st

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_GROUPS
from oddsmith.datasets import Model
from oddsmith.display.parts import Heading
from oddsmith.stats.hosmer_lemeshow import FEWEST_GROUPS, USUAL_GROUPS
from oddsmith.stats.model_changes import differences
from oddsmith.stats.nesting import obstacle
from oddsmith.topics.calibration import calibration_code, calibration_plots
from oddsmith.topics.hosmer_lemeshow import hosmer_lemeshow_code, hosmer_lemeshow_test
from oddsmith.topics.likelihood import fit_measure_code, fit_measures
from oddsmith.topics.nesting import nested_code, nested_comparison
from oddsmith.topics.pinned import pinned_code, pinned_comparison
from oddsmith.topics.term_tests import (
    overall_test,
    overall_test_code,
    term_test_code,
    term_test_table,
)
from oddsmith.ui.parts import explained, say, show
from oddsmith.ui.workbench.sections import Tab, refitting, show_with_code
from oddsmith.ui.workbench.state import View, stored_spec

PINNED = "pinned model"


def _tests(view: View) -> None:
    model = view.logistic
    show([Heading("The model against no predictors"), *overall_test(model)], "bench-overall")
    with refitting(view):
        parts = [Heading("Each term"), *term_test_table(model)]
    show_with_code(parts, lambda: [overall_test_code(model), term_test_code(model)], "bench-terms")


def _fit(view: View) -> None:
    parts = fit_measures(view.models)
    show_with_code(parts, lambda: list(map(fit_measure_code, view.models)), "bench-fit")


def pinned_models(view: View) -> list[Model]:
    """Empty if nothing is pinned."""
    if (spec := stored_spec(view.values, PINNED)) is None:
        return []
    try:
        return [view.bench.data.model(spec, m.kind, f"pinned_{m.kind}") for m in view.models]
    except InputError as error:
        raise InputError(f"The pinned model cannot be fitted to this table. {error}") from None


def _pinned(view: View) -> None:
    values, spec = view.values, view.linear.spec
    pinned = stored_spec(values, PINNED)
    with st.container(horizontal=True):
        if pinned != spec:
            label = "Pin this model instead" if pinned else "Pin this model"
            st.button(
                label, "bench-pin", on_click=values.__setitem__, args=(PINNED, spec.choices())
            )
        if pinned:
            st.button("Unpin", key="bench-unpin", on_click=values.pop, args=(PINNED, None))
    if models := pinned_models(view):
        _against(view, models)
    else:
        say("Pin this model, then change its predictors to see whether the new one does better.")


def _against(view: View, pinned: list[Model]) -> None:
    scored, pair = (pinned, view.models, view.threshold), (pinned[-1], view.logistic)
    named, changed, *scores = pinned_comparison(*scored)
    show([named, changed], "bench-pinned")
    samples = [model.sample for model in pair]
    if obstacle(*samples) or not differences(*samples):
        show(scores, "bench-unlike")
        return
    with explained():
        with refitting(view):
            parts = nested_comparison(*pair)
        show_with_code(parts, lambda: [nested_code(*pair)], "bench-nested")
    show_with_code([Heading("Scores"), *scores], lambda: [pinned_code(*scored)], "bench-scored")


def _calibration(view: View) -> None:
    parts = calibration_plots(view.models)
    show_with_code(parts, lambda: list(map(calibration_code, view.models)), "bench-calibration")


def _hosmer_lemeshow(view: View) -> None:
    look = {"min_value": FEWEST_GROUPS, "max_value": MAX_GROUPS, "width": 180}
    chosen = view.logistic, view.values.number("Groups", "test groups", USUAL_GROUPS, **look)
    parts = hosmer_lemeshow_test(*chosen)
    show_with_code(parts, lambda: [hosmer_lemeshow_code(*chosen)], "bench-groups")


TAB = Tab(
    "Test by",
    {
        "Likelihood-ratio tests": _tests,
        "AIC and deviance": _fit,
        "Compare models": _pinned,
        "Calibration": _calibration,
        "Hosmer–Lemeshow": _hosmer_lemeshow,
    },
)
