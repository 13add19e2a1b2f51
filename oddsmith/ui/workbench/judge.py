"""The Judge tab: how good the models are, one section at a time."""

import streamlit as st

from oddsmith.basics.errors import InputError
from oddsmith.topics.balance import class_balance
from oddsmith.topics.calibration import calibration_plots
from oddsmith.topics.confusion_statistics import confusion_report, confusion_report_code
from oddsmith.topics.flagging import flagged_code, flagged_shares
from oddsmith.topics.likelihood import fit_measure_code, fit_measures
from oddsmith.topics.pinned import pinned_comparison
from oddsmith.topics.precision_recall import precision_recall_curves
from oddsmith.topics.scores import probability_scores
from oddsmith.ui.parts import say, show
from oddsmith.ui.workbench.sections import Sections, choose_one_model, show_sections, show_with_code
from oddsmith.ui.workbench.state import View, stored_spec

PINNED = "pinned model"


def _scores(view: View) -> None:
    show(probability_scores(view.models), "bench-scores")


def _precision_recall(view: View) -> None:
    show(precision_recall_curves(view.models, view.threshold), "bench-precision-recall")


def _calibration(view: View) -> None:
    show(calibration_plots(view.models), "bench-calibration")


def _all_statistics(view: View) -> None:
    model, cutoffs = choose_one_model(view, "reported"), [view.threshold]
    parts = confusion_report(model, cutoffs)
    show_with_code(parts, lambda: [confusion_report_code(model, cutoffs)], "bench-report")


def _cutoffs(view: View) -> None:
    parts = [*class_balance(view.logistic), *flagged_shares(view.models)]
    show_with_code(parts, lambda: list(map(flagged_code, view.models)), "bench-cutoffs")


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


SECTIONS: Sections = {
    "Scores": _scores,
    "Precision-recall": _precision_recall,
    "Calibration": _calibration,
    "Every statistic": _all_statistics,
    "Share flagged": _cutoffs,
    "AIC and deviance": _fit,
    "Pinned model": _pinned,
}


def show_judge(view: View) -> None:
    show_sections(view, "Judge by", SECTIONS)
