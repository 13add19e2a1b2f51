"""A category against the outcome: counts, shares, their chart and the chi-squared test."""

from dataclasses import replace
from typing import Any

import pandas as pd

from oddsmith.basics.wording import counted, listed, p_value, percent
from oddsmith.datasets import Dataset
from oddsmith.display import palette
from oddsmith.display.charts import Figure, axis, figure, level_axis, values
from oddsmith.display.parts import Part, SideBySide, Table, Text, quick_chart
from oddsmith.listings import refits, syntax
from oddsmith.listings.plan import Plan
from oddsmith.listings.r_printing import r_format, r_round, r_table
from oddsmith.listings.snippet import Snippet, planned
from oddsmith.listings.syntax import Code, comment, joined, lines, literal, r_call, vector
from oddsmith.stats.cross_table import FEWEST_EXPECTED, CrossTable, cross_tabulate
from oddsmith.stats.suggestions import likely_positive
from oddsmith.tables.columns import kind_of, level_text, match_level
from oddsmith.topics.registry import exhibit, lesson_code, lesson_function
from oddsmith.topics.significance import headline, p_meaning, verdict

# Fisher's test sums over every possible table, and small counts are what call for it.
MOST_EXACT_ROWS = 1_000_000


def _crossed(data: Dataset, column: str, by: str) -> CrossTable:
    return cross_tabulate(data.table, column, by, data.counts)


def _charted_level(found: CrossTable, by: str, positive: str | None) -> str:
    levels = tuple(found.counts.columns)
    return match_level(positive, levels, by) if positive else likely_positive(levels)


@exhibit
def cross_table(data: Dataset, column: str, by: str, positive: str | None = None) -> list[Part]:
    """Counts and shares of `by` at each level of `column`, and R's chisq.test() of the two."""
    found = _crossed(data, column, by)
    level, counts = _charted_level(found, by, positive), found.counts
    names = [*counts.index, "All"]
    rows = [
        [name, *(f"{n:,} ({percent(n / sum(cells))})" for n in cells), f"{sum(cells):,}"]
        for name, cells in zip(names, [*counts.to_numpy(), counts.sum()], strict=True)
    ]
    caption = "Shares are of each row's total."
    if lost := data.size - int(counts.to_numpy().sum()):
        caption += f" Left out for a missing value: {counted(lost, 'row')}."
    table = Table([column, *(f"{by} = {n}" for n in counts), "Total"], rows, caption, copyable=True)
    shares = found.shares[level]
    each = listed(f"{percent(share)} for {name}" for name, share in shares.items())
    chart = quick_chart(
        share_figure(shares, f"{by} = {level}"), f"The share with {by} = {level} is {each}."
    )
    supposing = f"there were no true difference in {by} between the levels of {column}"
    words = f"{p_meaning(found.p_value, supposing, 'differences at least this large')} " + verdict(
        found.p_value, "the two are related"
    )
    method = "Pearson's chi-squared test" + (
        ", with Yates' continuity correction, as R makes for a 2 × 2 table" * found.is_corrected
    )
    return [
        SideBySide([[chart], [table]]),
        headline(found),
        Text(words),
        *_small_count_warning(found),
        Text(f"{method}. It takes no account of any other column, as a model does.", "caption"),
    ]


def _exact_p(found: CrossTable) -> float | None:
    from scipy.stats import fisher_exact

    cells = found.counts.to_numpy()
    is_wanted = found.small_cells and cells.shape == (2, 2) and cells.sum() <= MOST_EXACT_ROWS
    return float(fisher_exact(cells).pvalue) if is_wanted else None


def _small_count_warning(found: CrossTable) -> list[Part]:
    if not found.small_cells:
        return []
    exact = _exact_p(found)
    advice = (
        "Merging rare levels would mend it."
        if exact is None
        else f"Fisher's exact test needs no approximation, and its p-value is {p_value(exact)}."
    )
    warning = (
        f"Fewer than {FEWEST_EXPECTED} rows are expected in {counted(found.small_cells, 'cell')}, "
        f"so the chi-squared approximation may be incorrect, as R warns. {advice}"
    )
    return [Text(warning, "warning")]


def share_figure(shares: pd.Series, event: str) -> Figure:
    bars = {
        "type": "bar",
        "x": list(range(len(shares))),
        "y": values(100 * shares),
        "width": 0.6,
        "marker": {"color": palette.POSITIVE},
        "text": [percent(share) for share in shares],
        "textposition": "outside",
        "hoverinfo": "skip",
    }
    heights = axis(f"% with {event}", range=[0, min(115 * shares.max(), 112)])
    return figure([bars], level_axis(str(shares.index.name), list(shares.index)), heights, 260)


@lesson_code
def cross_table_code(data: Dataset, column: str, by: str, positive: str | None = None) -> Snippet:
    """A cross-table with its shares, its chart and the chi-squared test."""
    found = _crossed(data, column, by)
    level = _charted_level(found, by, positive)

    def write(plan: Plan) -> Snippet:
        sides = [_factor(data, plan.variable(data), index) for index in found.counts.axes]
        r = r_call("counts <- table(", [side.r for side in sides])
        python = syntax.python_call("counts = pd.crosstab(", [side.python for side in sides])
        pieces = [_counts(found, Code(r, python)), _test(found), _bars(column, by, level)]
        return replace(refits.together(pieces), columns=(column, by))

    return planned(data, write)


def _factor(data: Dataset, table: str, index: pd.Index) -> Code:
    """The column, with its levels in our order and spelling."""
    name = str(index.name)
    cells, labels = syntax.column(table, name), vector(index)
    if kind_of(data.table[name]) != "number":
        return Code(
            f"factor({cells.r}, {labels.r})", f"pd.Categorical({cells.python}, {labels.python})"
        )
    seen = {level_text(x): float(x) for x in data.table[name].dropna().unique()}
    numbers = vector(seen[level] for level in index)
    return Code(
        f"factor(as.numeric({cells.r}), {numbers.r}, {labels.r})",
        f"pd.Categorical({cells.python}, {numbers.python}).rename_categories({labels.python})",
    )


def _counts(found: CrossTable, count: Code) -> Snippet:
    counts, shares = (t.rename_axis(index=None, columns=None) for t in (found.counts, found.shares))
    show = Code(
        lines("counts", "round(prop.table(counts, 1), 3)"),
        lines(
            "counts = counts.rename_axis(index=None, columns=None)",
            "shares = counts.div(counts.sum(axis=1), axis=0)",
            "print(counts.to_string())",
            "print(shares.round(3).to_string())",
        ),
    )
    names = list(counts.index)
    rounded = shares.map(lambda share: r_round(share, 3))
    r_output = "\n\n".join(r_table(names, dict(t.items()), 7) for t in (counts, rounded))
    code = joined([comment("Counts, and their shares within each row."), count, show])
    return Snippet(*code, r_output, lines(counts.to_string(), shares.round(3).to_string()))


def _test(found: CrossTable) -> Snippet:
    statistic, p = r_format([found.statistic], 5)[0], found.p_value
    p_text = "< 2.2e-16" if p < 2.2e-16 else f"= {r_format([p], 4)[0]}"
    correction = " with Yates' continuity correction" * found.is_corrected
    printed = Snippet(
        "chisq.test(counts)",
        lines(
            "result = stats.chi2_contingency(counts)",
            'print(f"chi2 {result.statistic:.5g}, df {result.dof}, p {result.pvalue:.4g}")',
        ),
        f"\n\tPearson's Chi-squared test{correction}\n\ndata:  counts\n"
        f"X-squared = {statistic}, df = {found.df}, p-value {p_text}",
        f"chi2 {found.statistic:.5g}, df {found.df}, p {p:.4g}",
    )
    if (exact := _exact_p(found)) is None:
        return printed
    fisher = Snippet(
        "signif(fisher.test(counts)$p.value, 4)",
        'print(f"{stats.fisher_exact(counts).pvalue:.4g}")',
        f"[1] {r_format([exact], 4)[0]}",
        f"{exact:.4g}",
    )
    return refits.together([printed, fisher])


def _bars(column: str, by: str, level: str) -> Snippet:
    title, chosen = f"Share with {by} = {level}", literal(level)
    titles = [f"xlab = {literal(column).r}", f"ylab = {literal(title).r}"]
    r = r_call("barplot(", [f"prop.table(counts, 1)[, {chosen.r}]", *titles])
    python = lines(
        f"figure = go.Figure(go.Bar(x=list(shares.index), y=shares[{chosen.python}]))",
        'figure.update_xaxes(type="category")',
        syntax.show_figure(column, title),
    )
    return Snippet(r, python)


@lesson_function
def chi_squared(data: Dataset, column: str, by: str) -> dict[str, Any]:
    """R's chisq.test(): df, statistic and p_value, with counts and shares by the two levels."""
    found = _crossed(data, column, by)
    tables = {"counts": found.counts.to_dict("index"), "shares": found.shares.to_dict("index")}
    return {"df": found.df, "statistic": found.statistic, "p_value": found.p_value, **tables}
