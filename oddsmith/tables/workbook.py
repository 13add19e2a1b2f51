"""One sheet of an Excel workbook to a grid of cells."""

import datetime
import io
import re
import zipfile
import zlib
from operator import itemgetter

import numpy as np
import pandas as pd
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum
from python_calamine import SheetVisibleEnum as Visibility

from oddsmith.errors import InputError
from oddsmith.limits import MAX_SHEET_CELLS
from oddsmith.tables.cells import DATE, ERROR, LOGICAL, NUMBER, TEXT, Cells, Grid
from oddsmith.tables.reading import Source
from oddsmith.tables.sizes import check_bytes, check_cells, check_shape
from oddsmith.wording import listed, quoted

# The address of a cell that has content. One that is only formatted closes its own tag.
_ADDRESS = re.compile(rb"""r=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]{0,200}+(?<!/)>""")
_LONGEST_ADDRESS = 300
_PIECE = 2**17
# True equals 1, and an error cannot be hashed.
_INCOMPARABLE = {bool, CellError}
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)


def read_grid(raw: bytes, sheet: str | None) -> tuple[Grid, str, tuple[str, ...]]:
    """The cells of the chosen sheet (or else the fullest), its name, and every sheet's name."""
    try:
        _check_size(raw)
        with CalamineWorkbook.from_filelike(io.BytesIO(raw)) as book:
            found = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            sheets = tuple(s.name for s in found)
            if sheet is not None and sheet not in sheets:
                raise InputError(
                    f"The workbook has no sheet called {quoted(sheet)}. "
                    f"It has {listed([quoted(name) for name in sheets])}."
                )
            visible = [s.name for s in found if s.visible == Visibility.Visible]
            loaded = (
                (name, _rows(book, name))
                for name in ([sheet] if sheet is not None else visible or sheets)
            )
            sheet, rows = max(loaded, key=lambda pair: _filled(pair[1]), default=("", []))
    except InputError:
        raise
    except BaseException as error:
        # A panic in the Rust reader is not an Exception, and its class cannot be imported.
        if not isinstance(error, (*_DAMAGE, ValueError)) and "Panic" not in type(error).__name__:
            raise
        raise InputError(
            "The workbook is damaged. Open it in a spreadsheet and save it again."
        ) from None
    if not rows:
        raise InputError(f"The sheet {quoted(sheet)} is empty.")
    columns = [_cells(column) for column in np.array(rows, dtype=object).T]
    return Grid(columns, Source("excel")), sheet, sheets


def _check_size(raw: bytes) -> None:
    """A sheet is loaded as one rectangle, so a lone far-off cell could take all the memory."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError(
                "The file is a zip archive or a document, not an Excel workbook (.xlsx). "
                "Unzip it, or save the table as CSV or .xlsx."
            )
        check_bytes(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
        cells = 0
        for part in archive.infolist():
            with archive.open(part) as stream:
                content = stream.read(part.file_size)
            if b"sheetData" in content:
                rows, columns = _extent(content)
                check_shape(rows, columns, spare_rows=1000)
                cells += rows * columns
                check_cells(cells, MAX_SHEET_CELLS)


def _extent(sheet: bytes) -> tuple[int, int]:
    letters: set[bytes] = set()
    last_row = 0
    # Python's patterns hold up every other visitor while they run, so they get a piece at a time.
    for start in range(0, len(sheet), _PIECE):
        if addresses := _ADDRESS.findall(sheet, start, start + _PIECE + _LONGEST_ADDRESS):
            letters.update(map(itemgetter(0), addresses))
            last_row = max(last_row, *map(int, set(map(itemgetter(1), addresses))))
    if letters:
        last = max(map(bytes.upper, letters), key=lambda name: (len(name), name))
        columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
        return last_row, columns
    # Addresses are optional. Without them each cell follows the one before.
    rows = sheet.split(b"row>")
    numbered = map(int, re.findall(rb"""r=["'](\d{1,12})["']""", sheet))
    return max(len(rows) // 2, *numbered, 0), max(row.count(b"c>") for row in rows)


def _rows(book: CalamineWorkbook, name: str) -> list[list]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    return sheet.to_python(skip_empty_area=False, preserve_errors=True)


def _filled(rows: list[list]) -> int:
    return sum(len(row) - row.count("") for row in rows)


def _cells(column: np.ndarray) -> Cells:
    if _INCOMPARABLE & set(map(type, column)):
        column = np.fromiter(map(_comparable, column), object, len(column))
    codes, values = pd.factorize(column, use_na_sentinel=False)
    spelled = list(map(_spelled, values))
    spellings, types = (list(map(itemgetter(part), spelled)) for part in (0, 1))
    return Cells(codes.astype(np.int32), pa.array(spellings, pa.string()), np.array(types, np.int8))


def _comparable(value: object) -> object:
    return _spelled(value) if type(value) in _INCOMPARABLE else value


def _spelled(value: object) -> tuple[str, int]:
    match value:
        case str():
            return value, TEXT
        case bool():
            return str(value).upper(), LOGICAL
        case int() | float():
            return repr(value).removesuffix(".0"), NUMBER
        case CellError():
            return str(value.value), ERROR
        case tuple():
            return value
    return str(value), DATE if isinstance(value, datetime.date) else TEXT
