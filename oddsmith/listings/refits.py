"""Code that fits a model again, tests one fit against another, and prints a table of figures."""

from collections.abc import Iterable

import pandas as pd

from oddsmith.datasets import Model
from oddsmith.listings import results
from oddsmith.listings.r_printing import r_table
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, joined, lines

# A statistic that is 0 on paper must print as 0.
STATISTIC_PLACES = 4


def python_fit(model: Model, y: str, x: str) -> str:
    if model.kind == "linear":
        return f"sm.OLS({y}, {x}).fit()"
    if model.fit.is_firth:
        return f"firth_fit({y}, {x})"
    return f"sm.GLM({y}, {x}, family=sm.families.Binomial()).fit(atol=1e-9, rtol=1e-8)"


def python_test(kind: str) -> str:
    """Defines `against(larger, smaller)`."""
    if kind == "linear":
        steps = [
            "    statistic, p_value, _ = larger.compare_f_test(smaller) if df else [np.nan] * 3"
        ]
    else:
        steps = [
            "    statistic = max(smaller.deviance - larger.deviance, 0.0)",
            "    p_value = stats.chi2.sf(statistic, df)",
        ]
    rounded = f"round(statistic, {STATISTIC_PLACES})"
    return lines(
        "def against(larger, smaller):",
        "    df = round(smaller.df_resid - larger.df_resid)",
        *steps,
        f'    return {{"df": df, "statistic": {rounded}, "p_value": p_value}}',
    )


def printing(before: Iterable[Code], table: pd.DataFrame, r_names: Iterable[str] = ()) -> Snippet:
    """`before` leaves the table in `shown`: a matrix in R. `r_names` are R's names for its rows."""
    show = Code(f"print(shown, digits = {results.DIGITS})", results.print_table("shown"))
    rows = list(r_names) or list(map(str, table.index))
    r_output = r_table(rows, {str(name): table[name] for name in table}, results.DIGITS)
    return Snippet(*joined([*before, show]), r_output, results.table_text(table))


def saying(sentence: str) -> Snippet:
    """Only a comment. The sentence can quote a user's text, since each of its lines is marked."""
    return Snippet(said := results.remark(sentence), said)


def together(snippets: Iterable[Snippet]) -> Snippet:
    """Snippets of one model or data set, one after the other."""
    parts = [(each.r, each.python, each.r_output, each.python_output) for each in snippets]
    r, python, r_output, python_output = (lines(*texts) for texts in zip(*parts, strict=True))
    return Snippet(r, python, r_output, python_output)
