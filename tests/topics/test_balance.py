import pytest

from oddsmith.stats.preparation import Condition, Keep
from tests.topics.against_r import (
    Shown,
    assert_points,
    income_models,
    loan_models,
    loans,
    split_models,
)


@pytest.mark.r
def test_class_balance_counts_the_training_rows(in_r):
    exhibit = Shown("class_balance", split_models()[1])
    for level in ("No", "Yes"):
        expected = in_r(f"is <- train$default == '{level}'; c(sum(is), mean(is))")
        exhibit.assert_says(f"default is {level} | {{}} | {{}} of the training rows", expected)


@pytest.mark.r
def test_a_shifted_intercept_moves_the_curve_and_its_average(in_r):
    fewer = loans().prepared(Keep((Condition("arrears", ">", 0),)))
    model = loan_models("income", data=fewer)[1]
    exhibit = Shown("shifted_intercept", model, income_models()[1], -0.7)
    fit = "m <- glm(y ~ income, binomial, subset(loans, arrears > 0)); x <- steps(loans$income);"
    average = in_r(f"{fit} mean(plogis(predict(m, loans) - 0.7))")
    exhibit.assert_says("Average prediction | {} | over all 300 rows", average)
    exhibit.assert_says("Actual share | {}", in_r("mean(loans$y)"))
    dots, *curves = exhibit.figures[0]["data"]
    assert_points(dots, in_r("shares(loans$income, loans$y)"))
    for curve, shift in zip(curves, (0, -0.7), strict=True):
        expected = f"{fit} cbind(x, plogis(predict(m, rows(income = x)) + {shift}))"
        assert_points(curve, in_r(expected))
