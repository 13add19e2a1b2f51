import numpy as np
import pytest

from tests.topics.against_r import BOTH_KINDS, Shown, assert_points, split_models


@pytest.mark.r
@pytest.mark.parametrize(("place", "kind"), BOTH_KINDS)
def test_calibration_groups_and_their_wilson_intervals(place, kind, in_r):
    exhibit = Shown("calibration_plots", split_models())
    groups = in_r(f"""
        p <- chance({kind}); group <- group_of(p, nrow(test) %/% 10)
        t(sapply(split(seq_along(p), group), function(i) {{
          interval <- suppressWarnings(prop.test(sum(test$y[i]), length(i), correct = FALSE))
          c(mean(p[i]), mean(test$y[i]), length(i), interval$conf.int)
        }}))""")
    predicted, observed, count, lower, upper = np.array(groups).T
    dots = exhibit.figures[place]["data"][1]
    assert_points(dots, np.c_[predicted, observed])
    assert dots["customdata"] == count.tolist()
    assert dots["error_y"]["array"] == pytest.approx(upper - observed, abs=1e-4)
    assert dots["error_y"]["arrayminus"] == pytest.approx(observed - lower, abs=1e-4)
    widest = groups[np.abs(observed - predicted).argmax()][:3]
    exhibit.assert_says("Widest gap: {} predicted and {} observed, in {} rows", widest)
