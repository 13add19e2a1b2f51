"""SPSS and Stata files, with their value labels."""

from dataclasses import replace
from pathlib import Path
from subprocess import SubprocessError

import numpy as np
import pyarrow as pa

from oddsmith.basics import limits
from oddsmith.basics.errors import InputError
from oddsmith.tables import apart
from oddsmith.tables.cells import DATE, NUMBER, TEXT, Body, Cells
from oddsmith.tables.reading import Format, Source
from oddsmith.tables.sizes import check_shape

# Under this name, the table's `attrs` give the column that an SPSS file is weighted by.
WEIGHT = "weight"
_READER = str(Path(__file__).with_name("readstat_columns.py"))


def read_body(raw: bytes, format: Format) -> Body:
    try:
        rows, width, found, weight = apart.call(
            _READER, "read", raw, format, limits.MAX_ROWS, limits.MAX_CELLS
        )
    except SubprocessError:
        program = "SPSS" if format == "spss" else "Stata"
        raise InputError(f"The {program} file is damaged. Save it again, or as CSV.") from None
    check_shape(rows, width)
    if not rows or not found:
        raise InputError("The file has no rows of data.")
    names, columns = list(found), [_cells(*column) for column in found.values()]
    source = Source(format, headers=tuple(names), width=len(names), weight=weight)
    return Body(names, list(range(len(names))), columns, np.arange(rows) + 1, source, [])


def _cells(column: np.ndarray, labels: dict) -> Cells:
    values = pa.chunked_array([pa.array(column, from_pandas=True)])
    if column.dtype.kind == "M":
        return Cells.of(values, DATE)
    codes = pa.array(list(labels)).cast(pa.string()).to_pylist()
    spelled = dict(zip(codes, map(str, labels.values()), strict=True))
    return replace(Cells.of(values, NUMBER if column.dtype.kind == "f" else TEXT), labels=spelled)
