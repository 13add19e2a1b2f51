import pytest

from oddsmith.stats.preparation import Condition, Keep
from tests.topics.against_r import Shown, assert_points, income_models, loan_models, loans


@pytest.mark.r
@pytest.mark.parametrize("put_back", [True, False])
def test_the_curve_with_and_without_the_far_rows(put_back, in_r):
    near = loans().prepared(Keep((Condition("income", "<", 90_000),)))
    model = loan_models("income", data=near)[1]
    exhibit = Shown("outlier_pull", model, income_models()[1], put_back)
    setup = """near <- subset(loans, income < 90000); far <- subset(loans, income >= 90000)
        x <- steps(near$income); without <- glm(y ~ income, binomial, near);"""
    (_, far), (dots, *curves) = (figure["data"] for figure in exhibit.figures)
    assert_points(far, in_r(f"{setup} cbind(far$income, far$y)"))
    assert_points(dots, in_r(f"{setup} shares(near$income, near$y)"))
    for curve, fit in zip(curves, ["without", "income_logistic"][: 1 + put_back], strict=True):
        expected = in_r(f"{setup} cbind(x, chance({fit}, rows(income = x)))")
        assert_points(curve, expected)
    exhibit.assert_says("{} rows lie beyond", in_r(f"{setup} nrow(far)"))
    exhibit.assert_says("runs from {} to {}", expected[0][1], expected[-1][1])
