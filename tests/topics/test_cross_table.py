import pandas as pd
import pytest

from oddsmith import InputError
from tests.topics.against_r import Shown, loans

pytestmark = pytest.mark.r
TEST = "Chi-squared | {} | on {} degree"


def test_counts_shares_and_the_test(in_r):
    exhibit = Shown("cross_table", loans(), "region", "default")
    found = in_r("""counts <- table(loans$region, loans$y); test <- chisq.test(counts)
        list(cells = rows(rownames(counts), counts[, 1], prop.table(counts, 1)[, 1], counts[, 2],
                          prop.table(counts, 1)[, 2], rowSums(counts)),
             test = unname(c(test$statistic, test$parameter)), p = test$p.value)""")
    for level, *figures in found["cells"]:
        exhibit.assert_says(level + " | {} ({}) | {} ({}) | {}", figures)
    exhibit.assert_says(TEST, found["test"])
    exhibit.assert_says("p-value | {}", found["p"])
    heights = [100 * row[4] for row in found["cells"]]
    assert exhibit.figures[0]["data"][0]["y"] == pytest.approx(heights, abs=1e-3)
    assert "Yates" not in exhibit.text and "approximation" not in exhibit.text


def test_a_small_2_by_2_table_is_corrected_and_warned_of(upload, in_r):
    data = upload(pd.DataFrame({"a": list("xxxxxxxxyyyyyy"), "b": list("nnnnnnnynnyyyy")}))
    exhibit = Shown("cross_table", data, "a", "b")
    statistic, exact = in_r("""counts <- matrix(c(7, 2, 1, 4), 2)
        unname(c(suppressWarnings(chisq.test(counts))$statistic, fisher.test(counts)$p.value))""")
    exhibit.assert_says(TEST, statistic, 1)
    exhibit.assert_says("its p-value is {}.", exact)
    assert "Yates" in exhibit.text and "expected in 3 cells" in exhibit.text


def test_a_measurement_is_refused():
    with pytest.raises(InputError, match="income must be a category"):
        Shown("cross_table", loans(), "income", "default")
