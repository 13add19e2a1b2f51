"""A table as a CSV file that a spreadsheet opens safely."""

import codecs
import io
import re

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from oddsmith.basics.escaping import spreadsheet_text
from oddsmith.tables.columns import as_levels, kind_of

_NEGATIVE_NUMBER = re.compile(r"-\d+(\.\d+)?", re.ASCII)


def spreadsheet_csv(table: pd.DataFrame, decimal: str | None = ".") -> bytes:
    """With a decimal comma, columns are parted by semicolons, as Excel then expects."""
    comma = decimal == ","
    columns = [_cells(column, comma) for _, column in table.items()]
    names = [spreadsheet_text(str(name)) for name in table.columns]
    file = io.BytesIO()
    # Without this mark Excel reads the file in the computer's legacy encoding.
    file.write(codecs.BOM_UTF8)
    options = pyarrow.csv.WriteOptions(delimiter=";" if comma else ",")
    pyarrow.csv.write_csv(pa.table(columns, names=names), file, options)
    return file.getvalue()


def _cells(column: pd.Series, comma: bool) -> pa.Array:
    if kind_of(column) == "number":
        numbers = pa.array(column)
        present = column.dropna()
        if ((present % 1 == 0) & (present.abs() < 2**53)).all():
            # One gap makes a column of long IDs fractional, which would be written as 1e+11.
            return numbers.cast(pa.int64())
        if comma and column.dtype.kind == "f":
            return pc.replace_substring(numbers.cast(pa.string()), ".", ",")
        return numbers
    if kind_of(column) == "date":
        return pa.array(column.astype("str"))
    codes, levels = as_levels(column)
    safe = [text if _NEGATIVE_NUMBER.fullmatch(text) else spreadsheet_text(text) for text in levels]
    return pa.array(safe, pa.string()).take(pa.array(codes, mask=codes < 0))
