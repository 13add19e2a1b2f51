"""Numbers, vectors and matrices laid out as R's console prints them."""

import math
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

CONSOLE_WIDTH = 80
_ESCAPES = str.maketrans({"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"})


def r_format(values: Iterable[float], digits: int = 7, missing: str = "NA") -> list[str]:
    """R's format(): one notation for all, with just enough places to give each its digits."""
    numbers = [float(value) + 0.0 for value in values]
    finite = [number for number in numbers if math.isfinite(number)] or [0.0]
    places = mantissa = 0
    for number in finite:
        figures, exponent = f"{abs(number):.{digits - 1}e}".split("e")
        needed = len(figures.rstrip("0").partition(".")[2])
        mantissa, places = max(mantissa, needed), max(places, needed - int(exponent))
    style = min(
        (f".{places}f", f".{mantissa}e"),
        key=lambda style: max(len(format(number, style)) for number in finite),
    )
    return [
        missing if math.isnan(number) else format(number, style).replace("inf", "Inf")
        for number in numbers
    ]


def r_round(value: float, places: int) -> float:
    """R's round(). At a half, such as 0.9125, it can differ from Python's and from numpy's."""
    if not math.isfinite(value):
        return value
    scale = 10.0**places
    steps = math.floor(value * scale), math.ceil(value * scale)
    return min(steps, key=lambda step: (abs(step / scale - value), step % 2)) / scale


def r_scalar(value: float) -> str:
    return f"[1] {r_format([value], missing='NaN')[0]}"


def r_vector(values: Mapping[str, float], digits: int = 7) -> str:
    """A named vector: a line of names over a line of values, as often as the width needs."""
    rows = list(values), r_format(values.values(), digits, missing="NaN")
    width = max(len(cell) for row in rows for cell in row)
    per_line = max(CONSOLE_WIDTH // (width + 1), 1)
    return "\n".join(
        "".join(f"{cell:>{width}} " for cell in row[start : start + per_line])
        for start in range(0, len(values), per_line)
        for row in rows
    )


def r_matrix(row_names: Sequence[str], columns: Mapping[str, Sequence[str]]) -> str:
    """Columns of formatted cells. Those that do not fit the width continue underneath."""
    labels = ["", *(name.translate(_ESCAPES) for name in row_names)]
    margin = max(map(_width, labels))
    labels = [label + " " * (margin - _width(label)) for label in labels]
    blocks: list[list[str]] = []
    for heading, cells in columns.items():
        width = 1 + max(map(len, [heading, *cells]))
        if not blocks or len(blocks[-1][0]) + width >= CONSOLE_WIDTH:
            blocks.append(labels)
        blocks[-1] = [
            line + cell.rjust(width)
            for line, cell in zip(blocks[-1], [heading, *cells], strict=True)
        ]
    return "\n".join(line for block in blocks for line in block)


def r_table(row_names: Sequence[str], columns: Mapping[str, Iterable[float]], digits: int) -> str:
    """What print(cbind(...), digits = digits) prints."""
    cells = {name: r_format(values, digits) for name, values in columns.items()}
    return r_matrix(row_names, cells)


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(bool(unicodedata.combining(character)) for character in text)


def row_numbers(count: int) -> list[str]:
    return [str(rank) for rank in range(1, count + 1)]
