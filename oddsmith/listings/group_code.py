"""The snippets that compare columns: box plots, Welch's test and pairs plots."""

import html
from collections.abc import Sequence

from oddsmith.datasets import Dataset
from oddsmith.listings import syntax
from oddsmith.listings.plan import Plan, planned
from oddsmith.listings.r_printing import r_format, r_vector
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import comparison, lines, literal, python_call, r_call, vector
from oddsmith.stats.groups import Welch, grouped, welch
from oddsmith.stats.preparation import column_of
from oddsmith.tables.columns import kind_of
from oddsmith.tables.quoting import r_name


def box_plot_code(data: Dataset, column: str, by: str) -> Snippet:
    """A box plot of a numeric column at each level of another."""
    grouped(data.table, column, by)
    return planned(data, lambda plan: _box_plot(plan.variable(data), column, by))


def _box_plot(table: str, column: str, by: str) -> Snippet:
    r = lines(
        f"ggplot({table}, aes(factor({r_name(by)}), {r_name(column)})) +",
        "  geom_boxplot() +",
        f"  xlab({literal(by).r})",
    )
    x, y = (syntax.column(table, name).python for name in (by, column))
    across, up = (literal(html.escape(name, quote=False)).python for name in (by, column))
    python = lines(
        f"figure = go.Figure(go.Box(x={x}, y={y}))",
        f"figure.update_layout(xaxis_title={across}, yaxis_title={up}).show()",
    )
    return Snippet(r, python, columns=(column, by))


def welch_code(data: Dataset, column: str, by: str) -> Snippet:
    """Welch's test of a difference in means between two groups."""
    test = welch(data.table, column, by)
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
        if not is_number:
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


def pairs_code(data: Dataset, columns: Sequence[str]) -> Snippet:
    """Every pair of these columns, with a dot for each row."""
    names = tuple(dict.fromkeys(str(column_of(data.table, name).name) for name in columns))
    chosen = vector(names)

    def write(plan: Plan) -> Snippet:
        table = plan.variable(data)
        r = lines(
            f"rows <- {table}[{chosen.r}]",
            "# With the GGally package, ggpairs(rows) draws boxes for the categories.",
            "pairs(data.matrix(rows))",
        )
        python = lines(f"rows = {table}[{chosen.python}]", "px.scatter_matrix(rows).show()")
        return Snippet(r, python, columns=names)

    return planned(data, write)
