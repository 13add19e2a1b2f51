"""Small pieces of R and Python: literals, columns, comparisons and long argument lists."""

import html
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from oddsmith.listings.r_printing import r_format
from oddsmith.tables.quoting import python_string, r_name, r_string

LINE_WIDTH = 88
Value = float | str


class Code(NamedTuple):
    r: str
    python: str


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def joined(pieces: Iterable[Code], gap: str = "\n") -> Code:
    pieces = list(pieces)
    return Code(*(gap.join(piece[side] for piece in pieces if piece[side]) for side in (0, 1)))


def comment(text: str) -> Code:
    """Only for our own words: a line break in a user's text would end the comment."""
    return Code(f"# {text}", f"# {text}")


def exact(value: float) -> str:
    """A literal that both languages read as exactly this number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def r_number(value: float) -> str:
    """A number as R spells it in a term's name or a factor's level: 100000 is 1e+05."""
    return r_format([value], 15)[0]


def literal(value: Value) -> Code:
    if isinstance(value, str):
        return Code(r_string(value), python_string(value))
    return Code(exact(value), exact(value))


def column(table: str, name: str) -> Code:
    return Code(f"{table}${r_name(name)}", f"{table}[{python_string(name)}]")


def comparison(table: str, name: str, operator: str, value: Value) -> Code:
    left, right = column(table, name), literal(value)
    return Code(f"{left.r} {operator} {right.r}", f"{left.python} {operator} {right.python}")


def vector(values: Iterable[Value]) -> Code:
    literals = [literal(value) for value in values]
    r = ", ".join(each.r for each in literals)
    python = ", ".join(each.python for each in literals)
    return Code(r if len(literals) == 1 else f"c({r})", f"[{python}]")


def python_call(
    opening: str, items: Iterable[str], closing: str = ")", indent: int = 4, fill: bool = False
) -> str:
    """On one line if it fits. Otherwise one item to a line or, to `fill`, as many as fit."""
    items = list(items)
    short = opening + ", ".join(items) + closing
    if len(short) <= LINE_WIDTH and not (fill and "\n" in short):
        return short
    margin = " " * (len(opening) - len(opening.lstrip()))
    start = f"\n{margin}{' ' * indent}"
    rows = _filled(items, start) if fill else items
    return f"{opening}{start}{f',{start}'.join(rows)}\n{margin}{closing}"


r_call = partial(python_call, indent=2)


def _filled(items: list[str], start: str) -> list[str]:
    rows = [""]
    for item in items:
        if rows[-1] and (len(rows[-1]) + len(item) > LINE_WIDTH - 8 or "\n" in item):
            rows.append("")
        rows[-1] += f"{', ' if rows[-1] else ''}{item}"
    return [row.replace("\n", start) for row in rows]


def r_vector_argument(argument: str, values: Iterable[Value]) -> str:
    """Filled over several lines, because R's console cuts a very long one short."""
    items = (literal(value).r for value in values)
    return r_call(f"{argument} = c(", items, fill=True).replace("\n", "\n  ")


def plot_title(text: str) -> str:
    """A Python literal for Plotly, which reads a title as HTML."""
    return python_string(html.escape(text, quote=False))


def show_figure(x: str, y: str) -> str:
    return f"figure.update_layout(xaxis_title={plot_title(x)}, yaxis_title={plot_title(y)}).show()"


def data_frame(variable: str, columns: dict[str, Code]) -> Code:
    """Builds a table. R's own argument names, and headers it would rename, need a list."""
    r = [f"{r_name(name)} = {values.r}" for name, values in columns.items()]
    python = [f"{python_string(name)}: {values.python}" for name, values in columns.items()]
    reserved = ("row.names", "check.rows", "check.names", "fix.empty.names", "stringsAsFactors")
    if any(name in reserved for name in columns):
        r = [f"list({', '.join(r)})"]
    if any(r_name(name) != name for name in columns):
        r.append("check.names = FALSE")
    return Code(
        r_call(f"{variable} <- data.frame(", r),
        python_call(f"{variable} = pd.DataFrame({{", python, "})"),
    )
