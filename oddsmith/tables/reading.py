"""What a student can ask of the reader, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from oddsmith.basics.errors import InputError

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}

Format = Literal["text", "excel", "spss", "stata"]
# How a file holds a column. A text file holds only "text", and leaves its reader to guess.
Stored = Literal["text", "number", "date", "logical"]


@dataclass(frozen=True)
class ReadOptions:
    """A student's corrections. None leaves the matter to the reader."""

    sheet: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    skip_rows: int | None = None
    # These count in every column. A blank cell is always missing.
    missing: tuple[str, ...] | None = None
    kinds: tuple[tuple[str, Literal["number", "category"]], ...] = ()
    merge_spellings: bool | None = None

    def __post_init__(self) -> None:
        if self.separator not in (None, *SEPARATORS):
            raise InputError("The separator must be a comma, a semicolon, a tab or a bar.")
        if self.decimal not in (None, ".", ","):
            raise InputError("The decimal mark must be a point or a comma.")
        if self.skip_rows is not None and self.skip_rows < 0:
            raise InputError("The number of rows to skip cannot be negative.")
        # A notebook will pass lists and dictionaries, which cannot be hashed.
        kinds = tuple(dict(self.kinds or ()).items())
        if any(kind not in ("number", "category") for _, kind in kinds):
            raise InputError("A column can be read as a “number” or as a “category”.")
        object.__setattr__(self, "kinds", kinds)
        if self.missing is not None:
            given = [self.missing] if isinstance(self.missing, str) else self.missing
            object.__setattr__(self, "missing", tuple(str(text).strip() for text in given))


@dataclass(frozen=True)
class Source:
    """Where the table lies in its file. Rows and columns count from 0."""

    format: Format
    encoding: str = "utf-8"
    quotes: Literal["plain", "spaced", "literal"] = "plain"
    carriage_returns: bool = False
    # The header's cells as written. None is a cell that does not hold text.
    headers: tuple[str | None, ...] = ()
    # The header's cells do not line up with the cells of every row below it.
    uneven: bool = False
    first_column: int = 0
    width: int = 0
    # Lines before the header, and through it. A quoted cell may take several.
    lines_above: int = 0
    lines_through_header: int = 0
    # Rows left out from among the data: as rows of the file, and as rows of the frame R reads.
    gaps: tuple[int, ...] = ()
    r_gaps: tuple[int, ...] = ()
    gaps_hold_text: bool = False
    has_footer: bool = False
    # The column that an SPSS file weights its cases by.
    weight: str = ""


@dataclass(frozen=True)
class Recipe:
    """The steps from one column of the file to one column of the table, in order."""

    position: int
    stored: Stored = "text"
    missing: tuple[str, ...] = ()
    padding: Literal["none", "plain", "unicode"] = "none"
    # Values made missing because the student asked for numbers.
    rejected: tuple[str, ...] = ()
    respellings: tuple[tuple[str, str], ...] = ()
    # Patterns and replacements that leave a plain number. None unless the cells are numbers.
    substitutions: tuple[tuple[str, str], ...] | None = None
    decimal: str = "."
    date_format: str | None = None
    labels: tuple[tuple[str, str], ...] = ()
    # The file has value labels for this column, whether or not they are used.
    labelled: bool = False


@dataclass(frozen=True, eq=False)
class Reading:
    """A table, and how it was read. All the text is plain, and may quote the file."""

    table: pd.DataFrame = field(repr=False)
    name: str
    options: ReadOptions
    sheets: tuple[str, ...]
    summary: str
    notes: tuple[str, ...]
    source: Source = field(repr=False)
    recipes: Mapping[str, Recipe] = field(repr=False)
