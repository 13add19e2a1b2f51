import pytest

from tests.topics.against_r import Shown, assert_cells, loans


@pytest.mark.r
def test_the_summary_of_a_number_and_of_a_category(in_r):
    exhibit = Shown("column_summary", loans(), ["age", "region"])
    ages = in_r("a <- na.omit(loans$age); c(300 - length(a), range(a), median(a), mean(a))")
    exhibit.assert_says("age | number | {} | {} to {}; median {}, mean {}", ages)
    regions = in_r("c(sum(is.na(loans$region)), tabulate(loans$region)[c(2, 1, 3)])")
    exhibit.assert_says("region | category | {} | North ({}), east ({}) and south ({})", regions)


@pytest.mark.r
def test_the_first_rows_are_rs_head(in_r):
    exhibit = Shown("first_rows", loans(), ["income", "owner"], 4)
    assert_cells(exhibit.tables[0].rows, in_r("rows(1:4, head(loans[c('income', 'owner')], 4))"))
    exhibit.assert_says("The first 4 of {} rows", in_r("nrow(loans)"))


@pytest.mark.r
def test_a_running_mean_shows_its_working(in_r):
    expected = in_r("x <- head(loans$income, 3); c(x, sum(x), mean(x), sum(x))")
    Shown("running_mean", loans(), "income", 3).assert_says(
        "Their values | {} {} {}\nSum | {}\nMean | {} | {} ÷ 3", expected
    )
