"""R's report of what some code produced, as r/report/ writes it. It comes from a browser."""

import math
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_REPORT_BYTES

Numbers = Annotated[tuple[float, ...], Meta(max_length=2000)]
Name = Annotated[str, Meta(max_length=200)]
Count = Annotated[int, Meta(ge=0, le=2**53)]


class Outline(Struct, frozen=True):
    """A vector, whatever its order. A factor's or a text's numbers are its levels', from 1.

    `counts` has one for each distinct value, lowest first, if there are few.
    """

    count: Count
    mean: float
    sd: float
    low: float
    high: float
    kind: Literal["number", "factor", "text"] = "number"
    counts: Numbers = ()

    @classmethod
    def of(cls, values: np.ndarray) -> "Outline":
        known = values[np.isfinite(values)].astype(float)
        if len(known) < 2:
            return cls(len(known), math.nan, math.nan, math.nan, math.nan)
        return cls(len(known), known.mean(), known.std(ddof=1), known.min(), known.max())

    def is_like(self, other: "Outline", slack: float = 1e-6) -> bool:
        """`slack` is in standard deviations."""
        ours, theirs = ((o.mean, o.sd, o.low, o.high) for o in (self, other))
        reach = slack * other.sd + 1e-9 * abs(other.mean)
        gaps = (abs(a - b) for a, b in zip(ours, theirs, strict=True))
        return self.count == other.count and all(gap <= reach for gap in gaps)

    def lowered(self) -> "Outline":
        """Less 1, which turns two levels into 0 and 1."""
        return Outline(self.count, self.mean - 1, self.sd, self.low - 1, self.high - 1)


class Column(Outline, frozen=True):
    """One that the code added to a table, or changed."""

    name: Name = ""


class Value(Struct, frozen=True):
    """A vector that was printed or assigned. Only a short one lists its `numbers`.

    It `is_one_sided` if it is tabulated against something that has a single value.
    """

    from_data: bool
    is_table: bool = False
    is_interval: bool = False
    is_one_sided: bool = False
    numbers: Annotated[tuple[float, ...], Meta(max_length=200)] = ()
    outline: Outline | None = None


class Text(Struct, frozen=True):
    """What one statement printed. `has_numbers` is false if a `Value` gives them better."""

    text: Annotated[str, Meta(max_length=20_000)]
    has_numbers: bool
    from_data: bool


class Variable(Struct, frozen=True):
    """A column of a model's frame. `cells` are left out of a large model that uses every row."""

    name: Name
    outline: Outline
    cells: Annotated[tuple[float | str, ...], Meta(max_length=120_000)] = ()


class Fitted(Struct, frozen=True):
    """A model that the code fitted (`is_new`) or used. Its first variable is the outcome.

    "gaussian" is a line from glm(), and "other" any further family or link. `names` are the objects
    that hold it at the end, and `statistics` its terms' t or z.
    """

    kind: Literal["linear", "gaussian", "logistic", "other", "failed"]
    is_new: bool
    rows: Count
    variables: Annotated[tuple[Variable, ...], Meta(min_length=1, max_length=500)]
    rank: Count = 0
    deviance: float = math.nan
    coefficients: Numbers = ()
    statistics: Numbers = ()
    names: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()


class Mark(Struct, frozen=True):
    """One layer of a plot. Points and lines give a few of their places, and an outline of all.

    Bins run from `x` to `ends`. For bins, bars and boxes, `y` is the count, height and median.
    `is_glm` marks a line that ggplot2 fitted with glm().
    """

    kind: Literal["bins", "bars", "boxes", "points", "line"]
    y: Numbers
    x: Numbers = ()
    ends: Numbers = ()
    across: Outline | None = None
    up: Outline | None = None
    covariance: float = math.nan
    is_glm: bool = False

    def __post_init__(self) -> None:
        sizes = {"bins": (self.x, self.ends), "points": (self.x,), "line": (self.x,)}
        if any(len(part) != len(self.y) for part in sizes.get(self.kind, ())):
            raise ValueError("its parts differ in length")


class Report(Struct, frozen=True, eq=False, weakref=True):
    """`typed` are the numbers written in the code, and `predicted` those from predict.lm().

    `newdata` says how each predict() went: with "none", "misnamed" columns, rows "overlapping" the
    training rows, or a model "tied" to one table by `a$y ~ a$x`. `unseeded` means a random draw
    before any seed. Code that `is_blank` has only comments, and `stored_plot` is a ggplot assigned.
    """

    failed: bool
    drew: bool = False
    unseeded: bool = False
    is_blank: bool = False
    stored_plot: bool = False
    typed: Numbers = ()
    predicted: Numbers = ()
    newdata: Annotated[tuple[str, ...], Meta(max_length=5)] = ()
    models: Annotated[tuple[Fitted, ...], Meta(max_length=12)] = ()
    values: Annotated[tuple[Value, ...], Meta(max_length=400)] = ()
    texts: Annotated[tuple[Text, ...], Meta(max_length=40)] = ()
    columns: Annotated[tuple[Column, ...], Meta(max_length=200)] = ()
    marks: Annotated[tuple[Mark, ...], Meta(max_length=60)] = ()


def read_report(text: object) -> Report:
    if not isinstance(text, str) or len(text) > MAX_REPORT_BYTES:
        raise InputError("Your code made too much to check. Keep to what the task asks for.")
    try:
        # JSON has no NaN, so R writes it as text.
        return msgspec.json.decode(text, type=Report, strict=False)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise InputError("R's results did not arrive whole. Check your code again.") from None
