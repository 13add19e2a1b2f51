"""The slow work on an Excel workbook. It can run `apart`, so it does not import the package."""

import datetime
import io
import re
import zipfile
from array import array
from operator import itemgetter

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

# Each row's place among the column's distinct values, then their spellings and their types.
Column = tuple[array, list[str], list[str]]

# The address of a cell that has content. One that is only formatted closes its own tag.
_ADDRESS = re.compile(rb"""r=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]{0,200}+(?<!/)>""")
_LONGEST_ADDRESS = 300
_PIECE = 2**17
# True equals 1, and an error cannot be hashed.
_INCOMPARABLE = {bool, CellError}


def extents(raw: bytes) -> list[tuple[int, int]]:
    """The rows and columns that each sheet spans, found without loading it."""
    found = []
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        for part in archive.infolist():
            with archive.open(part) as stream:
                content = stream.read(part.file_size)
            if b"sheetData" in content:
                found.append(_extent(content))
    return found


def read(raw: bytes, wanted: str | None) -> tuple[list[Column], str, tuple[str, ...]]:
    """The columns of the wanted sheet (or else the fullest), its name, and every sheet's name."""
    with CalamineWorkbook.from_filelike(io.BytesIO(raw)) as book:
        found = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        sheets = tuple(s.name for s in found)
        visible = [s.name for s in found if s.visible == SheetVisibleEnum.Visible]
        names = (visible or sheets) if wanted is None else [s for s in sheets if s == wanted]
        loaded = ((name, _rows(book, name)) for name in names)
        sheet, rows = max(loaded, key=lambda pair: _filled(pair[1]), default=("", []))
    width = len(rows[0]) if rows else 0
    return [_column(list(map(itemgetter(i), rows))) for i in range(width)], sheet, sheets


def _extent(sheet: bytes) -> tuple[int, int]:
    letters: set[bytes] = set()
    last_row = 0
    # A piece at a time, because the matches take far more memory than the text.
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


def _column(values: list) -> Column:
    if _INCOMPARABLE & set(map(type, values)):
        values = list(map(_comparable, values))
    places = {value: place for place, value in enumerate(dict.fromkeys(values))}
    spelled = list(map(_spelled, places))
    spellings, types = (list(map(itemgetter(part), spelled)) for part in (0, 1))
    return array("i", map(places.__getitem__, values)), spellings, types


def _comparable(value: object) -> object:
    return _spelled(value) if type(value) in _INCOMPARABLE else value


def _spelled(value: object) -> tuple[str, str]:
    match value:
        case str():
            return value, "text"
        case bool():
            return str(value).upper(), "logical"
        case int() | float():
            return repr(value).removesuffix(".0"), "number"
        case CellError():
            return str(value.value), "error"
        case tuple():
            return value
    return str(value), "date" if isinstance(value, datetime.date) else "text"
