"""Two columns of numbers against each other, with or without the least-squares line."""

import numpy as np

from oddsmith.basics.wording import fixed, number, p_value
from oddsmith.datasets import Dataset
from oddsmith.display.charts import axis, dots, figure, model_line, model_marker, some_row_dots
from oddsmith.display.parts import Chart, Part, Table, Text
from oddsmith.listings import results
from oddsmith.listings.r_printing import r_table
from oddsmith.listings.snippet import Snippet, planned
from oddsmith.listings.syntax import column, exact, lines, python_call, show_figure, vector
from oddsmith.stats.design import INTERCEPT
from oddsmith.stats.straight_line import fit_line, paired_numbers
from oddsmith.tables.quoting import r_name
from oddsmith.topics.registry import exhibit, lesson_code, lesson_function

MOST_DOTS = 1000
MARK = model_marker("linear", 14) | {"line": {"color": "white", "width": 2}}
R_HEADINGS = ("Estimate", "Std. Error", "t value", "Pr(>|t|)")
# As many as broom's tidy() shows.
R_DIGITS = 3


@exhibit
def scatter_plot(data: Dataset, x: str, y: str, jitter: float = 0) -> list[Part]:
    """One numeric column against another. `jitter` moves each dot up or down by up to that much."""
    across, up, counts = paired_numbers(data.table, x, y, data.counts)
    alt = (
        f"Scatter plot of {y}, from {number(up.min())} to {number(up.max())}, against {x}, from "
        f"{number(across.min())} to {number(across.max())}."
    )
    ticks = {"tickvals": [0, 1], "range": [-0.45, 1.45]} if np.isin(up, (0, 1)).all() else {}
    shaken = up + np.random.default_rng(0).uniform(-1, 1, len(up)) * jitter
    trace, caption = some_row_dots(across, shaken, counts, MOST_DOTS)
    if jitter:
        trace["hovertemplate"] = "%{x:,.4~r}<extra></extra>"
        caption += " The dots are nudged up or down at random, so that fewer are hidden."
    return [Chart(figure([trace], axis(x), axis(y, **ticks), 260), alt), Text(caption, "caption")]


@exhibit
def regression_line(
    data: Dataset, outcome: str, predictor: str, at: float | None = None
) -> list[Part]:
    """Ordinary regression of a measurement: dots, line and table. `at` marks a prediction."""
    fit = fit_line(data.table, outcome, predictor, data.counts)
    x, y, counts = paired_numbers(data.table, predictor, outcome, data.counts)
    trace, caption = some_row_dots(x, y, counts, MOST_DOTS)
    marked = np.array([] if at is None else [at], dtype=float)
    ends = np.array([min([x.min(), *marked]), max([x.max(), *marked])])
    traces = [
        trace,
        model_line("linear", ends, fit.intercept + fit.slope * ends),
        dots(marked, fit.intercept + fit.slope * marked, MARK),
    ]
    if at is not None:
        caption += f" The diamond marks a prediction of {number(fit.intercept + fit.slope * at)}."
    rows = [
        [term, number(estimate), number(std_error), fixed(statistic, 2), p_value(p)]
        for term, estimate, std_error, statistic, p in fit.coefficients.itertuples()
    ]
    alt = f"Scatter plot of {outcome} against {predictor}, with a slope of {number(fit.slope)}."
    return [
        Chart(figure(traces, axis(predictor), axis(outcome), 280), alt),
        Text(caption, "caption"),
        Table(
            ["Term", "Estimate", "Std. error", "t", "p"],
            rows,
            f"In units of {outcome}. R² {fixed(fit.r_squared, 4)}.",
        ),
    ]


@lesson_code
def scatter_plot_code(data: Dataset, x: str, y: str, jitter: float = 0) -> Snippet:
    """One numeric column against another."""
    paired_numbers(data.table, x, y)
    return planned(data, lambda plan: _scatter(plan.variable(data), x, y, jitter))


@lesson_code
def regression_line_code(data: Dataset, outcome: str, predictor: str) -> Snippet:
    """Ordinary regression of a measurement on one predictor."""
    return planned(data, lambda plan: _regression(data, plan.variable(data), outcome, predictor))


def _scatter(table: str, x: str, y: str, jitter: float) -> Snippet:
    layer, up = "geom_point(alpha = 0.4)", column(table, y).python
    if jitter:
        reach = exact(jitter)
        layer = f"geom_jitter(width = 0, height = {reach}, alpha = 0.4)"
        up += f" + np.random.default_rng(0).uniform(-{reach}, {reach}, len({table}))"
    python = lines(
        python_call(
            "figure = go.Figure(go.Scatter(",
            [f"x={column(table, x).python}", f"y={up}", 'mode="markers"', "opacity=0.4"],
            "))",
        ),
        show_figure(x, y),
    )
    r = f"ggplot({table}, aes(x = {r_name(x)}, y = {r_name(y)})) +\n  {layer}"
    return Snippet(r, python, columns=(x, y))


def _regression(data: Dataset, table: str, outcome: str, predictor: str) -> Snippet:
    coefficients = fit_line(data.table, outcome, predictor, data.counts).coefficients
    r = lines(
        f"line_model <- lm({r_name(outcome)} ~ {r_name(predictor)}, data = {table})",
        "# broom::tidy(line_model) gives the same table.",
        f"print(coef(summary(line_model)), digits = {R_DIGITS})",
    )
    attributes = zip(coefficients, ("params", "bse", "tvalues", "pvalues"), strict=True)
    y, x = column(table, outcome).python, column(table, predictor).python
    python = lines(
        python_call(
            "line_model = sm.OLS(", [y, f"sm.add_constant({x})", 'missing="drop"'], ").fit()"
        ),
        python_call(
            "coefs = pd.DataFrame({", (f'"{n}": line_model.{a}' for n, a in attributes), "})"
        ),
        f"coefs.index = {vector([INTERCEPT, predictor]).python}",
        results.print_table("coefs"),
    )
    columns = dict(zip(R_HEADINGS, coefficients.to_numpy().T, strict=True))
    r_output = r_table([INTERCEPT, r_name(predictor)], columns, R_DIGITS)
    return Snippet(
        r, python, r_output, results.table_text(coefficients), columns=(outcome, predictor)
    )


@lesson_function
def straight_line(data: Dataset, outcome: str, predictor: str) -> dict[str, float]:
    """intercept, slope, r_squared and the slope's p_value, as from lm(outcome ~ predictor)."""
    fit = fit_line(data.table, outcome, predictor, data.counts)
    return {
        "intercept": fit.intercept,
        "slope": fit.slope,
        "r_squared": fit.r_squared,
        "p_value": fit.coefficients["p_value"].iloc[1],
    }
