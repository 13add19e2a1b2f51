"""Code that prints results, written together with what it prints."""

from collections.abc import Mapping
from dataclasses import replace
from textwrap import fill

import pandas as pd

from oddsmith.listings.r_printing import r_round, r_vector
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import LINE_WIDTH, Code, joined, python_call, r_call

DIGITS = 4
ARTEFACT = (
    "# This fit did not settle on finite estimates, because of separation or non-convergence.\n"
    "# The code prints numbers here, but they depend on where the search stopped."
)


def unsound(code: Code) -> Snippet:
    """Code whose output is not worth showing, because the fit is unsound."""
    return Snippet(*code, ARTEFACT, ARTEFACT)


def remark(sentence: str) -> str:
    return fill(sentence, LINE_WIDTH, initial_indent="# ", subsequent_indent="# ")


def unless(doubt: str, snippet: Snippet) -> Snippet:
    """The snippet, with any doubt in place of what it prints."""
    said = remark(doubt)
    return replace(snippet, r_output=said, python_output=said) if doubt else snippet


def print_table(variable: str) -> str:
    return f'print({variable}.to_string(float_format="{{:.{DIGITS}g}}".format))'


def table_text(table: pd.DataFrame | pd.Series) -> str:
    """What `print_table` prints."""
    return table.to_string(float_format=f"{{:.{DIGITS}g}}".format)


def figures(before: Code, named: Mapping[str, tuple[Code, float]], places: int = 0) -> Snippet:
    """Prints figures by name, each from its code and its value. Counts need no `places`."""
    r = [f"{name} = {code.r}" for name, (code, _) in named.items()]
    python = [f'"{name}": {code.python}' for name, (code, _) in named.items()]
    values = {name: value for name, (_, value) in named.items()}
    rounding = f".round({places})" if places else ""
    show = Code(
        r_call("round(c(", r, f"), {places})") if places else r_call("c(", r),
        python_call("print(pd.Series({", python, f"}}){rounding}.to_string())"),
    )
    r_output = r_vector({name: r_round(value, places) for name, value in values.items()})
    return Snippet(*joined([before, show]), r_output, pd.Series(values).round(places).to_string())
