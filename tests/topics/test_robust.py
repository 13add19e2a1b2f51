import pytest

from tests.topics.against_r import Shown, assert_cells, split_models


@pytest.mark.r
def test_the_robust_table_is_the_sandwich_packages(in_r):
    expected = in_r("""s <- coef(summary(linear)); se <- sqrt(diag(sandwich::vcovHC(linear)))
        rows(rownames(s), s[, 1:2], se, s[, 4], 2 * pt(-abs(s[, 1] / se), linear$df.residual))""")
    assert_cells(Shown("robust_errors", split_models()[0]).tables[0].rows, expected)
