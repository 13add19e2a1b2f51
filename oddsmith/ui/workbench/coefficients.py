"""The Coefficients tab: the estimates, and what they come to in words and ratios."""

import streamlit as st

from oddsmith.display.parts import Heading, SideBySide
from oddsmith.topics.coefficients import coefficient_tables, summary_code
from oddsmith.topics.effects import (
    marginal_effect_code,
    marginal_effect_table,
    odds_ratio_code,
    odds_ratio_table,
)
from oddsmith.topics.notation import equations
from oddsmith.topics.profile import profile_odds_ratio_code, profile_odds_ratio_table
from oddsmith.topics.sentences import sentences
from oddsmith.ui.addresses import page
from oddsmith.ui.parts import patience, show
from oddsmith.ui.workbench.sections import Tab, show_with_code
from oddsmith.ui.workbench.state import View


def _estimates(view: View) -> None:
    show(coefficient_tables(view.models), "bench-coefficients")


def _odds_ratios(view: View) -> None:
    model = view.logistic
    ratios = [Heading("Odds ratios"), *odds_ratio_table(model)]
    effects = [Heading("Average marginal effects"), *marginal_effect_table(model)]
    show_with_code(
        [SideBySide([ratios, effects]), *sentences(view.models)],
        lambda: [odds_ratio_code(model), *map(marginal_effect_code, view.models)],
        "bench-meaning",
    )
    st.page_link(page("practice"), label="Quiz me on this model", query_params={"quiz": "model"})


def _profile(view: View) -> None:
    with patience("Profiling the likelihood…", True):
        parts = profile_odds_ratio_table(view.logistic)
    show_with_code(parts, lambda: [profile_odds_ratio_code(view.logistic)], "bench-profile")


def _equations(view: View) -> None:
    parts = equations(view.models)
    show_with_code(parts, lambda: list(map(summary_code, view.models)), "bench-equations")


TAB = Tab(
    "Coefficients as",
    {
        "Estimates": _estimates,
        "Odds ratios": _odds_ratios,
        "Profile intervals": _profile,
        "Equations": _equations,
    },
)
