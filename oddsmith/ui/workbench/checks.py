"""The workbench's Checks tab: one check at a time, with what to look for and its code."""

from collections.abc import Callable
from dataclasses import dataclass

from oddsmith.display.parts import Part
from oddsmith.listings.snippet import Snippet
from oddsmith.stats.linearity import bendable, linearity_axis
from oddsmith.stats.repeated_splits import SPLIT_COUNTS, most_splits, usual_splits
from oddsmith.topics.coefficients import summary_code
from oddsmith.topics.influence import influence_code, influential_rows
from oddsmith.topics.linearity import linearity_check, linearity_code
from oddsmith.topics.notation import equations
from oddsmith.topics.repeated_splits import split_luck, split_luck_code
from oddsmith.topics.residuals import (
    binned_residual_code,
    binned_residuals,
    residual_plot_code,
    residual_plots,
)
from oddsmith.topics.robust import robust_code, robust_errors
from oddsmith.ui.parts import explained, patience, say
from oddsmith.ui.workbench.sections import (
    MENU_WIDTH,
    choose_one_model,
    choose_section,
    show_with_code,
)
from oddsmith.ui.workbench.state import View

Result = tuple[list[Part], Callable[[], list[Snippet]]]


@dataclass(frozen=True)
class Check:
    """`run` draws any widgets, and gives the exhibit and a way to make its code."""

    look_for: str
    run: Callable[[View], Result]


def _residuals(view: View) -> Result:
    if view.values.toggle("Show single rows, not groups", "raw residuals"):
        draw, code = residual_plots, residual_plot_code
    else:
        draw, code = binned_residuals, binned_residual_code
    return draw(view.models), lambda: [code(model) for model in view.models]


def _linearity(view: View) -> Result:
    model = view.logistic
    options = [variable.column for variable in bendable(model.sample)]
    along = linearity_axis(model.sample, None).column
    if len(options) > 1:
        along = view.values.menu("Along", "checked along", options, along, width=MENU_WIDTH)
    return linearity_check(model, along), lambda: [linearity_code(model, along)]


def _influence(view: View) -> Result:
    model = choose_one_model(view, "influence on")
    return influential_rows(model), lambda: [influence_code(model)]


def _robust(view: View) -> Result:
    return robust_errors(view.linear), lambda: [robust_code(view.linear)]


def _luck(view: View) -> Result:
    model = view.logistic
    splits = usual = usual_splits(model.sample)
    options = [count for count in SPLIT_COUNTS if count <= most_splits(model.sample)]
    if len(options) > 1:
        # Kept by size of problem, so that a count chosen for a small model never slows a large one.
        splits = view.values.menu(
            "Splits", f"splits from {usual}", options, usual, width=MENU_WIDTH
        )
    with patience("Fitting both models to each split…", splits > usual or usual == SPLIT_COUNTS[0]):
        parts = split_luck(model, splits, view.threshold)
    return parts, lambda: [split_luck_code(model, splits, view.threshold)]


def _equations(view: View) -> Result:
    return equations(view.models), lambda: [summary_code(model) for model in view.models]


CHECKS = {
    "Binned residuals": Check(
        "Look for groups that scatter around 0 with no pattern. A curve, or many crosses, means "
        "that the model's shape is off: try a transform or another predictor.",
        _residuals,
    ),
    "Linearity": Check(
        "Logistic regression assumes a straight line in log-odds. Look for dots that follow the "
        "model's line. If they bend away from it, try a log, a cap or a split of that predictor.",
        _linearity,
    ),
    "Influential rows": Check(
        "Look for a row whose Cook's distance stands far above the rest, or comes close to 1. "
        "Check it for a mistake, and report the fit with and without it. Do not just delete it.",
        _influence,
    ),
    "Robust errors": Check(
        "The linear model's usual standard errors assume that the residuals spread equally "
        "everywhere, which a 0/1 outcome seldom allows. Look for terms where the two kinds "
        "disagree, and report the robust ones.",
        _robust,
    ),
    "Was that split luck?": Check(
        "One train/test split can favour either model by chance. Look for a model that wins nearly "
        "every time, and then at whether its lead is large enough to matter.",
        _luck,
    ),
    "Equations": Check(
        "Check that this is the model you meant: the right outcome, terms and signs.", _equations
    ),
}


def show_checks(view: View) -> None:
    check = CHECKS[choose_section(view, "Check", CHECKS)]
    say(check.look_for)
    with explained():
        show_with_code(*check.run(view), "bench-check")
