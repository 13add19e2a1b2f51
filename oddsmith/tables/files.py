"""A file's bytes to a table. The content decides the format, never the name."""

import re
import threading
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd

from oddsmith.basics import limits
from oddsmith.basics.errors import InputError
from oddsmith.tables import delimited, labelled, workbook
from oddsmith.tables.body import cut_body
from oddsmith.tables.cells import Body, Grid
from oddsmith.tables.kinds import Typed, give_kinds
from oddsmith.tables.layout import find_layout
from oddsmith.tables.reading import Format, Reading, ReadOptions
from oddsmith.tables.sizes import check_bytes
from oddsmith.tables.summary import file_notes, summarise

_FORMATS: dict[bytes, Format] = {
    rb"PK(\x03\x04|\x05\x06)": "excel",
    rb"\$FL[23]@\(#\)": "spss",
    rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01": "stata",
}
_OTHER_FILES = {
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*": "an image",
    rb"\xd0\xcf\x11\xe0": "an old Excel workbook (.xls), or one with a password",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "an archive or an R data file",
    rb"PAR1\x15": "a Parquet file",
    rb"SQLite format 3\x00": "a database",
}
_NO_CORRECTIONS = ReadOptions()
# When a class uploads together, taking turns ends sooner and needs far less memory.
_LONG_READS = threading.Semaphore(2)
QUICK_BYTES = 300_000


def read_table(source: str | Path | bytes | BinaryIO, **options: Any) -> pd.DataFrame:
    """The table in a CSV, Excel, SPSS or Stata file. `options` are the fields of ReadOptions."""
    if isinstance(source, str | Path):
        try:
            with Path(source).expanduser().open("rb") as file:
                return read_table(file, **options)
        except OSError as error:
            raise InputError(f"Cannot open “{source}”: {error.strerror}.") from None
    raw = source if isinstance(source, bytes) else source.read(limits.MAX_BYTES + 1)
    return read_file(raw, "data", ReadOptions(**options)).table


def read_file(raw: bytes, name: str, options: ReadOptions = _NO_CORRECTIONS) -> Reading:
    """The table in an uploaded file, with an account of how it was read."""
    check_bytes(len(raw))
    format = _format_of(raw)
    with _LONG_READS if len(raw) > QUICK_BYTES else nullcontext():
        return _read(raw, name, format, options)


def _read(raw: bytes, name: str, format: Format, options: ReadOptions) -> Reading:
    sheets: tuple[str, ...] = ()
    if format == "text":
        grid, separator = delimited.read_grid(raw, options.separator)
        body, typed, options = _read_grid(grid, replace(options, sheet=None, separator=separator))
    elif format == "excel":
        grid, sheet, sheets = workbook.read_grid(raw, options.sheet)
        body, typed, options = _read_grid(grid, replace(options, sheet=sheet, separator=None))
    else:
        options = replace(options, sheet=None, separator=None, header=True, skip_rows=0)
        body = labelled.read_body(raw, format)
        typed = give_kinds(body, options)
        if body.source.weight:
            typed.table.attrs[labelled.WEIGHT] = body.source.weight

    if options.missing is None:
        options = replace(options, missing=tuple(sorted(filter(None, typed.missing_cells))))
    merge = options.merge_spellings is not False
    options = replace(options, decimal=typed.decimal, merge_spellings=merge)
    summary = summarise(typed, body.source, options, sheets)
    notes = (*file_notes(typed, body.source), *body.notes, *typed.notes)
    return Reading(typed.table, name, options, sheets, summary, notes, body.source, typed.recipes)


def _format_of(raw: bytes) -> Format:
    if not raw:
        raise InputError("The file is empty.")
    for signature, what in _OTHER_FILES.items():
        if re.match(signature, raw, re.DOTALL):
            raise InputError(
                f"The file is {what}. Oddsmith reads CSV, Excel (.xlsx), SPSS (.sav) and "
                "Stata (.dta), so save the table as one of those."
            )
    return next((name for signature, name in _FORMATS.items() if re.match(signature, raw)), "text")


def _read_grid(grid: Grid, options: ReadOptions) -> tuple[Body, Typed, ReadOptions]:
    layout = find_layout(grid, options)
    body = cut_body(grid, layout)
    typed = give_kinds(body, options)
    if _ends_in_sums(typed.table):
        footer = [int(layout.rows[-1]), *layout.left_out["footer"]]
        left_out = layout.left_out | {"footer": footer}
        body = cut_body(grid, replace(layout, rows=layout.rows[:-1], left_out=left_out))
        typed = give_kinds(body, options)
    return body, typed, replace(options, header=layout.header, skip_rows=layout.top)


def _ends_in_sums(table: pd.DataFrame) -> bool:
    """Whether the last row is a total with no label: it holds column sums and nothing else."""
    last = table.iloc[-1].dropna()
    if len(table) < 6 or last.empty or len(last) == table.shape[1] == 1:
        return False
    for name, value in last.items():
        if table[name].dtype.kind not in "if":
            return False
        above = table[name].iloc[:-1].dropna().to_numpy(float)
        with np.errstate(all="ignore"):
            is_sum = np.isclose(above.sum(), value, rtol=1e-6, atol=0)
        if not is_sum or np.count_nonzero(above) < 3 or abs(value) <= np.abs(above).max():
            return False
    return True
