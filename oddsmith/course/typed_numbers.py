"""Reads a number as a student types it."""

import math
import re
import unicodedata

from oddsmith.basics.limits import MAX_ENTRY_LENGTH

_PERCENT = re.compile(r"\s*(%|per ?cent|percentage points?|points?|pp)$")
_GROUPED = {
    ",": re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?"),
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+,\d*"),
    " ": re.compile(r"[+-]?[1-9]\d{0,2}( \d{3})+([.,]\d*)?"),
}
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?")


def readings(entry: str, percent: bool = False) -> list[float]:
    """Every value that the entry can fairly mean; none if it is not a number.

    "1,180" has two. Where a percentage was asked for, so does a number with no % sign.
    """
    if len(entry) > MAX_ENTRY_LENGTH:
        return []
    text = unicodedata.normalize("NFKC", entry).lower().strip().lstrip("=≈~$€£ ")
    text = re.sub(r"^[−–—-]\s*", "-", text).replace("−", "-").replace("⁄", "/")
    text, has_percent = _PERCENT.subn("", text)
    top, slash, bottom = text.partition("/")
    found = _plain(top)
    if slash:
        found = [a / b for a in found for b in _plain(bottom) if b]
    if has_percent:
        found = [value / 100 for value in found]
    elif percent and not slash:
        found = [value / 100 for value in found] + [value for value in found if abs(value) < 1]
    return [value for value in found if math.isfinite(value)]


def _plain(text: str) -> list[float]:
    text = text.strip()
    spellings = [text.replace(mark, "") for mark, form in _GROUPED.items() if form.fullmatch(text)]
    if _DECIMAL.fullmatch(text):
        spellings.append(text)
    return [float(spelling.replace(",", ".")) for spelling in spellings]
