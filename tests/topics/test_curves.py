import numpy as np
import pytest

from tests.topics.against_r import BOTH_KINDS, Shown, assert_points, loan_models, split_models


@pytest.mark.r
@pytest.mark.parametrize(("place", "kind"), BOTH_KINDS)
def test_a_curve_and_its_band_with_the_other_predictors_held(place, kind, in_r):
    exhibit = Shown("fit_curves", split_models(), "age", {"region": "south"}, [40], "shares")
    dots, band, curve, *_, mark = exhibit.figures[place]["data"]
    held = "arrears = median(train$arrears), region = 'south'"
    fit = f"x <- steps(train$age); b <- band({kind}, rows(age = x, {held}));"
    assert_points(dots, in_r("shares(train$age, train$y)"))
    assert_points(curve, in_r(f"{fit} cbind(x, b[, 1])"))
    assert_points(band, in_r(f"{fit} cbind(c(x, rev(x)), c(b[, 3], rev(b[, 2])))"), share=1e-3)
    assert_points(mark, in_r(f"c(40, chance({kind}, rows(age = 40, {held})))"))
    ends = in_r(f"{fit} c(b[1, 1], x[1], b[80, 1], x[80])")
    exhibit.assert_says(f"{kind} model predicts {{}} where age is {{}} and {{}} at {{}}", ends)
    exhibit.assert_says("hold arrears = {} and region = south", in_r("median(train$arrears)"))


@pytest.mark.r
def test_a_category_gets_a_point_and_an_interval_for_each_level(in_r):
    dots, points = Shown("fit_curves", loan_models("region")[1:]).figures[0]["data"]
    fit = "band(glm(y ~ region, binomial, loans), rows(region = levels(loans$region)))"
    middle, lower, upper = np.array(in_r(fit)).T
    assert_points(dots, in_r("cbind(0:2, tapply(loans$y, loans$region, mean))"))
    assert points["y"] == pytest.approx(middle, abs=1e-4)
    assert points["error_y"]["array"] == pytest.approx(upper - middle, abs=1e-4)
    assert points["error_y"]["arrayminus"] == pytest.approx(middle - lower, abs=1e-4)
