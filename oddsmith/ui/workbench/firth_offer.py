"""Under separation: the offer of Firth's fit, the way back, and what R prints without it."""

from functools import partial

import streamlit as st

from oddsmith.datasets import Model
from oddsmith.topics.firth import plain_glm_output
from oddsmith.ui.parts import say, show
from oddsmith.ui.workbench.state import Bench, firth_name


def offer_firth(bench: Bench, logistic: Model) -> None:
    is_firth = logistic.fit.is_firth
    if not (is_firth or logistic.fit.unsound):
        return
    with st.container(horizontal=True, vertical_alignment="center", key="bench-firth"):
        st.button(
            "Back to the ordinary fit" if is_firth else "Use Firth's fit",
            help=None if is_firth else "A small penalty that keeps every estimate finite.",
            on_click=partial(bench.form.update, {firth_name(logistic.spec.outcome): not is_firth}),
        )
        is_shown = bench.values.toggle("What R would print", "shows plain glm")
        if not is_firth and any(variable.levels for variable in logistic.sample.design.variables):
            say("To merge levels, open Prepare the data.", "caption")
    if is_shown:
        with st.container(key="bench-glm"):
            show(plain_glm_output(logistic), "bench-glm-output")
