import pytest

from tests.topics.against_r import Shown, assert_points, loans


@pytest.mark.r
def test_histograms_count_as_r_does(in_r):
    exhibit = Shown("histograms", loans(), ["income", "region"], 7)
    incomes, regions = (figure["data"][0] for figure in exhibit.figures)
    bins = "h <- hist(loans$income, steps(loans$income, 8), right = FALSE, plot = FALSE);"
    assert_points(incomes, in_r(f"{bins} cbind(h$mids, h$counts)"))
    assert_points(regions, in_r("cbind(0:2, tabulate(loans$region))"))
    assert exhibit.figures[1]["layout"]["xaxis"]["ticktext"] == in_r("levels(loans$region)")
