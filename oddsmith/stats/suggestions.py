"""First guesses for a fresh upload. The student sees them and can change them."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from oddsmith.tables.columns import as_numbers, kind_of

OUTCOME_NAME = re.compile(
    r"^y$|outcome|target|label|response|result|churn|default|surviv|admit|attrition|diagnos|pass$|spam",
    re.I,
)
_YES = ("1", "yes", "true", "y", "ja", "oui", "sí", "pass", "passed", "positive", "success")
_NEGATED = re.compile(r"^(no|not|non|un|dis|never|reject|den(y|ied)|declin|refus|fail)", re.I)


def likely_outcome(table: pd.DataFrame) -> str:
    """A two-valued column: one named like an outcome, or else the last."""
    columns = [name for name, column in table.items() if kind_of(column) != "date"] or list(table)
    binary = [name for name in columns if table[name].nunique() == 2]
    named = [name for name in binary if OUTCOME_NAME.search(name)]
    return (named or binary or columns)[-1]


def likely_positive(levels: Sequence[str]) -> str:
    affirmed = [level for level in levels if level.casefold() in _YES]
    if "2" in levels and "0" not in levels:
        return levels[-1]
    return (affirmed or [level for level in levels if not _NEGATED.match(level)] or levels)[-1]


def likely_cut(column: pd.Series) -> float:
    """The median, or the next value up if no row would fall below it."""
    values = as_numbers(column.dropna())
    middle = float(np.median(values))
    return (
        middle
        if middle > values.min()
        else float(values[values > middle].min(initial=values.max()))
    )
