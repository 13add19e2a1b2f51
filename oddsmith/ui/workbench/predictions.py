"""The Predictions tab: for each level, for one made-up row, or for a second file."""

from functools import partial

from oddsmith.basics.wording import listed
from oddsmith.display.parts import Heading
from oddsmith.topics.level_curves import level_curves, number_category_pairs
from oddsmith.topics.new_rows import new_file_predictions
from oddsmith.topics.predictions import what_if
from oddsmith.ui.parts import say, show
from oddsmith.ui.reading_form import show_understanding
from oddsmith.ui.uploads import Upload
from oddsmith.ui.workbench.downloads import new_file_button
from oddsmith.ui.workbench.row_form import chosen_values, value_widgets
from oddsmith.ui.workbench.sections import Tab
from oddsmith.ui.workbench.source import second_slot
from oddsmith.ui.workbench.state import View


def _one_row(view: View) -> None:
    value_widgets(view.bench, view.linear, "what if", view.linear.spec.predictors)
    show(what_if(view.models, chosen_values(view.bench, view.linear, "what if")), "bench-what-if")


def _second_file(view: View) -> None:
    slot, spec = second_slot(view.bench.source), view.linear.spec
    if picked := slot.picked():
        slot.accept(picked, slot.files())
    if not (files := slot.files("ready", "lost")):
        say(
            f"Predict for every row of another file. It needs {listed(spec.predictors, 30)}. "
            f"If it also has {spec.outcome}, the predictions are scored."
        )
        slot.picker("File to predict for")
        return
    first = view.bench.upload
    upload = Upload(slot, files[-1]).like(first.file if first else None, is_related=True)
    show([Heading(upload.file.name)], "bench-second-name")
    if data := show_understanding(upload, partial(slot.shelf.forget, *files)):
        parts = new_file_predictions(view.models, data, view.threshold)
        new_file_button(view, data)
        show(parts, "bench-second")


def _by_level(view: View) -> None:
    pairs = number_category_pairs(view.logistic.sample.design) or [(None, None)]
    along, by = pairs[0]
    show(level_curves(view.logistic, along, by), "bench-levels")


TAB = Tab(
    "Predict for",
    {"Interaction plot": _by_level, "One row": _one_row, "A second file": _second_file},
)
