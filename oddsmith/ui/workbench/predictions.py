"""The Predictions tab: for each level, for one made-up row, or for a second file."""

from collections.abc import Sequence
from functools import partial

from oddsmith.basics.wording import listed
from oddsmith.display.parts import Heading
from oddsmith.stats.level_probabilities import categories
from oddsmith.topics.interactions import interaction_code, interaction_plot, plottable_pairs
from oddsmith.topics.level_probabilities import level_probabilities, level_probability_code
from oddsmith.topics.new_rows import new_file_code, new_file_predictions
from oddsmith.topics.predictions import prediction_code, what_if
from oddsmith.ui.parts import say, show, when_open
from oddsmith.ui.reading_form import show_understanding
from oddsmith.ui.uploads import Upload
from oddsmith.ui.workbench.downloads import new_file_button
from oddsmith.ui.workbench.row_form import chosen_values, value_widgets
from oddsmith.ui.workbench.sections import MENU_WIDTH, Tab, show_with_code
from oddsmith.ui.workbench.source import second_slot
from oddsmith.ui.workbench.state import View

NO_CATEGORY = "This needs a predictor that is a category, or a 0/1 number."


def _hold_others(view: View, moving: Sequence[str]) -> None:
    if others := [name for name in view.linear.spec.predictors if name not in moving]:
        widgets = partial(value_widgets, view.bench, view.linear, "held at levels", others)
        when_open("Hold the other predictors at other values", "bench-held", widgets)


def held_at_levels(view: View) -> dict[str, float | str]:
    return chosen_values(view.bench, view.linear, "held at levels")


def _by_level(view: View) -> None:
    if not (options := categories(view.logistic.sample)):
        say(f"{NO_CATEGORY} To predict at any value, use One row.")
        return
    column = view.values.menu(
        "For each level of", "levels of", options, options[0], width=MENU_WIDTH
    )
    _hold_others(view, [column])
    chosen = view.logistic, column, None, held_at_levels(view)
    parts = level_probabilities(*chosen)
    show_with_code(parts, lambda: [level_probability_code(*chosen)], "bench-levels")


def _interaction(view: View) -> None:
    if not (pairs := plottable_pairs(view.logistic.sample)):
        say(f"{NO_CATEGORY} It is drawn against a second predictor.")
        return
    look = {"format_func": ", by ".join, "width": 2 * MENU_WIDTH}
    along, by = view.values.menu("Draw", "level curves", pairs, pairs[0], **look)
    _hold_others(view, [along, by])
    chosen = view.logistic, along, by, held_at_levels(view)
    show_with_code(interaction_plot(*chosen), lambda: [interaction_code(*chosen)], "bench-crossed")


def _one_row(view: View) -> None:
    value_widgets(view.bench, view.linear, "what if", view.linear.spec.predictors)
    row = chosen_values(view.bench, view.linear, "what if")
    parts = what_if(view.models, row)
    show_with_code(parts, lambda: [prediction_code(m, row) for m in view.models], "bench-what-if")


def second_upload(view: View) -> Upload | None:
    slot, first = second_slot(view.bench.source), view.bench.upload
    if not (files := slot.files("ready", "lost")):
        return None
    return Upload(slot, files[-1]).like(first.file if first else None, is_related=True)


def _second_file(view: View) -> None:
    slot, spec = second_slot(view.bench.source), view.linear.spec
    if picked := slot.picked():
        slot.accept(picked, slot.files())
    if not (upload := second_upload(view)):
        say(
            f"Predict for every row of another file. It needs {listed(spec.predictors, 30)}. "
            f"If it also has {spec.outcome}, the predictions are scored."
        )
        slot.picker("File to predict for")
        return
    show([Heading(upload.file.name)], "bench-second-name")
    if data := show_understanding(upload, partial(slot.shelf.forget, *slot.files("ready", "lost"))):
        parts = new_file_predictions(view.models, data, view.threshold)
        new_file_button(view, data)
        code = partial(new_file_code, data=data, threshold=view.threshold)
        show_with_code(parts, lambda: list(map(code, view.models)), "bench-second")


TAB = Tab(
    "Predict for",
    {
        "One row": _one_row,
        "Each level": _by_level,
        "Interaction plot": _interaction,
        "A second file": _second_file,
    },
)
