"""Exhibits that a lesson fills in itself, from expressions."""

from collections.abc import Sequence

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import as_text
from oddsmith.display.parts import Part, Printout, Stat, Stats, Table
from oddsmith.topics.registry import exhibit


@exhibit
def figures(items: Sequence[Sequence[object]]) -> list[Part]:
    """Headline figures: each item is a label, a value and, if wanted, a note."""
    return [Stats([Stat(*map(as_text, item)) for item in items])]


@exhibit
def table(
    headers: Sequence[str], rows: Sequence[Sequence[object]], caption: str = ""
) -> list[Part]:
    """A small table. The first column heads the rows."""
    if any(len(row) != len(headers) for row in rows):
        raise InputError("Each row of a table needs one cell for each header.")
    cells = [list(map(as_text, row)) for row in rows]
    return [Table(list(map(as_text, headers)), cells, caption)]


@exhibit
def printout(text: str) -> list[Part]:
    """Fixed-width text, such as `r_summary(model)`."""
    return [Printout(str(text))]
