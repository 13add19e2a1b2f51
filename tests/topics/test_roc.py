import numpy as np
import pytest

from tests.topics.against_r import Shown, assert_points, split_models


@pytest.mark.r
def test_the_curve_has_rs_area_and_the_mark_is_at_the_threshold(in_r):
    exhibit = Shown("roc_curves", split_models()[1:], 0.4)
    _, curve, mark = exhibit.figures[0]["data"]
    area = in_r("score(chance(logistic), test$y)[[1]]")
    assert np.trapezoid(curve["y"], curve["x"]) == pytest.approx(area, abs=1e-4)
    exhibit.assert_says("(AUC) is {} for the logistic", area)
    assert_points(mark, in_r("unname(tapply(chance(logistic) >= 0.4, test$y, mean))"))
