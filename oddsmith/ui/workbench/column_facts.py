"""What the model's form needs to know about a column, worked out once."""

from dataclasses import dataclass

import pandas as pd

from oddsmith.basics import limits
from oddsmith.datasets import Dataset
from oddsmith.stats.suggestions import likely_cut
from oddsmith.tables.columns import as_levels, kind_of


@dataclass(frozen=True)
class ColumnFacts:
    """`levels` is empty where there are too many to offer."""

    is_number: bool
    distinct: int
    levels: tuple[str, ...]
    middle: float

    @property
    def could_be_levels(self) -> bool:
        """Whether it is a category, or a number with so few values that they may be codes."""
        return bool(self.levels) and not (self.is_number and self.distinct > limits.MAX_CODES)


def facts(data: Dataset, name: str) -> ColumnFacts:
    return data.memo.get(("facts", name), lambda: _facts(data.table[name]))


def _facts(column: pd.Series) -> ColumnFacts:
    distinct, is_number = column.nunique(), kind_of(column) == "number"
    levels = as_levels(column)[1] if distinct <= limits.MAX_TERMS else ()
    return ColumnFacts(
        is_number, distinct, levels, likely_cut(column) if is_number and distinct else 0.0
    )


def columns_of(data: Dataset, *kinds: str) -> list[str]:
    return data.memo.get(
        ("columns", kinds),
        lambda: [name for name, column in data.table.items() if kind_of(column) in kinds],
    )
