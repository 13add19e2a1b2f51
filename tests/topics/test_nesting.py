import pytest

from oddsmith import InputError
from oddsmith.topics.registry import FUNCTIONS
from tests.topics.against_r import Shown, assert_cells, loan_models

EVERY = ("income", "age", "arrears", "region")


def logistic(*predictors, **choices):
    return loan_models(*predictors, **choices)[1]


@pytest.mark.r
@pytest.mark.parametrize("is_pinned_smaller", [True, False])
def test_both_are_fitted_to_the_rows_that_they_share(is_pinned_smaller, in_r):
    small, large = logistic("income"), logistic(*EVERY)
    assert small.sample.size > large.sample.size
    exhibit = Shown("nested_comparison", *[small, large][:: 1 if is_pinned_smaller else -1])
    found = in_r("""large <- glm(y ~ income + age + arrears + region, binomial, loans)
        small <- glm(y ~ income, binomial, model.frame(large))
        test <- anova(small, large, test = "Chisq")
        slope <- function(model) unname(coef(summary(model))["income", -3])
        list(test = unlist(test[2, c(4, 3, 5)], use.names = FALSE), rows = nobs(large),
             slopes = list(slope(small), slope(large)))""")
    exhibit.assert_says("Chi-squared | {} | on {} degrees of freedom\np-value | {}", found["test"])
    exhibit.assert_says("fitted to the {} that they share", found["rows"])
    first, second = found["slopes"][:: 1 if is_pinned_smaller else -1]
    assert_cells(exhibit.tables[0].rows[1:2], [["income", *first, *second]])
    assert f"The {'pinned' if is_pinned_smaller else 'current'} model is nested" in exhibit.text


@pytest.mark.r
def test_merged_levels_are_nested_in_the_separate_ones(in_r):
    merged = logistic("region", levels={"region": {"North": "other", "south": "other"}})
    found = FUNCTIONS["nested_test"](merged, logistic("region"))
    fall = in_r("""deviance(glm(y ~ I(region == "east"), binomial, loans)) -
        deviance(glm(y ~ region, binomial, loans))""")
    assert (found["df"], found["statistic"]) == (1, pytest.approx(fall))


@pytest.mark.parametrize(
    ("predictors", "choices", "reason"),
    [
        (["region"], {}, "not nested"),
        (["income", "region"], {"transforms": {"income": "log"}}, "not nested"),
        (["income"], {"standardized": ["income"]}, "one model in two forms"),
        (["income", "region"], {"penalty": "firth"}, "Firth"),
    ],
)
def test_without_a_test_there_is_a_reason_and_still_both_sets_of_estimates(
    predictors, choices, reason
):
    exhibit = Shown("nested_comparison", logistic("income"), logistic(*predictors, **choices))
    assert reason in exhibit.text and "Chi-squared" not in exhibit.text
    assert exhibit.tables[0].rows[-1][0] == "AIC"


@pytest.mark.parametrize(
    ("choices", "reason"),
    [({"test_share": 0.2}, "splits differ"), ({"keep": [("age", ">", 30)]}, "keep different rows")],
)
def test_models_of_other_rows_are_not_compared(choices, reason):
    with pytest.raises(InputError, match=reason):
        Shown("nested_comparison", logistic("income"), logistic(*EVERY, **choices))
