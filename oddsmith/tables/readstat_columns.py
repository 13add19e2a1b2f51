"""The columns of an SPSS or Stata file. Run it `apart`: a damaged file can crash ReadStat."""

import datetime
import io
import math
import struct
import sys

import numpy as np
import pyreadstat


def read(raw: bytes, format: str, most_rows: int, most_cells: int) -> tuple[int, int, dict, str]:
    """The shape, each column's values and labels if within the limits, and the weight's name."""
    reader = pyreadstat.read_sav if format == "spss" else pyreadstat.read_dta
    _, claimed = reader(io.BytesIO(raw), metadataonly=True, output_format="dict")
    rows, width = claimed.number_rows or 0, claimed.number_columns or 1
    most = min(most_rows, most_cells // width)
    if rows > most:
        return rows, width, {}, ""
    # An SPSS file need not say how many rows it has.
    found, about = reader(io.BytesIO(raw), row_limit=most + 1, output_format="dict")
    labels = about.variable_value_labels
    columns = {str(name): _column(cells, labels.get(name, {})) for name, cells in found.items()}
    weight = _weight(raw, about.variable_storage_width) if format == "spss" else ""
    return max(map(len, found.values()), default=0), width, columns, weight


def _weight(raw: bytes, widths: dict[str, int]) -> str:
    """pyreadstat does not report it. The header gives its place, in 8-byte slots from 1."""
    order = "<" if struct.unpack_from("<i", raw, 64)[0] in (2, 3) else ">"
    wanted, place = struct.unpack_from(f"{order}i", raw, 76)[0], 1
    for name, width in widths.items():
        if place == wanted:
            return str(name)
        # Long text is stored in pieces of 252 bytes, each but the last padded to 256.
        pieces = (width - 1) // 252 if width > 256 else 0
        place += 32 * pieces + math.ceil((width - 252 * pieces) / 8)
    return ""


def _column(cells: list, labels: dict) -> tuple[np.ndarray, dict]:
    kinds = set(map(type, cells)) - {type(None)}
    if kinds <= {int, float}:
        # Stata can label its missing values .a to .z too.
        labels = {float(code): text for code, text in labels.items() if not isinstance(code, str)}
        return np.array(cells, float), labels
    if kinds <= {datetime.date, datetime.datetime}:
        return np.array(cells, "datetime64[us]"), labels
    labels = {str(code): text for code, text in labels.items()}
    # Interned, a level is pickled once however many rows have it.
    return np.array([sys.intern("" if c is None else str(c)) for c in cells], object), labels
