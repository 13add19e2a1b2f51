"""One sheet of an Excel workbook to a grid of cells."""

import io
import zipfile
import zlib
from collections.abc import Callable
from subprocess import SubprocessError
from typing import Any

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_SHEET_CELLS
from oddsmith.basics.wording import listed, quoted
from oddsmith.tables import apart, calamine_columns
from oddsmith.tables.cells import DATE, ERROR, LOGICAL, NUMBER, TEXT, Cells, Grid
from oddsmith.tables.reading import Source
from oddsmith.tables.sizes import check_bytes, check_cells, check_shape

# Reading holds Python's lock, so a larger workbook would hold up every visitor.
QUICK_UNPACKED_BYTES = 2_000_000
QUICK_CELLS = 200_000
_TYPES = {"text": TEXT, "number": NUMBER, "date": DATE, "logical": LOGICAL, "error": ERROR}
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)


def read_grid(raw: bytes, sheet: str | None) -> tuple[Grid, str, tuple[str, ...]]:
    """The cells of the chosen sheet (or else the fullest), its name, and every sheet's name."""
    try:
        size = _unpacked_size(raw)
        check_bytes(size, "Unpacked, the workbook")
        is_long = size > QUICK_UNPACKED_BYTES
        cells = _checked_cells(_call(is_long, calamine_columns.extents, raw))
        is_long |= cells > QUICK_CELLS
        columns, name, sheets = _call(is_long, calamine_columns.read, raw, sheet)
    except InputError:
        raise
    except BaseException as error:
        # A panic in the Rust reader is not an Exception, and its class cannot be imported.
        panic = "Panic" in type(error).__name__
        if not panic and not isinstance(error, (*_DAMAGE, ValueError, SubprocessError)):
            raise
        raise InputError(
            "The workbook is damaged. Open it in a spreadsheet and save it again."
        ) from None
    if sheet is not None and sheet not in sheets:
        raise InputError(
            f"The workbook has no sheet called {quoted(sheet)}. "
            f"It has {listed([quoted(other) for other in sheets])}."
        )
    if not columns:
        raise InputError(f"The sheet {quoted(name)} is empty.")
    return Grid(list(map(_cells, columns)), Source("excel")), name, sheets


def _unpacked_size(raw: bytes) -> int:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError(
                "The file is a zip archive or a document, not an Excel workbook (.xlsx). "
                "Unzip it, or save the table as CSV or .xlsx."
            )
        return sum(part.file_size for part in archive.infolist())


def _call(is_long: bool, function: Callable[..., Any], *arguments: object) -> Any:
    if not is_long:
        return function(*arguments)
    return apart.call(calamine_columns.__file__, function.__name__, *arguments)


def _checked_cells(extents: list[tuple[int, int]]) -> int:
    """A sheet is loaded as one rectangle, so a lone far-off cell could take all the memory."""
    for rows, columns in extents:
        check_shape(rows, columns, spare_rows=1000)
    cells = sum(rows * columns for rows, columns in extents)
    check_cells(cells, MAX_SHEET_CELLS)
    return cells


def _cells(column: calamine_columns.Column) -> Cells:
    codes, spellings, types = column
    stored = np.fromiter(map(_TYPES.__getitem__, types), np.int8, len(types))
    return Cells(np.array(codes, np.int32), pa.array(spellings, pa.string()), stored)
