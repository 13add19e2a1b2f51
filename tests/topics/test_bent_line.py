import pytest

from tests.topics.against_r import Shown, assert_points


@pytest.mark.r
def test_the_bent_points_their_line_and_their_residuals(in_r):
    exhibit = Shown("line_and_residuals", 0.6)
    fit = """set.seed(4); x <- steps(c(0, 10))
        y <- 3 * x + 0.6 * (x - 5)^2 + qnorm(sample(80) / 81); m <- lm(y ~ x);"""
    (points, line), (residuals,) = (figure["data"] for figure in exhibit.figures)
    assert_points(points, in_r(f"{fit} cbind(x, y)"))
    assert_points(line, in_r(f"{fit} cbind(x, fitted(m))"))
    assert_points(residuals, in_r(f"{fit} cbind(fitted(m), resid(m))"))
    exhibit.assert_says("R² is {}", in_r(f"{fit} summary(m)$r.squared"))
