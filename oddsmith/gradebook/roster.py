"""Reads students' names from the CSV that Canvas's gradebook exports."""

import csv
import io
from collections.abc import Iterator, Mapping
from itertools import islice

from oddsmith.basics import limits
from oddsmith.basics.errors import InputError
from oddsmith.course.hand_in_lines import one_line
from oddsmith.tables.decoding import decode

# Each student's name, by Canvas ID.
Roster = Mapping[str, str]

_HEADERS = ("Student", "ID"), ("LastName", "FirstName", "ID")


def read_roster(raw: bytes) -> Roster:
    """Empty if the file is not a roster."""
    for separator in ",;":
        header = next(_rows(raw[:200].partition(b"\n")[0], separator), [])
        for start in _HEADERS:
            if tuple(header[: len(start)]) == start:
                return _students(raw, separator, len(start) - 1)
    return {}


def _students(raw: bytes, separator: str, id_column: int) -> Roster:
    too_large = InputError(
        f"A roster can have {limits.MAX_HAND_INS:,} students, and "
        f"{limits.MAX_SCRIPT_BYTES // limits.MEGABYTE} MB. Delete the columns after ID, or "
        "export one section at a time."
    )
    if len(raw) > limits.MAX_SCRIPT_BYTES:
        raise too_large
    # Rows such as Points Possible have no ID.
    rows = (r for r in _rows(raw, separator) if len(r) > id_column and r[id_column].isdecimal())
    students = list(islice(rows, limits.MAX_HAND_INS + 1))
    if len(students) > limits.MAX_HAND_INS:
        raise too_large
    names = {row[id_column]: one_line(", ".join(filter(None, row[:id_column]))) for row in students}
    return {key: name[: 2 * limits.MAX_NAME_LENGTH] for key, name in names.items() if name}


def _rows(raw: bytes, separator: str) -> Iterator[list[str]]:
    text, _ = decode(raw, errors="replace")
    try:
        yield from csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    except csv.Error:
        raise InputError("It is a damaged CSV file.") from None
