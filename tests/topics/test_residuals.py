import numpy as np
import pytest

from tests.topics.against_r import BOTH_KINDS, Shown, assert_points, split_models


@pytest.mark.r
@pytest.mark.parametrize(("place", "kind"), BOTH_KINDS)
def test_residuals_are_drawn_against_the_fitted_values(place, kind, in_r):
    (dots,) = Shown("residual_plots", split_models()).figures[place]["data"]
    assert_points(dots, in_r(f"cbind(fitted({kind}), resid({kind}, 'response'))"))


@pytest.mark.r
@pytest.mark.parametrize(("place", "kind"), BOTH_KINDS)
def test_binned_residuals_are_drawn_with_two_standard_errors(place, kind, in_r):
    exhibit = Shown("binned_residuals", [split_models()[place]])
    groups = in_r(f"""p <- round(fitted({kind}), 9); group <- group_of(p, floor(sqrt(nrow(train))))
        average <- function(x) tapply(x, group, mean)
        cbind(average(p), average(train$y - p),
              2 * sqrt(average(pmax(p * (1 - p), 0)) / tabulate(group)))""")
    fitted, residual, bound = np.array(groups).T
    band, dots = exhibit.figures[0]["data"]
    assert_points(dots, np.c_[fitted, residual])
    assert_points(band, np.r_[np.c_[fitted, bound], np.c_[fitted, -bound][::-1]])
    exhibit.assert_says("Outside the band: {} of {} groups", sum(abs(residual) > bound), len(bound))
