"""The Diagnostics tab: one check at a time, with what to look for and its code."""

from oddsmith.stats.linearity import bendable, linearity_axis
from oddsmith.topics.collinearity import vif_code, vif_table
from oddsmith.topics.influence import influence_code, influential_rows
from oddsmith.topics.linearity import linearity_check, linearity_code
from oddsmith.topics.residuals import (
    binned_residual_code,
    binned_residuals,
    residual_plot_code,
    residual_plots,
)
from oddsmith.topics.robust import robust_code, robust_errors
from oddsmith.ui.parts import say
from oddsmith.ui.workbench.sections import MENU_WIDTH, Tab, choose_one_model, show_with_code
from oddsmith.ui.workbench.state import View

KEY = "bench-check"


def _residuals(view: View) -> None:
    say(
        "Look for groups that scatter around 0 with no pattern. A curve, or many crosses, means "
        "that the model's shape is off: try a transform or another predictor."
    )
    if view.values.toggle("Show single rows, not groups", "raw residuals"):
        draw, code = residual_plots, residual_plot_code
    else:
        draw, code = binned_residuals, binned_residual_code
    show_with_code(draw(view.models), lambda: list(map(code, view.models)), KEY)


def _linearity(view: View) -> None:
    say(
        "Logistic regression assumes a straight line in log-odds. Look for dots that follow the "
        "model's line. If they bend away from it, try a log, a square, a cap or a split of that "
        "predictor."
    )
    model = view.logistic
    options = [variable.column for variable in bendable(model.sample)]
    along = linearity_axis(model.sample, None).column
    if len(options) > 1:
        along = view.values.menu("Along", "checked along", options, along, width=MENU_WIDTH)
    show_with_code(linearity_check(model, along), lambda: [linearity_code(model, along)], KEY)


def _collinearity(view: View) -> None:
    model = choose_one_model(view, "collinearity of")
    show_with_code(vif_table(model), lambda: [vif_code(model)], KEY)


def _influence(view: View) -> None:
    say(
        "Look for a row whose Cook's distance stands far above the rest, or comes close to 1. "
        "Check it for a mistake, and report the fit with and without it. Do not just delete it."
    )
    model = choose_one_model(view, "influence on")
    show_with_code(influential_rows(model), lambda: [influence_code(model)], KEY)


def _robust(view: View) -> None:
    say(
        "The linear model's usual standard errors assume that the residuals spread equally "
        "everywhere, which a 0/1 outcome seldom allows. Look for terms where the two kinds "
        "disagree, and report the robust ones."
    )
    show_with_code(robust_errors(view.linear), lambda: [robust_code(view.linear)], KEY)


TAB = Tab(
    "Check",
    {
        "Residuals": _residuals,
        "Linearity": _linearity,
        "Collinearity (VIF)": _collinearity,
        "Influential rows": _influence,
        "Robust errors": _robust,
    },
)
