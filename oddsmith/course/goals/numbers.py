"""Looks for a number among all that some code printed or assigned."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from oddsmith.course.goals.findings import MET, MISSING, NEAR
from oddsmith.course.grading import TWO_DECIMALS, is_near
from oddsmith.course.reports import Report

# Among more numbers than this, one would come within a tolerance by chance.
FEW = 12
MOST_IN_TEXT = 300
# R and Python agree on a fit to about this share.
AGREEMENT = 1e-5
_POSITION = re.compile(r"\[+[\d, ]*\]+")
_NUMBER = re.compile(
    r"(?<![\w.])-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?(?:e[-+]?\d+)?"
)


@dataclass(frozen=True)
class Shown:
    number: float
    among: int
    is_typed: bool

    @property
    def is_blunt(self) -> bool:
        """A 0 or a 1 turns up in most output, so it is no evidence of a rounded result."""
        return self.number in (0, 1)


def shown_numbers(report: Report) -> list[Shown]:
    typed = {abs(number) for number in report.typed}
    return [
        Shown(number, len(numbers), not from_data and abs(number) in typed)
        for numbers, from_data in _groups(report)
        for number in numbers
        if math.isfinite(number)
    ]


def _groups(report: Report) -> Iterator[tuple[Sequence[float], bool]]:
    yield from ((value.numbers, value.from_data) for value in report.values)
    for text in (text for text in report.texts if text.has_numbers):
        found = _NUMBER.findall(_POSITION.sub(" ", text.text))
        if len(found) <= MOST_IN_TEXT:
            yield [float(number.replace(",", "")) for number in found], text.from_data


def find(shown: Sequence[Shown], wanted: float, within: float, percent: bool = False) -> str:
    """MET, NEAR, "typed" or MISSING. With `percent`, 43.9 also stands for 0.439."""
    found = {
        "typed" if one.is_typed else finding
        for scale in ((1, 100) if percent else (1,))
        for one in shown
        if (finding := _compare(one, wanted * scale, within * scale))
    }
    return next((finding for finding in (MET, NEAR, "typed") if finding in found), MISSING)


def all_of(findings: Sequence[str]) -> str:
    if MISSING in findings:
        return "some_values" if {MET, NEAR} & set(findings) else MISSING
    return next((finding for finding in ("typed", NEAR) if finding in findings), MET)


def _compare(one: Shown, wanted: float, within: float) -> str:
    gap = abs(one.number - wanted)
    if is_near(one.number, wanted, AGREEMENT * abs(wanted) * bool(within)):
        return MET
    if one.is_blunt or not within or gap > max(within, abs(wanted) / 2):
        return ""
    _, digits, exponent = Decimal(repr(one.number).removesuffix(".0")).as_tuple()
    is_rounding = gap <= 0.5 * 10.0 ** min(int(exponent), 0) + AGREEMENT * abs(wanted)
    if is_rounding and (len(digits) > 1 or (one.among <= FEW and gap <= TWO_DECIMALS)):
        return MET
    return NEAR if one.among <= FEW and is_near(one.number, wanted, within) else ""
