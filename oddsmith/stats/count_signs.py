"""Whether a table looks like counts. Fitted line by line, such a table gives a wrong answer."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from oddsmith.stats.count_shape import count_column, numbers_the_rows, words_in
from oddsmith.stats.grouping import ROUNDED_SHARE, Grouping, is_proportion, off_whole
from oddsmith.stats.suggestions import OUTCOME_NAME
from oddsmith.tables.columns import as_numbers
from oddsmith.tables.labelled import WEIGHT

# A table of counts has a line for each combination of a few columns, so it is narrow and short.
MOST_COLUMNS = 15
MOST_LINES = 50_000
MOST_TRIAL_LINES = 1_000
# With more columns than this, one can bound another by chance, so its name must say so too.
MOST_UNNAMED = 4

_TRIALS = re.compile(
    r"\b(n|m|tot|totals?|trials?|size|tested|exposed|attempts|applica\w+|at risk|number)\b"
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
            "line is taken for one case, and the results are wrong."
        )


def count_signs(table: pd.DataFrame) -> CountSigns | None:
    if (declared := table.attrs.get(WEIGHT)) in table.columns:
        return CountSigns(Grouping("weights", declared, ""), is_declared=True)
    if table.shape[1] > MOST_COLUMNS or len(table) > MOST_LINES or not table.columns.is_unique:
        return None
    whole = {
        name: values
        for name, column in table.items()
        if isinstance(name, str) and column.dtype.kind in "iuf"
        for values in [as_numbers(column)]
        if _could_count(values)
    }
    if found := _successes(table, whole):
        return CountSigns(found)
    name = count_column(table, list(whole))
    return None if name is None else CountSigns(Grouping("weights", name, ""))


def _could_count(values: np.ndarray) -> bool:
    known = values[np.isfinite(values)]
    is_whole = (
        len(known) and known.min() >= 0 and known.max() > 1 and (known == known.round()).all()
    )
    return bool(is_whole) and not numbers_the_rows(values)


def _successes(table: pd.DataFrame, whole: dict[str, np.ndarray]) -> Grouping | None:
    if len(table) > MOST_TRIAL_LINES:
        return None
    named = [name for name in whole if _SUCCESSES.search(words_in(name))]
    failures = [name for name in whole if _FAILURES.search(words_in(name))]
    if any(_DEATHS.search(words_in(name)) for name in named):
        failures += [name for name in named if _SURVIVORS.search(words_in(name))]
    named = [name for name in named if name not in failures]
    found = [Grouping("failures", other, name) for name in named for other in failures]
    totals = [name for name in whole if _TRIALS.search(words_in(name))]
    unnamed = [name for name in whole if name not in totals and table.shape[1] <= MOST_UNNAMED]
    for total in totals + unnamed:
        within = [n for n in whole if n != total and not (whole[n] > whole[total]).any()]
        # A dose comes in a few even steps, and is usually the first column.
        likely = [n for n in within if n in named] or [
            n
            for n in within[::-1]
            if n != table.columns[0] and table[n].nunique() > len(table) ** 0.5
        ]
        if total in unnamed:
            likely = [n for n in likely if _is_ceiling(whole[total], whole[n])]
        else:
            likely += [n for n, column in table.items() if _is_share_of(whole[total], column)]
        found += [Grouping("trials", total, name) for name in likely[:1]]
    if not found or _has_class_column(table, strictly=found[0].outcome in named):
        return None
    return found[0]


def _is_share_of(trials: np.ndarray, column: pd.Series) -> bool:
    return is_proportion(column) and not off_whole(as_numbers(column) * trials, ROUNDED_SHARE).any()


def _is_ceiling(trials: np.ndarray, successes: np.ndarray) -> bool:
    """Whether the successes reach the trials, or climb toward a number of them that is fixed."""
    is_met = (successes == trials).any() and (successes < trials / 2).any()
    return bool(is_met or (np.ptp(trials) == 0 and np.ptp(successes) >= trials[0] / 2))


def _has_class_column(table: pd.DataFrame, strictly: bool) -> bool:
    """Whether each line has its own outcome. A table of trials can still have a column like sex."""
    for name, column in table.items():
        if column.nunique() == 2:
            is_last = name == table.columns[-1]
            if OUTCOME_NAME.search(str(name)) or (not strictly and (is_last or len(table) > 60)):
                return True
    return False
