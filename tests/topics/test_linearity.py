import pytest

from tests.topics.against_r import Shown, assert_points, income_models


@pytest.mark.r
def test_the_log_odds_seen_in_groups_and_the_models(in_r):
    model, data, *_ = Shown("linearity_check", income_models()[1]).figures[0]["data"]
    groups = """group <- group_of(loans$income, floor(sqrt(300)))
        x <- tapply(loans$income, group, mean); counts <- unclass(table(group, loans$y)) + 0.5;"""
    expected = "qlogis(tapply(fitted(income_logistic), group, mean))"
    assert_points(model, in_r(f"{groups} cbind(x, {expected})"))
    assert_points(data, in_r(f"{groups} cbind(x, log(counts[, 2] / counts[, 1]))"))
    reach = in_r(f"{groups} 2 * sqrt(rowSums(1 / counts))")
    assert data["error_y"]["array"] == pytest.approx(reach, abs=1e-4)
