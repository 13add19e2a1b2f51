"""The workbench's tabs. Only the open one is worked out."""

from collections.abc import Callable

from oddsmith.listings.script import Listing, assemble
from oddsmith.topics.coefficients import coefficient_tables
from oddsmith.topics.impossible import impossible_share
from oddsmith.topics.workbench_script import workbench_snippets
from oddsmith.ui.listing import show_listing
from oddsmith.ui.parts import show
from oddsmith.ui.workbench.checks import show_checks
from oddsmith.ui.workbench.data import show_data
from oddsmith.ui.workbench.downloads import download_buttons
from oddsmith.ui.workbench.judge import show_judge
from oddsmith.ui.workbench.meaning import show_meaning
from oddsmith.ui.workbench.row_form import chosen_values
from oddsmith.ui.workbench.rows import show_rows
from oddsmith.ui.workbench.state import View
from oddsmith.ui.workbench.what_if import show_what_if


def _coefficients(view: View) -> None:
    show([*coefficient_tables(view.models), *impossible_share(view.models)], "bench-coefficients")


def workbench_listing(view: View) -> Listing:
    row = chosen_values(view.bench, view.linear, "what if")
    held = {name: value for name, value in view.held.items() if name != view.along}
    settings = view.threshold, view.along, held, row
    key = "listing", view.linear.spec, repr(settings)
    return view.linear.data.memo.get(
        key, lambda: assemble(workbench_snippets(view.models, *settings))
    )


def _code(view: View) -> None:
    listing = workbench_listing(view)
    download_buttons(view, listing)
    show_listing(listing, "bench-code")


TABS: dict[str, Callable[[View], None]] = {
    "Coefficients": _coefficients,
    "Meaning": show_meaning,
    "Judge": show_judge,
    "Rows": show_rows,
    "Checks": show_checks,
    "What if": show_what_if,
    "Data": show_data,
    "Code": _code,
}
