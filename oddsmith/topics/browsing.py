"""The whole table, a page at a time, so that a browser is sent only what it shows."""

import numpy as np

from oddsmith.basics.wording import counted
from oddsmith.datasets import Dataset
from oddsmith.display.parts import Part
from oddsmith.stats.preparation import column_of
from oddsmith.tables.columns import as_levels, kind_of
from oddsmith.topics.columns import row_table
from oddsmith.topics.registry import exhibit

MOST_PAGE_ROWS = 20
MOST_PAGE_CELLS = 6_000


def page_rows(data: Dataset) -> int:
    return min(MOST_PAGE_CELLS // len(data.table.columns), MOST_PAGE_ROWS)


def page_count(data: Dataset) -> int:
    return -(-len(data.table) // page_rows(data))


def _order(data: Dataset, name: str, descending: bool) -> np.ndarray:
    """Missing values come last, and equal ones keep the file's order."""
    column = column_of(data.table, name)
    keys = as_levels(column)[0] if kind_of(column) == "category" else column.rank().to_numpy()
    order = np.lexsort((-keys if descending else keys, column.isna().to_numpy()))
    return order.astype(np.int32)


@exhibit
def browse_rows(
    data: Dataset, page: int = 1, sort_by: str | None = None, descending: bool = False
) -> list[Part]:
    """One page of the table, in the file's order or sorted by a column."""
    total, size = len(data.table), page_rows(data)
    start = (min(max(page, 1), page_count(data)) - 1) * size
    places = np.arange(start, min(start + size, total))
    caption = f"{start + 1:,} to {places[-1] + 1:,} of {counted(total, 'row')}"
    if sort_by:
        key = "order", data.key, sort_by, descending
        places = data.memo.get(key, lambda: _order(data, sort_by, descending))[places]
        caption += f", sorted by {sort_by}"
    return [row_table(data.table.iloc[places], f"{caption}.")]
