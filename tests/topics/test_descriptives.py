import pytest

from tests.topics.against_r import Shown, assert_cells, loans


@pytest.mark.r
def test_summaries_are_rs(in_r):
    exhibit = Shown("summary_statistics", loans(), ["income", "age"])
    expected = in_r("""rows(c("income", "age"), t(sapply(loans[c("income", "age")], function(all) {
        x <- all[!is.na(all)]; c(length(x), sum(is.na(all)), mean(x), sd(x), quantile(x))
    })))""")
    assert_cells(exhibit.tables[0].rows, expected)
