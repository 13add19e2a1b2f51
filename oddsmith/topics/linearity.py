"""Whether the log-odds follow a straight line along a predictor."""

from typing import Any

import numpy as np

from oddsmith.basics.wording import counted, fixed, number
from oddsmith.datasets import Model
from oddsmith.display import palette
from oddsmith.display.charts import Figure, Trace, axis, dots, figure, line, values
from oddsmith.display.parts import Chart, Part, Text
from oddsmith.display.row_names import training_note
from oddsmith.listings import terms
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.r_printing import r_table, row_numbers
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, joined, lines
from oddsmith.stats.design import Factor
from oddsmith.stats.linearity import EmpiricalLogits, empirical_logits, linearity_axis
from oddsmith.topics.registry import exhibit, model_code
from oddsmith.topics.residuals import HEIGHT, fitted_and_seen, group_lines

# How far below or above the data the model's log-odds are followed.
LOG_ODDS_MARGIN = 3
PLACES = 3


@exhibit
def linearity_check(model: Model, along: str | None = None) -> list[Part]:
    """The log-odds seen in groups along a numeric predictor, beside the logistic model's."""
    variable = linearity_axis(model.sample, along)
    logits = empirical_logits(model.fit, variable.column)
    title = variable.spelled(variable.column)
    first, last = (fixed(logits.observed[i], 1) for i in (0, -1))
    alt = (
        f"Log-odds in {counted(len(logits.x), 'group')} along {title}, beside the model's. They go "
        f"from {first} at {number(logits.x[0])} to {last} at {number(logits.x[-1])}."
    )
    caption = (
        f"Each dot is the log-odds {model.sample.of_event} in a group of rows, give or take two "
        "standard errors. The line joins the model's log-odds for the same groups."
    )
    caption += (
        f" It bends, because the model has the square of {title}."
        if variable.squared
        else " It need not be straight, as the other predictors differ from group to group."
        if len(model.spec.predictors) > 1
        else " Averaging over a wide group can kink it a little."
    )
    if not (logits.positives * logits.negatives).all():
        caption += (
            " A triangle is a group with one outcome only: its log-odds could lie anywhere in the "
            "direction that it points."
        )
    chart = Chart(logit_figure(logits, title), alt)
    return [chart, Text(caption, "caption"), *training_note([model])]


def logit_figure(logits: EmpiricalLogits, title: str) -> Figure:
    observed, reach = logits.observed, 2 * logits.std_error
    counts = np.c_[logits.positives, logits.positives + logits.negatives]

    def groups(chosen: np.ndarray, symbol: str, **settings: Any) -> Trace:
        return dots(
            logits.x[chosen],
            observed[chosen],
            {"color": palette.DATA, "size": 10, "symbol": symbol},
            customdata=counts[chosen].tolist(),
            hovertemplate="%{customdata[0]:,} positive of %{customdata[1]:,}<extra></extra>",
            **settings,
        )

    mixed = (logits.positives > 0) & (logits.negatives > 0)
    bars = {"array": values(reach[mixed]), "color": palette.DATA, "width": 0, "thickness": 1.5}
    traces = [
        line(logits.x, logits.expected, palette.LOGISTIC, name="The model"),
        groups(mixed, "circle", error_y=bars, name="The data"),
        groups(logits.positives == 0, "triangle-down-open"),
        groups(logits.negatives == 0, "triangle-up-open"),
    ]
    low, high = (observed - reach * mixed).min(), (observed + reach * mixed).max()
    shown = np.r_[low, high, logits.expected.clip(low - LOG_ODDS_MARGIN, high + LOG_ODDS_MARGIN)]
    y = axis("Log-odds", range=[float(shown.min()) - 0.3, float(shown.max()) + 0.3])
    return figure(traces, axis(title), y, HEIGHT + 40)


@model_code
def linearity_code(named: NamedModel, along: str | None = None) -> Snippet:
    """The log-odds seen in groups along a predictor, and the model's for the same groups."""
    sample, names = named.model.sample, named.names
    variable = linearity_axis(sample, along)
    logits = empirical_logits(named.model.fit, variable.column)
    # A model frame holds the outcome, then each predictor after its transform, and its square.
    variables = sample.design.variables
    position = 2 + sum(1 + v.squared for v in variables[: variables.index(variable)])
    values = Code(
        f"along <- model.frame({names.model})[[{position}]]  # The predictor, as the model has it.",
        f"along = {terms.python_factor(sample, Factor(variable), names.train)}",
    )
    draw = Code(
        lines(
            "middle <- tapply(along, group, mean)",
            "yes <- tapply(seen, group, sum)",
            "no <- tapply(1 - seen, group, sum)",
            "observed <- log((yes + 0.5) / (no + 0.5))",
            "expected <- qlogis(tapply(fitted_p, group, mean))",
            'matplot(middle, cbind(observed, expected), type = c("p", "l"), pch = 19, lty = 1,',
            '        xlab = "Predictor", ylab = "Log-odds")',
            f"cbind(observed = round(observed, {PLACES}))",
        ),
        lines(
            "middle = along.groupby(group).mean()",
            "yes, no = seen.groupby(group).sum(), (1 - seen).groupby(group).sum()",
            "observed = np.log((yes + 0.5) / (no + 0.5))",
            "chance = fitted_p.groupby(group).mean()",
            'figure = px.scatter(x=middle, y=observed, labels={"x": "Predictor", "y": "Log-odds"})',
            'figure.add_scatter(x=middle, y=np.log(chance / (1 - chance)), name="The model")',
            "figure.show()",
            f"print(observed.round({PLACES}).tolist())",
        ),
    )
    groups = group_lines(named, "along", sample.encoded()[variable.column])
    observed = logits.observed.round(PLACES)
    return Snippet(
        *joined([fitted_and_seen(named), values, groups, draw]),
        r_table(row_numbers(len(observed)), {"observed": observed}, 7),
        str(observed.tolist()),
    )
