import pytest

from tests.topics.against_r import (
    BOTH_KINDS,
    Shown,
    assert_cells,
    assert_points,
    income_models,
    split_models,
)


@pytest.mark.r
@pytest.mark.parametrize(("place", "kind"), BOTH_KINDS)
def test_matched_cutoffs_flag_the_same_rows(place, kind, in_r):
    exhibit = Shown("matched_cutoffs", income_models(), 45_000)
    cutoff = in_r(f"chance(income_{kind}, rows(income = 45000))")
    flagged = in_r("sum(loans$income <= 45000)")
    exhibit.assert_says(f"{kind.capitalize()} cutoff | {{}} | flags {{}} rows", cutoff, flagged)
    curve, mark = exhibit.figures[0]["data"][1 + 2 * place :][:2]
    along = f"x <- steps(loans$income); cbind(x, chance(income_{kind}, rows(income = x)))"
    assert_points(curve, in_r(along))
    assert_points(mark, [45_000, cutoff])
    shaded = exhibit.figures[0]["layout"]["shapes"][0]
    assert [shaded["x0"], shaded["x1"]] == [in_r("min(loans$income)"), 45_000]


@pytest.mark.r
def test_the_share_flagged_at_each_cutoff(in_r):
    exhibit = Shown("flagged_shares", split_models(), [0.25, 0.6])
    share = "share <- function(m, cuts) sapply(cuts, function(cut) mean(chance(m) >= cut));"
    table = in_r(f"{share} x <- c(0.25, 0.6); cbind(x, share(linear, x), share(logistic, x))")
    assert_cells(exhibit.tables[0].rows, table)
    for curve, kind in zip(exhibit.figures[0]["data"][::2], ("linear", "logistic"), strict=True):
        assert_points(curve, in_r(f"{share} x <- 0:200 / 200; cbind(x, share({kind}, x))"))
    exhibit.assert_says("in {} of these {} test rows", in_r("c(mean(test$y), nrow(test))"))
