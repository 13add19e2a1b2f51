"""Each column in a few figures: its mean, its spread and its range."""

import math
from collections.abc import Sequence
from dataclasses import replace

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import number
from oddsmith.datasets import Dataset
from oddsmith.display.parts import Part, Table
from oddsmith.listings import refits
from oddsmith.listings.plan import Plan
from oddsmith.listings.snippet import Snippet, planned
from oddsmith.listings.syntax import Code, comment, lines, literal, python_call, r_call
from oddsmith.stats.descriptives import descriptives
from oddsmith.tables.columns import kind_of
from oddsmith.topics.registry import exhibit, lesson_code

HEADERS = ["Column", "Rows", "Missing", "Mean", "SD", "Min", "25%", "Median", "75%", "Max"]


def number_columns(data: Dataset, among: Sequence[str] = ()) -> list[str]:
    names = among or data.table.columns
    return [n for n in names if n != data.count_column and kind_of(data.table[n]) == "number"]


def _chosen(data: Dataset, columns: Sequence[str]) -> list[str]:
    if not (names := list(columns) or number_columns(data)):
        raise InputError("This table has no column of numbers to summarize.")
    return names


def _short(value: float) -> str:
    if math.isnan(value):
        return "–"
    return number(value, 1) if value.is_integer() and abs(value) < 1e15 else number(value, 4)


@exhibit
def summary_statistics(data: Dataset, columns: Sequence[str] = ()) -> list[Part]:
    """The mean, standard deviation and quartiles of each column of numbers."""
    found = descriptives(data.table, _chosen(data, columns), data.counts)
    rows = [[name, *(_short(float(x)) for x in row)] for name, *row in found.itertuples()]
    caption = (
        "SD is the standard deviation, as from R's sd(). Each column's figures leave out only its "
        "own missing values."
    )
    return [Table(HEADERS, rows, caption, copyable=True)]


@lesson_code
def summary_statistics_code(data: Dataset, columns: Sequence[str] = ()) -> Snippet:
    """The mean, standard deviation and quartiles of columns of numbers."""
    names = _chosen(data, columns)
    found = descriptives(data.table, names, data.counts)

    def write(plan: Plan) -> Snippet:
        table, listed = plan.variable(data), [literal(name) for name in names]
        r = lines(
            "describe <- function(values) {",
            "  x <- values[!is.na(values)]",
            '  quartiles <- setNames(quantile(x), c("min", "q1", "median", "q3", "max"))',
            "  sizes <- c(n = length(x), missing = sum(is.na(values)))",
            "  c(sizes, mean = mean(x), sd = sd(x), quartiles)",
            "}",
            r_call("wanted <- c(", [each.r for each in listed], fill=True),
            f"shown <- t(sapply({table}[wanted], describe))",
        )
        python = lines(
            python_call("wanted = [", [each.python for each in listed], "]", fill=True),
            f'shown = {table}[wanted].describe().T.astype({{"count": int}})',
            'shown.columns = ["n", "mean", "sd", "min", "q1", "median", "q3", "max"]',
            f'shown.insert(1, "missing", {table}[wanted].isna().sum())',
        )
        snippet = refits.printing([comment("Summary statistics."), Code(r, python)], found)
        return replace(snippet, columns=tuple(names))

    return planned(data, write)
