"""The Data tab: the columns themselves, before any model."""

from oddsmith.basics.limits import MAX_PAIRED
from oddsmith.datasets.catalog import bundled, catalog
from oddsmith.topics.columns import column_summary, first_rows
from oddsmith.topics.distributions import histogram_code, histograms
from oddsmith.topics.groups import box_plot_code, box_plots, welch_code, welch_test
from oddsmith.topics.pairs import pairs_code, pairs_plot
from oddsmith.ui.originals import offer_download
from oddsmith.ui.parts import explained, say, show
from oddsmith.ui.workbench.column_facts import facts
from oddsmith.ui.workbench.sections import MENU_WIDTH, Tab, show_with_code
from oddsmith.ui.workbench.state import View

HISTOGRAM_BINS = 30


def _columns(view: View) -> None:
    bench, data = view.bench, view.bench.data
    if not data.is_upload:
        say(f"{catalog()[bench.source].about} {data.credit}", "caption")
        if data is bundled(bench.source):
            offer_download(bench.source)
    show([*column_summary(data), *first_rows(data)], "bench-columns")


def _pick(view: View, name: str, options: list[str]) -> str:
    usual = view.along if view.along in options else options[0]
    return view.values.menu("Column", name, options, usual, width=MENU_WIDTH)


def _histogram(view: View) -> None:
    data = view.bench.data
    column = _pick(view, "looked at", list(data.table.columns))
    parts = histograms(data, [column], HISTOGRAM_BINS)
    show_with_code(parts, lambda: [histogram_code(data, column, HISTOGRAM_BINS)], "bench-histogram")


def _by_outcome(view: View) -> None:
    data, outcome = view.bench.data, view.linear.spec.outcome
    numbers = [name for name in data.table if name != outcome and facts(data, name).is_number]
    if not numbers:
        say("Box plots need a numeric column, and this table has none.")
        return
    chosen = data, _pick(view, "boxed", numbers), outcome
    show_with_code(box_plots(*chosen), lambda: [box_plot_code(*chosen)], "bench-boxes")
    with explained():
        show_with_code(welch_test(*chosen), lambda: [welch_code(*chosen)], "bench-welch")


def _pairs(view: View) -> None:
    data, spec = view.bench.data, view.linear.spec
    usual = [spec.outcome, *spec.predictors][:MAX_PAIRED]
    columns = view.values.several(
        "Columns", "paired", list(data.table), usual=usual, max_selections=MAX_PAIRED
    )
    show_with_code(pairs_plot(data, columns), lambda: [pairs_code(data, columns)], "bench-pairs")


TAB = Tab(
    "Look at",
    {"Summary": _columns, "Histogram": _histogram, "Box plots": _by_outcome, "Pairs": _pairs},
)
