"""The Data tab: the columns themselves, after any preparation and before any model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any

import streamlit as st

from oddsmith.basics.limits import MAX_CROSSED_LEVELS, MAX_PAIRED
from oddsmith.basics.wording import plain
from oddsmith.datasets import Dataset
from oddsmith.datasets.catalog import bundled, catalog
from oddsmith.stats.grouping import SUCCESS
from oddsmith.stats.preparation import Condition, Flag
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables.columns import kind_of
from oddsmith.topics.browsing import browse_rows, page_count
from oddsmith.topics.columns import column_summary
from oddsmith.topics.cross_table import cross_table, cross_table_code
from oddsmith.topics.descriptives import number_columns, summary_statistics, summary_statistics_code
from oddsmith.topics.distributions import histogram_code, histograms
from oddsmith.topics.groups import box_plot_code, box_plots, welch_code, welch_test
from oddsmith.topics.notes import all_rows_note, preparation_notes
from oddsmith.topics.pairs import pairs_code, pairs_plot
from oddsmith.ui.originals import offer_download
from oddsmith.ui.parts import explained, say, show
from oddsmith.ui.workbench.sections import MENU_WIDTH, Tab, choose_section, show_with_code
from oddsmith.ui.workbench.state import Bench, View

HISTOGRAM_BINS = 30
FEW_VALUES = 7


@dataclass(frozen=True, eq=False)
class Look:
    """`spec` gives the outcome and the preparation. `likely` columns are offered first."""

    bench: Bench
    spec: ModelSpec
    likely: Sequence[str] = ()

    @property
    def data(self) -> Dataset:
        return reduce(Dataset.prepared, self.spec.steps, self.bench.data)

    def with_outcome(self) -> tuple[Dataset, str, str]:
        """The data, the column with the classes, and the positive one. A cut needs a new column."""
        outcome, cut = self.spec.outcome, self.spec.outcome_cut
        if cut is None:
            return self.data, outcome, self.spec.positive or SUCCESS
        name = f"{outcome} of {plain(cut)} or more"
        return self.data.prepared(Flag(name, (Condition(outcome, ">=", cut),))), name, "1"

    def pick(self, name: str, options: list[str]) -> str:
        usual = next((column for column in self.likely if column in options), options[0])
        return self.bench.values.menu("Column", name, options, usual, width=MENU_WIDTH)


def _columns(data: Dataset) -> list[str]:
    return [name for name in data.table.columns if name != data.count_column]


def _summary(look: Look) -> None:
    bench, data = look.bench, look.data
    if not bench.data.is_upload:
        say(f"{catalog()[bench.source].about} {bench.data.credit}", "caption")
        if bench.data is bundled(bench.source):
            offer_download(bench.source)
    numbers = number_columns(data)
    if others := [name for name in _columns(data) if name not in numbers]:
        show(column_summary(data, others), "bench-columns")
    if numbers:
        parts = summary_statistics(data)
        show_with_code(parts, lambda: [summary_statistics_code(data)], "bench-summary")


def _table(look: Look) -> None:
    """The file as it was read, with every row."""
    data, values = look.bench.data, look.bench.values
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pages = page_count(data)
        limits = {"min_value": 1, "max_value": pages, "step": 1, "width": 180}
        page = values.number(f"Page, of {pages:,}", "page", 1, **limits) if pages > 1 else 1
        order = {"format_func": lambda name: name or "the file's order", "width": MENU_WIDTH}
        sort_by = values.menu("Sort by", "sorted by", ["", *data.table.columns], "", **order)
        descending = bool(sort_by) and values.toggle("Largest first", "is descending")
    show(browse_rows(data, page, sort_by or None, descending), "bench-rows")


def _crossable(data: Dataset) -> dict[str, bool]:
    """The columns that have few enough values, and whether each looks like a category."""
    kinds = {name: kind_of(data.table[name]) for name in _columns(data)}
    return {
        name: kind == "category" or distinct <= FEW_VALUES
        for name, kind in kinds.items()
        if kind != "date" and 1 < (distinct := data.table[name].nunique()) <= MAX_CROSSED_LEVELS
    }


def _cross_table(look: Look) -> None:
    data, outcome, positive = look.with_outcome()
    few = data.memo.get(("crossable", data.key), lambda: _crossable(data))
    if not (options := [name for name in few if name not in (outcome, look.spec.outcome)]):
        say(f"A cross-table needs another column with at most {MAX_CROSSED_LEVELS} values.")
        return
    # A measurement with few values can be tabulated too, but a category is the likelier wish.
    wished = [n for n in [*look.likely, *options] if n in options and few[n]]
    column = replace(look, likely=wished).pick("crossed", options)
    chosen = data, column, outcome, positive
    show_with_code(cross_table(*chosen), lambda: [cross_table_code(*chosen)], "bench-crossed")


def _histogram(look: Look) -> None:
    data = look.data
    column = look.pick("looked at", _columns(data))
    parts = histograms(data, [column], HISTOGRAM_BINS)
    show_with_code(parts, lambda: [histogram_code(data, column, HISTOGRAM_BINS)], "bench-histogram")


def _by_outcome(look: Look) -> None:
    data, outcome, _ = look.with_outcome()
    numbers = [n for n in number_columns(data) if n not in (outcome, look.spec.outcome)]
    if not numbers:
        say("Box plots need a numeric column, and this table has none.")
        return
    chosen = data, look.pick("boxed", numbers), outcome
    show_with_code(box_plots(*chosen), lambda: [box_plot_code(*chosen)], "bench-boxes")
    with explained():
        show_with_code(welch_test(*chosen), lambda: [welch_code(*chosen)], "bench-welch")


def _pairs(look: Look) -> None:
    data, spec = look.data, look.spec
    usual = list(dict.fromkeys([spec.outcome, *(look.likely or _columns(data))]))[:MAX_PAIRED]
    columns = look.bench.values.several(
        "Columns", "paired", _columns(data), usual=usual, max_selections=MAX_PAIRED
    )
    show_with_code(pairs_plot(data, columns), lambda: [pairs_code(data, columns)], "bench-pairs")


SECTIONS = {
    "Summary": _summary,
    "Table": _table,
    "Cross-table": _cross_table,
    "Histogram": _histogram,
    "Box plots": _by_outcome,
    "Pairs": _pairs,
}
LABEL = "Look at"


def _beside_model(section: str, view: View) -> None:
    show(all_rows_note(view.linear), "bench-data-rows")
    spec = view.linear.spec
    SECTIONS[section](Look(view.bench, spec, (view.along, *spec.predictors)))


TAB = Tab(LABEL, {section: partial(_beside_model, section) for section in SECTIONS})


def show_first_look(bench: Bench, choices: dict[str, Any]) -> None:
    """Before any predictor is picked. A specification needs one, so a blank name stands in."""
    completed: dict[str, Any] = choices | {"predictors": [""]}
    spec = ModelSpec.build(**completed)
    for note in preparation_notes(bench.data, replace(spec, predictors=())):
        say(note, "caption")
    SECTIONS[choose_section(bench.values, LABEL, list(SECTIONS))](Look(bench, spec))
