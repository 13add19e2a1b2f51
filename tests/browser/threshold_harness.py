"""Threshold panels on simulated predictions. The address chooses the case."""

import time

import numpy as np
import streamlit as st

from oddsmith.topics.threshold import panel_data
from oddsmith.ui.store.choices import choices
from oddsmith.ui.store.connection import connected
from oddsmith.ui.threshold_panel import threshold_panel


def simulated(rows, seed=0):
    random = np.random.default_rng(seed)
    x = random.normal(size=rows)
    chance = 1 / (1 + np.exp(0.4 - 1.7 * x))
    actual = random.random(rows) < chance
    return actual, {"linear": np.polyval(np.polyfit(x, actual, 1), x), "logistic": chance}


def panels():
    asked, state, kept = st.query_params, st.session_state, choices("harness")
    state.runs = state.get("runs", 0) + 1
    if st.button("Refit"):
        state.seed = state.get("seed", 0) + 1
    if st.button("Use 0.64"):
        kept["first"] = 0.64
    is_alone = st.checkbox("Logistic alone")
    if st.checkbox("Push down"):
        st.text("An element above makes Streamlit rebuild those below.")
    if state.runs > 1:
        time.sleep(float(asked.get("delay", 0)))
    actual, predictions = simulated(int(asked.get("rows", 26_000)), state.get("seed", 0))
    names = ["logistic"] if is_alone else asked.get_all("model") or predictions
    data = panel_data(
        actual,
        {name: predictions[name] for name in names},
        negative=asked.get("negative", "No"),
        positive=asked.get("positive", "Yes"),
        outcome="renewed",
        scope=f"Scored on all {len(actual):,} rows",
        costs=(2.5, 10) if "costs" in asked else None,
    )
    with st.container(width=int(asked.get("width", 900))):
        threshold = threshold_panel(data, "a___b", kept, "first")
        if "two" in asked:
            st.text(f"second {threshold_panel(data, 'second', kept, 'second', 0.2)}")
    st.text(f"settled {threshold}")
    st.text(f"run {state.runs}")


def elsewhere():
    st.text("No panel here")


if __name__ == "__main__":
    st.set_page_config(layout="wide")
    current = st.navigation([st.Page(panels), st.Page(elsewhere)], position="top")
    with connected():
        current.run()
