"""The Code tab: the R and Python scripts that reproduce the report."""

from oddsmith.ui.listing import show_listing
from oddsmith.ui.workbench.report import download_buttons, workbench_listing
from oddsmith.ui.workbench.sections import Tab
from oddsmith.ui.workbench.state import View


def show_code(view: View) -> None:
    download_buttons(view)
    show_listing(workbench_listing(view), "bench-code")


TAB = Tab("Code", {"Scripts": show_code})
