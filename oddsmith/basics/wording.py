"""Numbers and lists as they read in a sentence."""

import math
from collections.abc import Iterable

UNDEFINED = "undefined"


def number(value: float, digits: int = 3) -> str:
    """`digits` significant digits, never dropping a whole digit: 1234.5 reads 1,234."""
    if not math.isfinite(value):
        return UNDEFINED if math.isnan(value) else "too large to show"
    if value == 0:
        return "0"
    if not 1e-7 <= abs(value) < 1e15:
        return _minus(f"{value:.{digits - 1}e}")
    exponent = int(f"{value:.{digits - 1}e}".split("e")[1])
    return fixed(value, max(digits - 1 - exponent, 0))


def fixed(value: float, places: int) -> str:
    if math.isnan(value):
        return UNDEFINED
    return _minus(f"{round(value, places) + 0.0:,.{places}f}")


def plain(value: float) -> str:
    """A value that someone chose or typed, with no digits added."""
    if 0 < abs(value) < 1e-4:
        return _minus(f"{value:.15f}".rstrip("0") if abs(value) > 1e-9 else f"{value:.6g}")
    return _minus(f"{value + 0.0:.13g}")


def as_text(value: object) -> str:
    """A level as it is, or a number with no digits added."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    return _minus(f"{value:,}") if isinstance(value, int) else plain(value)


def percent(share: float, places: int = 1) -> str:
    return UNDEFINED if math.isnan(share) else f"{fixed(100 * share, places)}%"


def ratio(value: float) -> str:
    """An odds ratio, with enough digits to show how far it is from 1."""
    gap = abs(value - 1)
    if 0 < gap < 0.01:
        return fixed(value, min(1 - math.floor(math.log10(gap)), 8))
    return number(value)


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else fixed(p, 3)


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], most: int = 8, conjunction: str = "and") -> str:
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def _minus(text: str) -> str:
    return "−" + text[1:] if text.startswith("-") else text
