"""SPSS and Stata files, with their value labels."""

import pickle
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from oddsmith import limits
from oddsmith.errors import InputError
from oddsmith.tables.cells import DATE, NUMBER, TEXT, Body, Cells
from oddsmith.tables.reading import Format, Source
from oddsmith.tables.sizes import check_shape

_SCRIPT = Path(__file__).with_name("readstat_process.py")
_PATIENCE_SECONDS = 120
# A class that uploads together would otherwise start a process each.
_TURNS = threading.Semaphore(2)


def read_body(raw: bytes, format: Format) -> Body:
    # -P keeps this folder off the path, where `numbers` and `code` would hide Python's own.
    command = [
        sys.executable,
        "-P",
        str(_SCRIPT),
        format,
        str(limits.MAX_ROWS),
        str(limits.MAX_CELLS),
    ]
    try:
        with _TURNS:
            done = subprocess.run(
                command, input=raw, capture_output=True, check=True, timeout=_PATIENCE_SECONDS
            )
    except subprocess.SubprocessError:
        program = "SPSS" if format == "spss" else "Stata"
        raise InputError(f"The {program} file is damaged. Save it again, or as CSV.") from None
    rows, width, found = pickle.loads(done.stdout)
    check_shape(rows, width)
    if not rows or not found:
        raise InputError("The file has no rows of data.")
    names, columns = list(found), [_cells(*column) for column in found.values()]
    source = Source(format, headers=tuple(names), width=len(names))
    return Body(names, list(range(len(names))), columns, np.arange(rows) + 1, source, [])


def _cells(column: np.ndarray, labels: dict) -> Cells:
    values = pa.chunked_array([pa.array(column, from_pandas=True)])
    if column.dtype.kind == "M":
        return Cells.of(values, DATE)
    codes = pa.array(list(labels)).cast(pa.string()).to_pylist()
    spelled = dict(zip(codes, map(str, labels.values()), strict=True))
    return replace(Cells.of(values, NUMBER if column.dtype.kind == "f" else TEXT), labels=spelled)
