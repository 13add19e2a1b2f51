import pytest

from tests.topics.against_r import Shown, assert_cells, split_models


@pytest.mark.r
def test_the_profile_table_is_rs_confint(in_r):
    (table,) = Shown("profile_odds_ratio_table", split_models()[1]).tables
    ratios = "exp(cbind(coef(logistic), suppressMessages(confint(logistic))))"
    assert_cells(table.rows, in_r(f"rows(names(coef(logistic)), {ratios})"))
