"""Finds the column of counts in a cross-table that has been written one cell to a line."""

import math
import re
from collections.abc import Hashable, Iterator
from typing import TypeAlias

import numpy as np
import pandas as pd

from oddsmith.tables.columns import as_numbers

MOST_UNNAMED_LINES = 2_000
MOST_CLASSES = 12
PAIRED_SHARE = 0.3
FULL_GRID = 0.75
# Ordinary rows that should give this many alike pairs give none about one time in fifty.
MISSED_REPEATS = 4

Margins: TypeAlias = dict[Hashable, pd.Series]

_COUNT = re.compile(r"\b(freq\w*|counts?|n|nn|num|number|cases|weights?|wt|wgt|f|tally|total)\b")
_SURELY_COUNT = re.compile(r"freq|frequency|counts?")
_SHARE = re.compile(r"\b(percent\w*|pct|prop\w*|share|total)\b")


def words_in(name: str) -> str:
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)).lower()


def numbers_the_rows(values: np.ndarray) -> bool:
    return len(values) > 3 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def count_column(table: pd.DataFrame, whole: list[str]) -> str | None:
    """One of the `whole` columns. A name like a count's only lowers the bar for the shape."""
    named = [name for name in whole if _COUNT.search(words_in(name))]
    unnamed = []
    if whole and len(table) <= MOST_UNNAMED_LINES:
        # Counts vary more than the codes of a margin do, but a dose can vary more still.
        unnamed = [max(whole[::-1], key=lambda name: table[name].nunique()), whole[-1]]
    for name in dict.fromkeys([*named, *unnamed]):
        is_plain = bool(_SURELY_COUNT.fullmatch(words_in(name)))
        for margins, is_named in _readings(table, name, name in named, is_plain):
            if _is_classified(margins, is_named, is_plain):
                return name
    return None


def _readings(
    table: pd.DataFrame, name: str, is_named: bool, is_plain: bool
) -> Iterator[tuple[Margins, bool]]:
    """The columns that might classify the lines, and whether the name can vouch for them."""
    others = {n: c for n, c in table.items() if n != name and not _is_derived(c, str(n))}
    in_words = {n: c for n, c in others.items() if c.dtype.kind not in "iuf"}
    if is_plain and len(in_words) >= 2 and not pd.DataFrame(in_words).duplicated().any():
        yield in_words, is_named
    yield others, is_named
    # Fractions may be shares or residuals, under any name.
    yield {n: c for n, c in others.items() if n in in_words or not (c % 1).any()}, False


def _is_derived(column: pd.Series, name: str) -> bool:
    """Row numbers, and percentages worked out from the counts, do not classify the lines."""
    if column.dtype.kind not in "iuf":
        return False
    is_share = _SHARE.search(words_in(name)) or "%" in name
    return bool(is_share) or numbers_the_rows(as_numbers(column))


def _is_classified(margins: Margins, is_named: bool, is_plain: bool) -> bool:
    """Whether these columns are the margins of a cross-table."""
    levels = {name: len(column.unique()) for name, column in margins.items()}
    if sum(count > 1 for count in levels.values()) < 2:
        return False
    are_classes = max(levels.values()) <= MOST_CLASSES
    most = MOST_CLASSES if is_plain or are_classes else 2
    outcomes = [name for name, count in levels.items() if 2 <= count <= most]
    if not outcomes:
        return False
    size, cells = len(margins[outcomes[0]]), math.prod(levels.values())
    is_full = size >= max(FULL_GRID * cells, 4)
    should_repeat = are_classes and math.comb(size, 2) >= MISSED_REPEATS * cells
    if not (is_named or is_full or should_repeat):
        return False
    lines = pd.DataFrame(margins)
    if (repeats := lines.duplicated()).any():
        # A margin may have been dropped, so only the plainest name and columns will do.
        are_words = all(column.dtype.kind not in "iuf" for column in margins.values())
        return is_named and is_plain and are_words and size <= MOST_CLASSES * (~repeats).sum()
    # Lines come in sets that differ only in their outcome.
    return any(
        lines.drop(columns=name).duplicated(keep=False).mean() >= PAIRED_SHARE for name in outcomes
    )
