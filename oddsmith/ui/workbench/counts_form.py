"""Saying that a table holds counts: the question that comes before any fit, and its settings."""

from functools import partial

import streamlit as st

from oddsmith.basics.escaping import markdown_text
from oddsmith.display.parts import Text
from oddsmith.stats.count_signs import CountSigns, count_signs
from oddsmith.topics.columns import first_rows
from oddsmith.ui.parts import show
from oddsmith.ui.workbench.column_facts import columns_of
from oddsmith.ui.workbench.state import COUNT_COLUMN, COUNTING, Bench

ONE_EACH = "none"
KINDS = {
    ONE_EACH: "one case",
    "weights": "a count of cases",
    "trials": "successes out of trials",
    "failures": "successes and failures",
}
COLUMN_LABELS = {
    "weights": "Column of counts",
    "trials": "Column of trials",
    "failures": "Column of failures",
}


def signs(bench: Bench) -> CountSigns | None:
    return bench.data.memo.get("count signs", lambda: count_signs(bench.data.table))


def _usual_column(bench: Bench) -> str:
    if found := signs(bench):
        return found.grouping.column
    return (columns_of(bench.data, "number") or list(bench.data.table))[-1]


def chosen_counts(bench: Bench) -> dict[str, str]:
    """`weights`, `trials` or `failures` with its column, or nothing."""
    kind = bench.form.usable(COUNTING, ONE_EACH, options=KINDS)
    if kind == ONE_EACH:
        return {}
    # A column that is no longer usable must be reported, not swapped for another.
    return {kind: bench.form.usable(COUNT_COLUMN, _usual_column(bench))}


def count_widgets(bench: Bench) -> None:
    bench.form.menu(
        "Each line of the table holds", COUNTING, list(KINDS), ONE_EACH, format_func=KINDS.get
    )
    for kind, column in chosen_counts(bench).items():
        options = list(dict.fromkeys([*columns_of(bench.data, "number"), column]))
        bench.form.menu(COLUMN_LABELS[kind], COUNT_COLUMN, options, column)


def ask_about_counts(bench: Bench) -> bool:
    """Whether the question is on screen. No fit is shown until it has an answer."""
    if bench.form.usable(COUNTING, "", options=KINDS) or not (found := signs(bench)):
        return False
    grouping = found.grouping
    answer = {COUNTING: grouping.kind, COUNT_COLUMN: grouping.column}
    answer |= {"outcome": grouping.outcome} if grouping.has_successes else {}
    meaning = {
        "weights": f"count by {grouping.column}",
        "trials": f"{grouping.outcome} out of {grouping.column}",
        "failures": f"{grouping.outcome} against {grouping.column}",
    }
    question = f"{found.reason} Is that right? The results depend on it."
    show([Text(question, "note")], "bench-counts-question")
    with st.container(horizontal=True):
        yes = f"Yes, {markdown_text(meaning[grouping.kind])}"
        st.button(yes, type="primary", on_click=partial(bench.form.update, answer))
        no = partial(bench.form.update, {COUNTING: ONE_EACH})
        st.button("No, each line is one case", on_click=no)
    other = Text("For other columns, or to change your answer, open Prepare the data.", "caption")
    show([other, *first_rows(bench.data)], "bench-counts-rows")
    return True
