import pytest

from oddsmith.topics.browsing import page_count
from tests.topics.against_r import Shown, loans


@pytest.mark.r
@pytest.mark.parametrize(
    ("column", "descending", "order"),
    [
        (None, False, "seq_len(nrow(loans))"),
        ("age", True, "order(-loans$age)"),
        ("region", False, "order(loans$region)"),
    ],
)
def test_the_pages_hold_every_row_once_in_order(column, descending, order, in_r):
    pages = range(1, page_count(loans()) + 1)
    tables = [Shown("browse_rows", loans(), page, column, descending).tables[0] for page in pages]
    assert [int(row[0]) for table in tables for row in table.rows] == in_r(order)
    assert max(len(table.rows) for table in tables) == 20
