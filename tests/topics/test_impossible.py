import pytest

from tests.topics.against_r import Shown, loan_models


@pytest.mark.r
def test_the_share_of_impossible_predictions(in_r):
    exhibit = Shown("impossible_share", loan_models("income", "arrears", "owner", "age", "region"))
    for kind, family in (("linear", "gaussian"), ("logistic", "binomial")):
        expected = in_r(f"""
            p <- fitted(glm(y ~ income + arrears + owner + age + region, {family}, loans))
            c(mean(p < 0 | p > 1), sum(p < 0), sum(p > 1), length(p))""")
        assert (expected[1] != expected[2]) == (kind == "linear")
        exhibit.assert_says(
            f"{kind} predictions | {{}} | {{}} below 0 and {{}} above 1, of {{}} rows", expected
        )
