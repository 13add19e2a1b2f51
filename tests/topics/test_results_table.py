import pytest

from tests.topics.against_r import Shown, split_models


@pytest.mark.r
@pytest.mark.parametrize(
    ("interval", "method"), [("wald", "confint.default"), ("profile", "confint")]
)
def test_one_row_has_the_estimate_ratio_interval_and_p_value(interval, method, in_r):
    exhibit = Shown("results_table", split_models()[1], interval)
    expected = in_r(f"""found <- coef(summary(logistic))
        limits <- exp(suppressMessages({method}(logistic)))
        rows(rownames(found), found[, 1:2], exp(found[, 1]), limits, found[, 4])""")
    for term, *figures in expected:
        exhibit.assert_says(term + " | {} | {} | {} | {} to {} | {}", figures)
    assert exhibit.tables[0].copyable and "east for region" in exhibit.tables[0].caption
