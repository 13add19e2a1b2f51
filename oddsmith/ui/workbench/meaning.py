"""The Meaning tab: the coefficients put into words, ratios and probabilities."""

import streamlit as st

from oddsmith.display.parts import Heading, SideBySide, model_heading
from oddsmith.topics.effects import marginal_effect_table, odds_ratio_table
from oddsmith.topics.level_curves import level_curves, number_category_pairs
from oddsmith.topics.profile import profile_odds_ratio_code, profile_odds_ratio_table
from oddsmith.topics.sentences import sentences
from oddsmith.topics.write_up import report_sentence
from oddsmith.ui.addresses import page
from oddsmith.ui.parts import explained, patience, show
from oddsmith.ui.workbench.sections import MENU_WIDTH, show_sections, show_with_code
from oddsmith.ui.workbench.state import View


def _in_words(view: View) -> None:
    ratios = [Heading("Odds ratios"), *odds_ratio_table(view.logistic)]
    effects = [Heading("Average marginal effects"), *marginal_effect_table(view.logistic)]
    show([*sentences(view.models), SideBySide([ratios, effects])], "bench-meaning")
    st.page_link(page("practice"), label="Quiz me on this model", query_params={"quiz": "model"})


def _for_a_report(view: View) -> None:
    terms = view.logistic.sample.design.names[1:]
    term = view.values.menu("Term", "reported term", terms, terms[0], width=MENU_WIDTH)
    for model in reversed(view.models):
        with explained():
            show([model_heading(model.kind), *report_sentence(model, term)], f"bench-{model.kind}")


def _profile(view: View) -> None:
    with patience("Profiling the likelihood…", True):
        parts = profile_odds_ratio_table(view.logistic)
    show_with_code(parts, lambda: [profile_odds_ratio_code(view.logistic)], "bench-profile")


def _by_level(view: View) -> None:
    pairs = number_category_pairs(view.logistic.sample.design)
    look = {"format_func": ", by ".join, "width": 2 * MENU_WIDTH}
    along, by = view.values.menu("Draw", "level curves", pairs, pairs[0], **look)
    show(level_curves(view.logistic, along, by), "bench-levels")


def show_meaning(view: View) -> None:
    sections = {"In words": _in_words, "For a report": _for_a_report, "Profile intervals": _profile}
    if number_category_pairs(view.logistic.sample.design):
        sections["A curve for each level"] = _by_level
    show_sections(view, "Read it", sections)
