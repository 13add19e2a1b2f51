"""Delimited text to a grid of cells."""

import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from oddsmith.basics.errors import InputError
from oddsmith.tables.cells import Cells, Grid, matches
from oddsmith.tables.decoding import USUAL, decode
from oddsmith.tables.reading import SEPARATORS, Source
from oddsmith.tables.sizes import check_shape

_ENCODINGS = (*USUAL, "utf-16-le", "utf-16-be")
_QUOTED = '"(?:[^"]|"")*"'
_NOT_A_TABLE = "Save the table as CSV or as an Excel workbook (.xlsx), and use that file."


def read_grid(raw: bytes, separator: str | None) -> tuple[Grid, str]:
    """The file's cells, and the separator between them."""
    data, encoding = _to_utf8(raw)
    carriage_returns = b"\r" in data
    if carriage_returns:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not data.endswith(b"\n"):
        data += b"\n"
    # Excel can pad a table with blank rows, to a million and more.
    check_shape(data.count(b"\n"), 1, spare_rows=2_000_000)
    _refuse_other_text(data)
    separator = separator or _find_separator(data)

    quotes = "plain"
    if b'"' in data and not _holds(data, rf"\A{_cells_pattern(separator, '')}\z"):
        if _holds(data, rf"\A{_cells_pattern(separator, ' *')}\z"):
            quotes, data = "spaced", _replace(data, f" *({_QUOTED}) *", r"\1")
        else:
            _refuse_stray_quote(data, separator)
            quotes = "literal"
    source = Source("text", encoding, quotes, carriage_returns)  # type: ignore[arg-type]
    return _split(data, separator, source), separator


def _to_utf8(raw: bytes) -> tuple[bytes, str]:
    try:
        text, encoding = decode(raw, _ENCODINGS)
    except UnicodeError:
        raise InputError(
            "The file's text is not in UTF-8, UTF-16 or Windows-1252. Save it as “CSV UTF-8”."
        ) from None
    if not encoding:
        raise InputError(f"The file holds something other than text. {_NOT_A_TABLE}")
    return text.encode(), encoding


def _refuse_other_text(data: bytes) -> None:
    if (at := data.find(b"\0")) >= 0:
        line = data.count(b"\n", 0, at) + 1
        raise InputError(f"Line {line:,} holds a null byte, which is not text. {_NOT_A_TABLE}")
    start = data[:1000].lstrip()
    if re.match(rb"(?i)<(!doctype|\?xml|html|table)\b", start):
        raise InputError(f"The file is a web page or XML, not a table. {_NOT_A_TABLE}")
    if re.match(rb'(\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*\[|\{\\rtf', start):
        raise InputError(f"The file is JSON or a formatted document, not a table. {_NOT_A_TABLE}")


def _find_separator(data: bytes) -> str:
    """The mark that cuts the most lines into the same number of cells."""
    sample = data[:1_000_000].decode(errors="ignore")
    if declared := re.match(r'(?i)"?sep=([,;\t|])', sample):
        return declared[1]
    sample = re.sub(r'"(?<![^,;\t|\n ]")[^"]*+(?:""[^"]*+)*+"', "q", sample)
    lines = [line for line in sample.split("\n", 300)[:-1] if line.strip()] or [sample]

    def agreement(separator: str) -> int:
        counts = Counter(line.count(separator) for line in lines if separator in line)
        return max(counts.values(), default=0)

    # A tie goes against the comma, which also turns up in numbers and sentences.
    best = max(SEPARATORS, key=agreement)
    if best in lines[0] and (best == "," or agreement(best) > 1 or len(lines) == 1):
        return best
    if best == "," and all(re.fullmatch(r"\s*-?[\d.]+(,\d+)?\s*", line) for line in lines[1:]):
        return ";" if agreement(",") else ","  # One column of numbers with decimal commas.
    if agreement(best) * 3 > len(lines):
        return best
    return next(mark for mark in ",;\t|" if not agreement(mark) or mark == "|")


def _cells_pattern(separator: str, padding: str) -> str:
    return f'(?:(?:{padding}{_QUOTED}{padding}|[^"{separator}\\n]*)[{separator}\\n])*'


# Arrow's patterns take linear time, and let other visitors' threads run meanwhile.
def _holds(data: bytes, pattern: str) -> bool:
    return bool(matches(pa.array([data]), pattern)[0])


def _replace(data: bytes, pattern: str, replacement: str) -> bytes:
    return pc.replace_substring_regex(pa.array([data]), pattern, replacement)[0].as_py()


def _refuse_stray_quote(data: bytes, separator: str) -> None:
    """Quotation marks may enclose cells or be plain characters (5'11"), but not both."""
    if _holds(data, f'(?:\\A|[{separator}\\n])"[^"\\n]*"[{separator}\\n]'):
        rest = _replace(data, rf"\A{_cells_pattern(separator, ' *')}", "")
        line = data.count(b"\n", 0, len(data) - len(rest)) + 1
        raise InputError(
            f'Line {line:,} has a stray quotation mark ("), so it is not clear where its cells '
            "end. Remove the mark, or open the file in a spreadsheet and save it again."
        )


def _split(data: bytes, separator: str, source: Source) -> Grid:
    characters = np.frombuffer(data, np.uint8)
    is_end, is_separator = characters == ord("\n"), characters == ord(separator)
    quoted = source.quotes != "literal" and b'"' in data
    if quoted:
        outside = ~np.logical_xor.accumulate(characters == ord('"'))
        is_end &= outside
        is_separator &= outside
    ends = np.flatnonzero(is_end)
    check_shape(1, int(np.count_nonzero(is_separator)) // len(ends))
    widths = np.diff(np.searchsorted(np.flatnonzero(is_separator), ends), prepend=0) + 1
    lengths, width = np.diff(ends, prepend=-1) - 1, int(widths.max())
    check_shape(len(ends), width, spare_rows=len(ends))
    check_shape(int(np.count_nonzero(lengths >= widths)), 1, spare_rows=1000)
    if widths.min() < width:
        # Arrow wants every row the same length.
        characters = np.insert(characters, np.repeat(ends, width - widths), ord(separator))

    names = [str(position) for position in range(width)]
    table = csv.read_csv(
        pa.BufferReader(pa.py_buffer(characters)),
        csv.ReadOptions(column_names=names, use_threads=False, block_size=len(characters) + 1),
        csv.ParseOptions(
            delimiter=separator, quote_char='"' if quoted else False, ignore_empty_lines=False
        ),
        csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    return Grid([Cells.of(column) for column in table.columns], source, widths, lengths == 0)
