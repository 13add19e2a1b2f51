"""Looks for a number among all that some code printed or assigned."""

import math
import re
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from weakref import WeakKeyDictionary

from cachetools import cached

from oddsmith.course.goals.findings import MET, MISSING, NEAR
from oddsmith.course.grading import NOISE, TWO_DECIMALS, is_near
from oddsmith.course.reports import Report

# Among more numbers than this, one would come within a tolerance by chance.
FEW = 12
# In a larger table or printout, one would be the answer rounded.
MOST_IN_TABLE = 60
MOST_IN_TEXT = 300
# R and Python agree on a fit to about this share.
AGREEMENT = 1e-5
_POSITION = re.compile(r"\[+[\d, ]*\]+")
_NUMBER = re.compile(
    r"(?<![\w.])-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?(?:e[-+]?\d+)?"
)


@dataclass(frozen=True)
class Shown:
    """`is_input` marks a list of typed numbers even where it stands beside data, as a column."""

    number: float
    among: int
    is_typed: bool
    is_input: bool
    may_be_rounded: bool

    @property
    def is_blunt(self) -> bool:
        """A 0 or a 1 turns up in most output, so it is no evidence of a rounded result."""
        return self.number in (0, 1)


# One report is looked through for each goal and for each of its mistakes.
@cached(WeakKeyDictionary(), key=lambda report: report, lock=threading.Lock())
def shown_numbers(report: Report) -> Sequence[Shown]:
    typed = {f"{number * scale:.9g}" for number in report.typed for scale in (1, 100, 0.01)}
    shown = []
    for group, from_data, may_be_rounded in _groups(report):
        marked = [(n, f"{abs(n):.9g}" in typed) for n in group if math.isfinite(n)]
        is_input = (len(group) > 1 or not from_data) and all(is_in for _, is_in in marked)
        shown += [
            Shown(number, len(group), is_in and not from_data, is_input, may_be_rounded)
            for number, is_in in marked
        ]
    return shown


def _groups(report: Report) -> Iterator[tuple[Sequence[float], bool, bool]]:
    for value in report.values:
        most = MOST_IN_TABLE if value.is_table else FEW
        yield value.numbers, value.from_data, len(value.numbers) <= most
    for text in (text for text in report.texts if text.has_numbers):
        found = _NUMBER.findall(_POSITION.sub(" ", text.text))
        if len(found) <= MOST_IN_TEXT:
            yield [float(number.replace(",", "")) for number in found], text.from_data, True


def find(shown: Sequence[Shown], wanted: float, within: float, percent: bool = False) -> str:
    """MET, NEAR, "typed" or MISSING. With `percent`, 43.9 also stands for 0.439."""
    found = set()
    for scale in (1, 100) if percent else (1,):
        target, reach = wanted * scale, max(within, abs(wanted) / 2, NOISE) * scale
        for one in (one for one in shown if abs(one.number - target) <= reach):
            if finding := _compare(one, target, within * scale):
                found.add("typed" if one.is_typed else finding)
    return next((finding for finding in (MET, NEAR, "typed") if finding in found), MISSING)


def all_of(findings: Sequence[str]) -> str:
    """One typed number among several may be a result too, as an intercept is a prediction."""
    half = len(findings) / 2
    if findings.count("typed") >= half:
        return "typed"
    if MISSING in findings:
        return "some_values" if findings.count(MISSING) <= half else MISSING
    return NEAR if NEAR in findings else MET


def _compare(one: Shown, wanted: float, within: float) -> str:
    gap = abs(one.number - wanted)
    if is_near(one.number, wanted, AGREEMENT * abs(wanted) * bool(within)):
        return MET
    if one.is_blunt or not one.may_be_rounded or not within:
        return ""
    _, digits, exponent = Decimal(repr(one.number).removesuffix(".0")).as_tuple()
    is_rounding = gap <= 0.5 * 10.0 ** min(int(exponent), 0) + AGREEMENT * abs(wanted)
    if is_rounding and (len(digits) > 1 or (one.among <= FEW and gap <= TWO_DECIMALS)):
        return MET
    return NEAR if one.among <= FEW and is_near(one.number, wanted, within) else ""
