"""A grid cut down to its data rows, with a name for each column."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted, listed, quoted
from oddsmith.tables.cells import TEXT, Body, Cells, Grid, among
from oddsmith.tables.layout import Layout
from oddsmith.tables.reading import Source
from oddsmith.tables.sizes import check_shape

_REASONS = {
    "heading": "as part of the header",
    "footer": "as a total or a remark below the data",
    "divider": "as a repeated header, a ruled line or a comment",
}


def cut_body(grid: Grid, layout: Layout) -> Body:
    rows = layout.rows
    if not len(rows):
        raise InputError("The file has a header but no rows of data.")
    check_shape(len(rows), len(grid.columns))
    columns = [column.take(rows) for column in grid.columns]
    source = _locate(grid, layout)
    notes = _left_out_notes(grid, layout)

    written = list(grid.at(np.array([layout.top]))[0])
    if grid.widths is not None:
        if layout.header and _has_row_names(grid.widths, layout, columns):
            written = ["", *written[:-1]]
            notes.append(
                "The header is one name short, so the first column was taken to be row names."
            )
        else:
            notes += _check_lengths(grid.widths, layout, columns)
    positions = list(range(source.first_column, source.first_column + source.width))
    if layout.header:
        wanted = [re.sub(r"\s*[\n\r\t]\s*", " ", written[j]) for j in positions]
        # In an R formula, a dot means every column, and `...` and `..1` are arguments.
        wanted = [re.sub(r"^(\.|\.\.\.|\.\.\d+)$", r"X\1", name) for name in wanted]
        names = unique_names([name or "X" for name in wanted])
        renamed = [quoted(b) for a, b in zip(wanted, names, strict=True) if a and a != b]
        if renamed:
            notes.append(f"Some columns share a name, so the later ones are {listed(renamed)}.")
    else:
        names = [f"V{j - source.first_column + 1}" for j in positions]
    return Body(names, positions, [columns[j] for j in positions], rows + 1, source, notes)


def unique_names(names: Sequence[str]) -> list[str]:
    """As R's `make.unique`: a second `a` is `a.1`."""
    taken, copies, result = set(names), dict[str, int](), []
    for name in names:
        unique = name
        while name in copies and unique in taken:
            copies[name] += 1
            unique = f"{name}.{copies[name]}"
        copies.setdefault(name, 0)
        taken.add(unique)
        result.append(unique)
    return result


def _has_row_names(widths: np.ndarray, layout: Layout, columns: list[Cells]) -> bool:
    """R's `write.table` leaves the column of row names out of the header."""
    named = widths[layout.top]
    return bool(
        (widths[layout.rows] == named + 1).all()
        and columns[named].filled().any()
        and len(columns[0].raw) == len(layout.rows) > 1
    )


def _check_lengths(widths: np.ndarray, layout: Layout, columns: list[Cells]) -> list[str]:
    lengths = widths[layout.rows]
    usual = int(widths[layout.top] if layout.header else np.bincount(lengths).argmax())
    for column in columns[usual:]:
        if (filled := column.filled()).any():
            at = filled.argmax()
            raise InputError(
                f"Row {layout.rows[at] + 1:,} has {lengths[at]} cells, but "
                f"{'the header has' if layout.header else 'most rows have'} {usual}. "
                "A value there may contain the separator. Put that value in quotation marks, "
                "or choose another separator."
            )
    needed = max((j + 1 for j, column in enumerate(columns) if column.filled().any()), default=0)
    if len(short := layout.rows[lengths < needed]):
        return [
            f"{_rows(short.tolist())} had fewer cells than the others. The last columns count as "
            "missing there, so check that no value has slipped into the wrong column."
        ]
    return []


def _rows(places: list[int]) -> str:
    numbers = [f"{place + 1:,}" for place in places]
    return f"{'Row' if len(places) == 1 else 'Rows'} {listed(numbers)}"


def _left_out_notes(grid: Grid, layout: Layout) -> list[str]:
    notes = []
    for reason, places in layout.left_out.items():
        if places:
            start = next(filter(None, grid.at(np.array(places[:1]))[0]))
            verb = "was" if len(places) == 1 else "were"
            notes.append(
                f"{_rows(places)}, starting {quoted(start)}, {verb} left out {_REASONS[reason]}."
            )
    if blank := np.count_nonzero(~layout.occupied[layout.top : layout.rows[-1]]):
        notes.append(f"Left out {counted(int(blank), 'empty row')}.")
    return notes


def _locate(grid: Grid, layout: Layout) -> Source:
    """What R and pandas need to be told to find the same rows."""
    top, last = layout.top, int(layout.rows[-1])
    unwanted = np.ones(len(layout.occupied), bool)
    unwanted[: top + layout.header] = False
    unwanted[layout.rows] = False
    if grid.widths is None or grid.empty_lines is None:
        used = [j for j, column in enumerate(grid.columns) if column.filled()[top : last + 1].any()]
        first_column, width, named = used[0], used[-1] - used[0] + 1, used[-1] + 1
        seen_by_r = seen_by_pandas = np.ones(len(unwanted), bool)
        uneven = False
    else:
        first_column, width, named = 0, int(grid.widths[top:].max()), int(grid.widths[top])
        uneven, first = named < width, grid.columns[0]
        seen_by_r = (grid.widths > 1) | ~among(first.raw, [""])[first.codes]
        seen_by_pandas = ~grid.empty_lines

    def lines_before(row: int) -> int:
        above = (column.raw.take(column.codes[:row]) for column in grid.columns)
        return row + sum(pc.sum(pc.count_substring(cells, "\n")).as_py() or 0 for cells in above)

    below = slice(top + layout.header, last)
    headers = tuple(
        column.raw[code].as_py() if column.types[code] == TEXT else None
        for column in grid.columns[: named if layout.header else 0]
        for code in [int(column.codes[top])]
    )
    return replace(
        grid.source,
        headers=headers,
        uneven=uneven,
        first_column=first_column,
        width=width,
        lines_above=lines_before(top),
        lines_through_header=lines_before(top + layout.header),
        gaps=tuple(np.flatnonzero((unwanted & seen_by_pandas)[:last]).tolist()),
        r_gaps=tuple(np.flatnonzero(unwanted[below][seen_by_r[below]]).tolist()),
        gaps_hold_text=bool((unwanted & layout.occupied)[:last].any()),
        has_footer=bool(seen_by_pandas[last + 1 :].any()),
    )
