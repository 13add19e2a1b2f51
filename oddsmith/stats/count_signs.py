"""Whether a table looks like counts. Fitted line by line, such a table gives a wrong answer."""

import math
import re
from collections.abc import Hashable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd

from oddsmith.stats.grouping import ROUNDED_SHARE, Grouping, is_proportion, off_whole
from oddsmith.stats.suggestions import OUTCOME_NAME
from oddsmith.tables.columns import as_numbers
from oddsmith.tables.labelled import WEIGHT

# A table of counts has a line for each combination of a few columns, so it is narrow and short.
MOST_COLUMNS = 15
MOST_LINES = 50_000
MOST_UNNAMED_LINES = 2_000
MOST_TRIAL_LINES = 1_000
MOST_CLASSES = 12
PAIRED_SHARE = 0.3
FULL_GRID = 0.75

Margins: TypeAlias = dict[Hashable, pd.Series]

_COUNT = re.compile(r"\b(freq\w*|counts?|n|nn|num|number|cases|weights?|wt|wgt|f|tally|total)\b")
_SURELY_COUNT = re.compile(r"freq|frequency|counts?")
_TRIALS = re.compile(
    r"\b(n|m|totals?|trials?|size|tested|exposed|attempts|applica\w+|at risk|number)\b"
)
_SUCCESSES = re.compile(
    r"success|\b(n?cases?|yes|r|y|s|hits?|made|wins?|events?)\b|dead|died|death|kill|surviv|admit|"
    r"accept|pass|respon|affected|positive|germ|cured"
)
_FAILURES = re.compile(
    r"fail|\b(n?controls?|no|not|non\w*|miss\w*|loss\w*)\b|alive|reject|denied|negative|unaffected"
)
_DEATHS, _SURVIVORS = re.compile(r"dead|died|death|kill"), re.compile(r"surviv")


@dataclass(frozen=True)
class CountSigns:
    """`grouping` has no outcome if it is a column of weights."""

    grouping: Grouping
    is_declared: bool = False

    @property
    def reason(self) -> str:
        name, successes = self.grouping.column, self.grouping.outcome
        if self.is_declared:
            return f"This SPSS file has its cases weighted by {name}."
        return (
            "This looks like a table of counts, with "
            + {
                "weights": f"{name} saying how many cases each line stands for.",
                "trials": f"{successes} counting the successes out of {name}.",
                "failures": f"{successes} counting the successes and {name} the failures.",
            }[self.grouping.kind]
        )

    @property
    def advice(self) -> str:
        """For a caller of `compare`."""
        found = self.grouping
        outcome = f"outcome={found.outcome!r}, " * found.has_successes
        return (
            f"{self.reason} If so, give {outcome}{found.kind}={found.column!r}: otherwise each "
            "line is fitted as one case, and the results are wrong."
        )


def count_signs(table: pd.DataFrame) -> CountSigns | None:
    if (declared := table.attrs.get(WEIGHT)) in table.columns:
        return CountSigns(Grouping("weights", declared, ""), is_declared=True)
    if table.shape[1] > MOST_COLUMNS or len(table) > MOST_LINES or not table.columns.is_unique:
        return None
    columns = dict(table.items())
    whole = {
        name: values
        for name, column in columns.items()
        if isinstance(name, str) and column.dtype.kind in "iuf"
        for values in [as_numbers(column)]
        if _could_count(values)
    }
    found = _successes(table, whole) or _weights(columns, list(whole))
    return CountSigns(found) if found else None


def _could_count(values: np.ndarray) -> bool:
    known = values[np.isfinite(values)]
    is_whole = (
        len(known) and known.min() >= 0 and known.max() > 1 and (known == known.round()).all()
    )
    return bool(is_whole) and not _numbers_the_rows(values)


def _numbers_the_rows(values: np.ndarray) -> bool:
    return len(values) > 3 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _words(name: str) -> str:
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)).lower()


def _successes(table: pd.DataFrame, whole: dict[str, np.ndarray]) -> Grouping | None:
    if len(table) > MOST_TRIAL_LINES:
        return None
    named = [name for name in whole if _SUCCESSES.search(_words(name))]
    failures = [name for name in whole if _FAILURES.search(_words(name))]
    if any(_DEATHS.search(_words(name)) for name in named):
        failures += [name for name in named if _SURVIVORS.search(_words(name))]
    named = [name for name in named if name not in failures]
    found = [Grouping("failures", other, name) for name in named for other in failures]
    for total in (name for name in whole if _TRIALS.search(_words(name))):
        shares = [name for name, column in table.items() if is_proportion(column)]
        within = [n for n in whole if n != total and not (whole[n] > whole[total]).any()]
        # A dose comes in a few even steps, and is usually the first column.
        likely = [n for n in within if n in named] or [
            n
            for n in within[::-1]
            if n != table.columns[0] and table[n].nunique() > len(table) ** 0.5
        ]
        likely += [
            n
            for n in shares
            if not off_whole(as_numbers(table[n]) * whole[total], ROUNDED_SHARE).any()
        ]
        found += [Grouping("trials", total, name) for name in likely[:1]]
    if not found or _has_class_column(table, strictly=found[0].outcome in named):
        return None
    return found[0]


def _has_class_column(table: pd.DataFrame, strictly: bool) -> bool:
    """Whether each line has its own outcome. A table of trials can still have a column like sex."""
    for name, column in table.items():
        if column.nunique() == 2:
            is_last = name == table.columns[-1]
            if OUTCOME_NAME.search(str(name)) or (not strictly and (is_last or len(table) > 60)):
                return True
    return False


def _weights(columns: Margins, whole: list[str]) -> Grouping | None:
    named = [name for name in whole if _COUNT.search(_words(name))]
    unnamed = [name for name in whole[-1:] if len(columns[name]) <= MOST_UNNAMED_LINES]
    for name in dict.fromkeys([*named, *unnamed]):
        # Row numbers, and percentages worked out from the counts, do not classify the lines.
        others = {n: c for n, c in columns.items() if n != name and not _is_derived(c, str(n))}
        in_words = {n: c for n, c in others.items() if c.dtype.kind not in "iuf"}
        is_plain = bool(_SURELY_COUNT.fullmatch(_words(name)))
        if is_plain and len(in_words) >= 2 and not pd.DataFrame(in_words).duplicated().any():
            others = in_words
        if len(others) >= 2 and _is_classified(others, name in named, is_plain):
            return Grouping("weights", name, "")
    return None


def _is_derived(column: pd.Series, name: str) -> bool:
    if column.dtype.kind not in "iuf":
        return False
    is_share = re.search(r"\b(percent\w*|pct|prop\w*|share|total)\b", _words(name)) or "%" in name
    return bool(is_share) or _numbers_the_rows(as_numbers(column))


def _is_classified(margins: Margins, is_named: bool, is_plain: bool) -> bool:
    """Whether these columns are the margins of a cross-table."""
    levels = {name: len(column.unique()) for name, column in margins.items()}
    outcomes = [n for n, count in levels.items() if 2 <= count <= (MOST_CLASSES if is_plain else 2)]
    if not outcomes:
        return False
    is_full = len(margins[outcomes[0]]) >= max(FULL_GRID * math.prod(levels.values()), 4)
    if not (is_named or is_full):
        return False
    lines = pd.DataFrame(margins)
    if (repeats := lines.duplicated()).any():
        # A margin may have been dropped, so only the plainest name and columns will do.
        are_words = all(column.dtype.kind not in "iuf" for column in margins.values())
        return is_plain and are_words and len(lines) <= MOST_CLASSES * (~repeats).sum()
    # Lines come in sets that differ only in their outcome.
    return any(
        lines.drop(columns=name).duplicated(keep=False).mean() >= PAIRED_SHARE for name in outcomes
    )
