"""The Data tab: the columns themselves, after any preparation and before any model."""

import streamlit as st

from oddsmith.basics.limits import MAX_CROSSED_LEVELS, MAX_PAIRED
from oddsmith.basics.wording import plain
from oddsmith.datasets import Dataset
from oddsmith.datasets.catalog import bundled, catalog
from oddsmith.stats.level_probabilities import categories
from oddsmith.stats.preparation import Condition, Flag
from oddsmith.tables.columns import kind_of
from oddsmith.topics.browsing import page_count, table_page
from oddsmith.topics.columns import column_summary
from oddsmith.topics.cross_table import cross_table, cross_table_code
from oddsmith.topics.descriptives import number_columns, summary_statistics, summary_statistics_code
from oddsmith.topics.distributions import histogram_code, histograms
from oddsmith.topics.groups import box_plot_code, box_plots, welch_code, welch_test
from oddsmith.topics.notes import all_rows_note
from oddsmith.topics.pairs import pairs_code, pairs_plot
from oddsmith.ui.originals import offer_download
from oddsmith.ui.parts import explained, say, show
from oddsmith.ui.workbench.sections import MENU_WIDTH, Tab, show_with_code
from oddsmith.ui.workbench.state import Bench, View

HISTOGRAM_BINS = 30


def _data(view: View) -> Dataset:
    show(all_rows_note(view.linear), "bench-data-rows")
    return view.linear.prepared


def _columns(data: Dataset) -> list[str]:
    return [name for name in data.table.columns if name != data.count_column]


def _with_outcome(view: View) -> tuple[Dataset, str, str]:
    """The data, the column that holds the classes, and the positive one. A cut needs a column."""
    data, spec = _data(view), view.linear.spec
    if spec.outcome_cut is None:
        return data, spec.outcome, view.linear.sample.positive
    name = f"{spec.outcome} of {plain(spec.outcome_cut)} or more"
    return data.prepared(Flag(name, (Condition(spec.outcome, ">=", spec.outcome_cut),))), name, "1"


def _pick(view: View, name: str, options: list[str]) -> str:
    likely = [column for column in (view.along, *view.linear.spec.predictors) if column in options]
    return view.values.menu("Column", name, options, (likely or options)[0], width=MENU_WIDTH)


def show_summary(data: Dataset) -> None:
    numbers = number_columns(data)
    if others := [name for name in _columns(data) if name not in numbers]:
        show(column_summary(data, others), "bench-columns")
    if numbers:
        parts = summary_statistics(data)
        show_with_code(parts, lambda: [summary_statistics_code(data)], "bench-summary")


def _summary(view: View) -> None:
    bench = view.bench
    if not bench.data.is_upload:
        say(f"{catalog()[bench.source].about} {bench.data.credit}", "caption")
        if bench.data is bundled(bench.source):
            offer_download(bench.source)
    show_summary(_data(view))


def browse(bench: Bench) -> None:
    """The file as it was read, with every row."""
    data, values = bench.data, bench.values
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pages = page_count(data)
        look = {"min_value": 1, "max_value": pages, "step": 1, "width": 180}
        page = values.number(f"Page, of {pages:,}", "page", 1, **look) if pages > 1 else 1
        order = {"format_func": lambda name: name or "the file's order", "width": MENU_WIDTH}
        sort_by = values.menu("Sort by", "sorted by", ["", *data.table.columns], "", **order)
        descending = bool(sort_by) and values.toggle("Largest first", "is descending")
    show(table_page(data, page, sort_by or None, descending), "bench-rows")


def _cross_table(view: View) -> None:
    data, outcome, positive = _with_outcome(view)
    few = data.memo.get(
        ("crossable", data.key),
        lambda: [
            name
            for name in _columns(data)
            if kind_of(data.table[name]) != "date"
            and 1 < data.table[name].nunique() <= MAX_CROSSED_LEVELS
        ],
    )
    if not (options := [name for name in few if name not in (outcome, view.linear.spec.outcome)]):
        say(f"A cross-table needs another column with at most {MAX_CROSSED_LEVELS} values.")
        return
    # A measurement with few values can be tabulated too, but a category is the likelier wish.
    wished = [name for name in categories(view.linear.sample) if name in options]
    wished += [name for name in options if kind_of(data.table[name]) == "category"]
    column = view.values.menu("Column", "crossed", options, (wished or options)[0], width=MENU_WIDTH)
    chosen = data, column, outcome, positive
    show_with_code(cross_table(*chosen), lambda: [cross_table_code(*chosen)], "bench-crossed")


def _histogram(view: View) -> None:
    data = _data(view)
    column = _pick(view, "looked at", _columns(data))
    parts = histograms(data, [column], HISTOGRAM_BINS)
    show_with_code(parts, lambda: [histogram_code(data, column, HISTOGRAM_BINS)], "bench-histogram")


def _by_outcome(view: View) -> None:
    data, outcome, _ = _with_outcome(view)
    numbers = [n for n in number_columns(data) if n not in (outcome, view.linear.spec.outcome)]
    if not numbers:
        say("Box plots need a numeric column, and this table has none.")
        return
    chosen = data, _pick(view, "boxed", numbers), outcome
    show_with_code(box_plots(*chosen), lambda: [box_plot_code(*chosen)], "bench-boxes")
    with explained():
        show_with_code(welch_test(*chosen), lambda: [welch_code(*chosen)], "bench-welch")


def _pairs(view: View) -> None:
    data, spec = _data(view), view.linear.spec
    usual = [spec.outcome, *spec.predictors][:MAX_PAIRED]
    columns = view.values.several(
        "Columns", "paired", _columns(data), usual=usual, max_selections=MAX_PAIRED
    )
    show_with_code(pairs_plot(data, columns), lambda: [pairs_code(data, columns)], "bench-pairs")


TAB = Tab(
    "Look at",
    {
        "Summary": _summary,
        "Table": lambda view: browse(view.bench),
        "Cross-table": _cross_table,
        "Histogram": _histogram,
        "Box plots": _by_outcome,
        "Pairs": _pairs,
    },
)
