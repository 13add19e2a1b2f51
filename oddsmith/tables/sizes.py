"""Refusals of files that are too large."""

from oddsmith.basics import limits
from oddsmith.basics.errors import InputError


def check_bytes(size: int, what: str = "The file") -> None:
    if size > limits.MAX_BYTES:
        raise InputError(
            f"{what} is larger than the limit of {limits.MAX_BYTES // limits.MEGABYTE} MB. "
            "Keep only the rows and columns that you need, and save it as CSV."
        )


def check_shape(rows: int, columns: int, *, spare_rows: int = 0) -> None:
    """`spare_rows` allows for headers and blank rows that have not been told from data yet."""
    if rows > limits.MAX_ROWS + spare_rows:
        raise InputError(
            f"The file has more than the limit of {limits.MAX_ROWS:,} rows. Use a sample of them."
        )
    if columns > limits.MAX_COLUMNS:
        raise InputError(
            f"The file has more than the limit of {limits.MAX_COLUMNS:,} columns. "
            "Keep only those that you need."
        )
    check_cells(rows * columns)


def check_cells(cells: int, limit: int = limits.MAX_CELLS) -> None:
    if cells > limit:
        raise InputError(
            f"The file spans more than the limit of {limit:,} cells, counting blank ones. "
            "Keep only the rows and columns that you need."
        )
