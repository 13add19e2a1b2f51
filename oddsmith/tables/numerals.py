"""Numbers as people write them: 1,234.50, 1.234,50, $12, 45%, (3) and −3."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oddsmith.tables.cells import matches, translated

Substitutions = tuple[tuple[str, str], ...]

CURRENCY = "(?:(?:US|R|A|C|NZ|HK)?[$]|[€£¥₹₩₽₺₪₱₦฿]|USD|EUR|GBP|CHF|CAD|AUD|INR|Rs|kr|zł|Kč)"
_SPACE = "[ \u00a0\u202f\u2009]"
_SIGN = "[-+−–]"
_NINES = np.frombuffer(bytes.maketrans(b"012345678", b"9" * 9), np.uint8)


def _pattern(decimal: str) -> str:
    group = "," if decimal == "." else "[.]"
    whole = f"[0-9]+|[0-9]{{1,3}}(?:(?:{group}|{_SPACE}|['’])[0-9]{{3}})+"
    if decimal == ".":
        whole += "|[0-9]{1,2}(?:,[0-9]{2})+,[0-9]{3}"  # Lakhs and crores.
    digits = f"(?:(?:{whole})(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)"
    before, after = f"(?:{CURRENCY}{_SPACE}*)?", f"(?:{_SPACE}*(?:{CURRENCY}|%))?"
    forms = [
        f"{_SIGN}?{digits}[eE][-+]?[0-9]{{1,3}}",
        f"(?:{_SIGN}?{before}|{before}{_SIGN}){digits}{after}",
        f"{before}[(]{before}{digits}{after}[)]{after}",
        f"{before}{digits}-",
    ]
    return f"^(?:{'|'.join(forms)})$"


_PATTERNS = {decimal: _pattern(decimal) for decimal in ".,"}
_FIGURE = re.compile(
    "|".join([*_PATTERNS.values(), r"^\d{1,4}[-/.]\w{1,3}[-/.]\d{2}[\d\WTZAPM]*$"])
)


def looks_like_figure(text: str) -> bool:
    """Whether one cell is a number or a date, in any convention."""
    return len(text) < 60 and bool(_FIGURE.match(text))


class Figures:
    """A column's distinct values, judged by their shapes: 12.5 and 37.1 are both 99.9."""

    def __init__(self, values: pa.Array) -> None:
        self.values = values
        encoded = translated(values, _NINES).dictionary_encode()
        self._shapes, self._shape_of = encoded.dictionary, encoded.indices.to_numpy()
        self._fits = dict.fromkeys(".,", np.zeros(len(self._shapes), bool))
        if pc.any(pc.match_substring(self._shapes, "9")).as_py():
            self._fits = {mark: matches(self._shapes, _PATTERNS[mark]) for mark in ".,"}

    def readable(self, decimal: str) -> np.ndarray:
        """Which values are numbers, given the decimal mark."""
        return self._fits[decimal][self._shape_of]

    def has(self, pattern: str) -> bool:
        return bool(matches(self._shapes, pattern).any())

    def all_have(self, pattern: str) -> bool:
        return bool(matches(self._shapes, pattern).all())

    @cached_property
    def decimals(self) -> str:
        """The decimal marks with which every value is a number."""
        marks = "".join(mark for mark in ".," if self._fits[mark].all())
        if len(marks) == 2 and self.has("[.,]"):
            # Thousands never start at zero, so 0,125 settles the matter.
            for mark in marks:
                if matches(self.values, f"^[^0-9]*0[{mark}]").any():
                    return mark
        return marks

    @property
    def is_ambiguous(self) -> bool:
        return len(self.decimals) == 2 and self.has("[.,]")

    def units(self) -> set[str]:
        """The currency and percent signs in use. Bare numbers beside percentages count as ""."""
        shapes = self._shapes.filter(self._fits["."] | self._fits[","]).to_pylist()
        units = {unit for shape in shapes for unit in re.findall(f"{CURRENCY}|%", shape)}
        return units | {""} if "%" in units and not all("%" in s for s in shapes) else units

    def substitutions(self, decimal: str) -> Substitutions:
        """What leaves a plain number. R and Python read these patterns as Arrow does."""
        steps = []
        if self.has("[(−–]"):
            steps.append(("[(−–]", "-"))
        if self.has("-$"):
            steps.append(("^(.*)-$", r"-\1"))
        if self.has(f"[^9{decimal}eE+-]"):
            exponent = "eE" if self.has("9[eE][-+9]") else ""
            steps += [("EUR", "")] if exponent and self.has("EUR") else []
            steps.append((f"[^0-9{decimal}{exponent}-]", ""))
        if decimal == "," and self.has(","):
            steps.append((",", "."))
        return tuple(steps)


def to_numbers(values: pa.Array, substitutions: Substitutions) -> np.ndarray:
    for pattern, replacement in substitutions:
        replace = pc.replace_substring if pattern == "," else pc.replace_substring_regex
        values = replace(values, pattern, replacement)
    return values.cast(pa.float64()).to_numpy()


def choose_decimal(columns: Sequence[Figures], separator: str | None) -> tuple[str, bool]:
    """The file's decimal mark, and whether its numbers leave no doubt."""
    points, commas = (sum(column.decimals == mark for column in columns) for mark in ".,")
    if points or commas:
        comma_wins = not points if separator == "," else commas > points
        return "," if comma_wins else ".", not (points and commas)
    doubtful = [column for column in columns if column.is_ambiguous]
    if separator == "," or not doubtful:
        return ".", not any(column.has(",") for column in doubtful)
    # 850 beside 1.200 suggests thousands, as 1.200 would otherwise have been written 1.2.
    for column in doubtful:
        if column.has("^[^9]*999[^9]*$") and separator is not None:
            return "." if column.has(",") else ",", False
    return "," if separator == ";" and any(column.has(",") for column in doubtful) else ".", False
