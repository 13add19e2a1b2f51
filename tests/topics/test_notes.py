import pytest

from tests.topics.against_r import Shown, loan_models, split_models


@pytest.mark.r
def test_the_notes_count_the_rows_left_out_and_the_rows_looked_at(in_r):
    lost = in_r("length(glm(y ~ age + region, binomial, loans)$na.action)")
    exhibit = Shown("fit_notes", loan_models("age", "region")[1])
    exhibit.assert_says("{} of 300 rows were left out", lost)
    Shown("all_rows_note", split_models()[1]).assert_says("all {} rows", in_r("nrow(loans)"))
