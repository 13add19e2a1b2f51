"""A numeric column compared between groups: box plots and Welch's test."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from oddsmith.basics.wording import as_text, fixed, listed, number, p_value
from oddsmith.datasets import Dataset
from oddsmith.display import palette
from oddsmith.display.charts import Figure, Trace, axis, dots, figure, level_axis
from oddsmith.display.parts import Chart, Part, Stat, Stats, Table, Text
from oddsmith.listings import syntax
from oddsmith.listings.plan import Plan
from oddsmith.listings.r_printing import r_format, r_vector
from oddsmith.listings.snippet import Snippet, planned
from oddsmith.listings.syntax import comparison, lines, literal, python_call, r_call, vector
from oddsmith.stats import groups
from oddsmith.stats.groups import Box, Welch, box, grouped
from oddsmith.tables.columns import kind_of
from oddsmith.tables.quoting import r_name
from oddsmith.topics.registry import exhibit, lesson_code, lesson_function

MOST_OUTLIERS = 60


def _short(value: float) -> str:
    return as_text(int(value)) if value.is_integer() else number(value, 4)


@exhibit
def box_plots(data: Dataset, column: str, by: str) -> list[Part]:
    """A box plot of a numeric column at each level of another, with the quartiles."""
    found = grouped(data.table, column, by, data.counts)
    boxes = {level: box(*values) for level, values in found.items()}
    medians = listed(f"{_short(b.median)} for {level}" for level, b in boxes.items())
    alt = f"Box plots of {column} by {by}. The median is {medians}."
    rows = [
        [level, f"{b.count:,}", *map(_short, (b.lower_quartile, b.median, b.upper_quartile))]
        for level, b in boxes.items()
    ]
    caption = (
        "A box runs from the lower quartile (25%) to the upper (75%). Its line is the median. "
        "Dots are values more than 1.5 box lengths beyond it."
    )
    if any(len(b.beyond) > MOST_OUTLIERS for b in boxes.values()):
        caption += f" Up to {MOST_OUTLIERS} are drawn for each box, the most extreme included."
    return [
        Chart(box_figure(boxes, column, by), alt),
        Table([by, "Rows", "25%", "Median", "75%"], rows, caption),
    ]


@exhibit
def welch_test(data: Dataset, column: str, by: str) -> list[Part]:
    """Welch's test of a difference in means between two groups, as R's t.test() gives it."""
    test = groups.welch(data.table, column, by, data.counts)
    interval = f"95% interval {number(test.lower)} to {number(test.upper)}"
    working = f"t = {fixed(test.statistic, 2)} on {fixed(test.df, 1)} degrees of freedom"
    stats = [
        Stat(f"Mean for {level}", number(mean, 4))
        for level, mean in zip(test.levels, test.means, strict=True)
    ]
    stats += [
        Stat("Difference", number(test.difference), interval),
        Stat("p-value", p_value(test.p_value), working),
    ]
    caption = f"Welch's test of {column} by {by}: {test.levels[0]} minus {test.levels[1]}."
    return [Stats(stats), Text(caption, "caption")]


def level_colour(position: int, levels: int) -> str:
    return palette.POSITIVE if (position, levels) == (1, 2) else palette.DATA


def box_traces(box: Box, position: float, colour: str) -> list[Trace]:
    """Drawn from the quartiles, so that its weight does not grow with the data."""
    shape = {
        "type": "box",
        "x": [position],
        "lowerfence": [box.low],
        "q1": [box.lower_quartile],
        "median": [box.median],
        "q3": [box.upper_quartile],
        "upperfence": [box.high],
        "width": 0.5,
        "line": {"color": colour, "width": 2},
        "fillcolor": palette.faded(colour, 0.2),
        "hoverinfo": "skip",
    }
    # Evenly spaced ranks keep the smallest and the largest.
    ranks = np.linspace(0, len(box.beyond) - 1, min(len(box.beyond), MOST_OUTLIERS))
    shown = box.beyond[ranks.round().astype(int)]
    marker = {"color": palette.faded(colour, 0.6), "size": 6}
    hover = "%{y:,.6~r}<extra></extra>"
    return [shape, dots(np.full(len(shown), position), shown, marker, hovertemplate=hover)]


def box_figure(boxes: Mapping[str, Box], column: str, by: str, height: int = 300) -> Figure:
    traces = [
        trace
        for position, box in enumerate(boxes.values())
        for trace in box_traces(box, position, level_colour(position, len(boxes)))
    ]
    return figure(traces, level_axis(by, list(boxes)), axis(column), height)


@lesson_code
def box_plot_code(data: Dataset, column: str, by: str) -> Snippet:
    """A box plot of a numeric column at each level of another."""
    grouped(data.table, column, by)
    is_number = kind_of(data.table[by]) == "number"
    return planned(data, lambda plan: _box_plot(plan.variable(data), column, by, is_number))


def _box_plot(table: str, column: str, by: str, is_number: bool) -> Snippet:
    across = f"factor({r_name(by)})" if is_number else r_name(by)
    r = f"ggplot({table}, aes({across}, {r_name(column)})) +\n  geom_boxplot()"
    r += f" +\n  xlab({literal(by).r})" * is_number
    x, y = (syntax.column(table, name).python for name in (by, column))
    python = lines(
        f"figure = go.Figure(go.Box(x={x}, y={y}))",
        syntax.show_figure(by, column),
    )
    return Snippet(r, python, columns=(column, by))


def _sort_so_anywhere(levels: Sequence[str]) -> bool:
    """Plain words, alike in their capitals, have one order in every locale."""
    forms = ("[A-Z][a-z]*", "[a-z]+")
    is_plain = any(all(re.fullmatch(form, level) for level in levels) for form in forms)
    return is_plain and list(levels) == sorted(levels)


@lesson_code
def welch_code(data: Dataset, column: str, by: str) -> Snippet:
    """Welch's test of a difference in means between two groups."""
    test = groups.welch(data.table, column, by, data.counts)
    is_number = kind_of(data.table[by]) == "number"
    levels = [float(level) if is_number else level for level in test.levels]
    figures = {
        "t": ("welch.statistic", test.statistic),
        "df": ("welch.df", test.df),
        "p": ("welch.pvalue", test.p_value),
        "lower": ("welch.confidence_interval().low", test.lower),
        "upper": ("welch.confidence_interval().high", test.upper),
    }

    def write(plan: Plan) -> Snippet:
        table = plan.variable(data)
        values = syntax.column(table, column).python
        groups = [f"{values}[{comparison(table, by, '==', level).python}]" for level in levels]
        rows, ordering = table, []
        if not is_number and not _sort_so_anywhere(test.levels):
            rows, group = "rows", syntax.column("rows", by).r
            ordering = [
                f"rows <- {table}[{vector([column, by]).r}]",
                "# The order of the levels sets the sign of the difference.",
                r_call(f"{group} <- factor(", [group, f"levels = {vector(levels).r}"]),
            ]
        settings = ["equal_var=False", 'nan_policy="omit"']
        python = lines(
            python_call("welch = stats.ttest_ind(", [*groups, *settings]),
            *(f'print(f"{name}: {{{code}:.5g}}")' for name, (code, _) in figures.items()),
        )
        return Snippet(
            lines(*ordering, f"t.test({r_name(column)} ~ {r_name(by)}, data = {rows})"),
            python,
            _t_test_text(test, column, by),
            lines(*(f"{name}: {value:.5g}" for name, (_, value) in figures.items())),
            columns=(column, by),
        )

    return planned(data, write)


def _t_test_text(test: Welch, column: str, by: str) -> str:
    t, df = (r_format([value], 5)[0] for value in (test.statistic, test.df))
    p = "< 2.2e-16" if test.p_value < 2.2e-16 else f"= {r_format([test.p_value], 4)[0]}"
    groups = [f"group {level}" for level in test.levels]
    return lines(
        "\tWelch Two Sample t-test\n",
        f"data:  {column} by {by}",
        f"t = {t}, df = {df}, p-value {p}",
        "alternative hypothesis: true difference in means between "
        f"{' and '.join(groups)} is not equal to 0",
        "95 percent confidence interval:",
        " " + " ".join(r_format([test.lower, test.upper])),
        "sample estimates:",
        r_vector({f"mean in {g}": mean for g, mean in zip(groups, test.means, strict=True)}),
    )


@lesson_function
def welch(data: Dataset, column: str, by: str) -> dict[str, Any]:
    """Welch's test: means, difference, std_error, statistic, df, p_value, lower and upper."""
    return asdict(groups.welch(data.table, column, by, data.counts))
