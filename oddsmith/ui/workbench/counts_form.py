"""Saying that a table holds counts: the question that comes before any fit, and its settings."""

from functools import partial

import streamlit as st

from oddsmith.basics.escaping import markdown_text
from oddsmith.display.parts import Text
from oddsmith.stats.count_signs import CountSigns, count_signs
from oddsmith.topics.columns import first_rows
from oddsmith.ui.parts import show
from oddsmith.ui.store.choices import Choices
from oddsmith.ui.store.widgets import tracked
from oddsmith.ui.workbench.column_facts import columns_of
from oddsmith.ui.workbench.state import COUNTING, Bench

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


def chosen_counts(bench: Bench) -> dict[str, str]:
    """`weights`, `trials` or `failures` with its column, or nothing."""
    match bench.form.get(COUNTING):
        case [str(kind), str(column)] if kind in COLUMN_LABELS and column in bench.data.table:
            return {kind: column}
    return {}


def _refusal(bench: Bench) -> list[str]:
    """A new upload starts from the last one's choices, but a no holds only where it was said."""
    found = signs(bench)
    return [ONE_EACH, bench.source, found.grouping.column if found else ""]


def _set_kind(form: Choices, column: str, refusal: list[str], kind: str) -> None:
    form[COUNTING] = refusal if kind == ONE_EACH else [kind, column]


def _set_column(form: Choices, kind: str, column: str) -> None:
    form[COUNTING] = [kind, column]


def count_widgets(bench: Bench) -> None:
    numbers, found, form = columns_of(bench.data, "number"), signs(bench), bench.form
    usual = found.grouping.column if found else (numbers or list(bench.data.table))[-1]
    kind, column = next(iter(chosen_counts(bench).items()), (ONE_EACH, usual))
    save = partial(_set_kind, form, column, _refusal(bench))
    label, kinds = (
        "Each line of the table holds",
        {"options": list(KINDS), "format_func": KINDS.get},
    )
    tracked(st.selectbox, label, form.key(COUNTING), kind, save, **kinds)
    if kind != ONE_EACH:
        options = list(dict.fromkeys([*numbers, column]))
        save = partial(_set_column, form, kind)
        tracked(
            st.selectbox, COLUMN_LABELS[kind], form.key("counts"), column, save, options=options
        )


def open_question(bench: Bench) -> CountSigns | None:
    """What the outcome is depends on the answer, so neither form nor fit is shown before it."""
    is_answered = chosen_counts(bench) or bench.form.get(COUNTING) == _refusal(bench)
    return None if is_answered else signs(bench)


def ask_about_counts(bench: Bench, found: CountSigns) -> None:
    grouping = found.grouping
    answer: dict[str, object] = {COUNTING: [grouping.kind, grouping.column]}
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
        no = partial(bench.form.update, {COUNTING: _refusal(bench)})
        st.button("No, each line is one case", on_click=no)
    other = Text(
        "Afterward, Prepare the data lets you change your answer or the columns.", "caption"
    )
    show([other, *first_rows(bench.data)], "bench-counts-rows")
