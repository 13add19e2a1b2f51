"""How much of a projector's screen things take, and where an exhibit may be cut.

Lengths are estimates in rem, which is 20 pixels at 1280 by 720. ui/presenter/screen.css sets the
sizes that they follow, and the test that every screen fits keeps the two in step.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from oddsmith.course.content import Control
from oddsmith.display.parts import (
    Chart,
    Drawing,
    Heading,
    Panel,
    Part,
    Printout,
    Scorecard,
    SideBySide,
    Stats,
    Table,
    Text,
)
from oddsmith.display.sketch import PIXELS_PER_REM

Item = TypeVar("Item")

HEIGHT = 29.0
# Two columns share this width. A picture takes one of the next two, and words have the rest.
WIDTH = 59.5
USUAL, WIDE = 31.5, 39.0
GAP = 0.55
CONTROLS_IN_A_ROW, CONTROL_ROW, SWITCH_ROW = 3, 4.4, 3.1
PROSE_SIZE = 1.2
# Tables and figures are enlarged by this much where they have the room.
ZOOM = 1.25
# A chart stretches to fill its screen, and gives way down to this share of its own height.
SQUEEZE = 0.62
LETTER, FIXED_LETTER = 0.47, 0.49
TABLE_ROW = 1.85
MOST_ROWS, MOST_LINES = 10, 22
# Each matrix takes a column of figures, and so narrows what is said about each measure.
MOST_MEASURES, MOST_COMPARED = 5, 4


def _lines(text: str, size: float, width: float) -> int:
    return math.ceil(len(text) * LETTER * size / width)


def prose_height(markdown: str, width: float) -> float:
    height = 0.0
    for paragraph in filter(str.strip, re.split(r"\n\s*\n", markdown)):
        if paragraph.lstrip().startswith("$$"):
            height += (1 + paragraph.count(r"\\")) * (3.2 if r"\frac" in paragraph else 2.2)
        else:
            items = re.split(r"\n(?=\s*(?:[-*+|]|\d+\.) )", paragraph)
            height += sum(_lines(item, PROSE_SIZE, width - 1) for item in items) * PROSE_SIZE * 1.4
        height += 0.8
    return height


def controls_height(controls: Sequence[Control]) -> float:
    rows = (controls[i : i + CONTROLS_IN_A_ROW] for i in range(0, len(controls), CONTROLS_IN_A_ROW))
    return sum(
        SWITCH_ROW if all(control.kind in ("toggle", "button") for control in row) else CONTROL_ROW
        for row in rows
    )


def parts_height(parts: Sequence[Part], width: float) -> float:
    return sum(_height(part, width) + GAP for part in parts)


def _chart_height(part: Chart | Drawing) -> float:
    """As the student's page has it."""
    if isinstance(part, Chart):
        return part.figure["layout"]["height"] / PIXELS_PER_REM
    return float(re.findall(r"height:([\d.]+)rem", part.markup)[0])


def _height(part: Part, width: float) -> float:
    match part:
        case Chart() | Drawing():
            return max(SQUEEZE * _chart_height(part), 10)
        case Text(text, tone):
            padding = 1.1 if tone in ("note", "warning") else 0
            return _lines(text, 0.875 if tone == "caption" else 1, width) * 1.35 + padding
        case Heading():
            return 1.3
        case Stats(items):
            each = width / len(items) - 2
            return 3.1 + 1.2 * max(
                _lines(item.label, 0.875, each) + _lines(item.note, 0.875, each) for item in items
            )
        case Table():
            is_tight = _table_width(part) > width
            wordy = (row[i] for row in part.rows for i in (0, *part.text_columns))
            wrapped = is_tight * (1 + sum(len(cell) > 24 for cell in wordy))
            caption = _height(Text(part.caption, "caption"), width)
            return (1 + len(part.rows)) * TABLE_ROW + wrapped * 1.2 + caption
        case Printout(text):
            return 1 + 1.1 * len(text.splitlines())
        case SideBySide(columns):
            each = width / len(columns) - 1
            return max(parts_height(column, each) for column in columns) - GAP
        case Scorecard():
            return 20.5
    return 23.5


def _table_width(table: Table) -> float:
    columns = zip(table.headers, *table.rows, strict=True)
    return sum(max(map(len, column)) * 0.95 * LETTER + 0.9 for column in columns)


def _printout_width(printout: Printout) -> float:
    return max(map(len, printout.text.splitlines()), default=0) * FIXED_LETTER + 2


def is_wide(part: Part) -> bool:
    match part:
        case Table():
            return _table_width(part) > USUAL * 1.15
        case Printout():
            return _printout_width(part) > USUAL
        case SideBySide(columns):
            return len(columns) > 2 or any(isinstance(part, Stats) for part in columns[0])
    return isinstance(part, Panel | Scorecard)


def can_zoom(part: Part, width: float) -> bool:
    if isinstance(part, Table):
        return _table_width(part) * ZOOM <= width
    if isinstance(part, Printout):
        return _printout_width(part) * ZOOM <= width
    return isinstance(part, Heading | Text) or (isinstance(part, Stats) and len(part.items) < 4)


def slices(parts: Sequence[Part]) -> list[list[Part]]:
    """The pieces that stay whole: a chart or a table, with its heading and its caption."""
    found: list[list[Part]] = []
    for part in (piece for whole in parts for piece in _shortened(whole)):
        is_caption = isinstance(part, Text) and part.tone == "caption"
        belongs = found and (is_caption or isinstance(found[-1][-1], Heading))
        if belongs and parts_height([*found[-1], part], WIDE) <= HEIGHT - CONTROL_ROW + GAP:
            found[-1].append(part)
        else:
            found.append([part])
    return found


def _shortened(part: Part) -> Iterator[Part]:
    match part:
        case Table(rows=rows) if rows:
            yield from (replace(part, rows=some) for some in _evenly(rows, MOST_ROWS))
        case Printout(text) if text:
            yield from (Printout("\n".join(some)) for some in _evenly(text.split("\n"), MOST_LINES))
        case Scorecard(measures=measures) if measures:
            most = MOST_COMPARED if len(part.matrices) > 1 else MOST_MEASURES
            yield from (replace(part, measures=some) for some in _evenly(measures, most))
        case SideBySide(columns) if _height(part, USUAL) > HEIGHT - CONTROL_ROW:
            yield from (
                piece for column in columns for each in column for piece in _shortened(each)
            )
        case _:
            yield part


def _evenly(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """As few runs as hold the items, of much the same length."""
    size = math.ceil(len(items) / math.ceil(len(items) / most))
    return [items[start : start + size] for start in range(0, len(items), size)]
