import pytest

from tests.topics.against_r import Shown, income_models, split_models


@pytest.mark.r
def test_a_table_of_predictions_marks_the_impossible(in_r):
    exhibit = Shown("predictions", income_models(), {"income": [30_000, 400_000]})
    expected = in_r("""at <- rows(income = c(30000, 400000))
        cbind(at$income, chance(income_linear, at), chance(income_logistic, at))""")
    exhibit.assert_says("{} | {} | {}\n{} | {} (impossible) | {}", expected)


@pytest.mark.r
@pytest.mark.parametrize("age", [40, 90])
def test_what_if_gives_rs_prediction_and_interval(age, in_r):
    exhibit = Shown("what_if", split_models(), {"age": age, "arrears": 1, "region": "North"})
    for kind in ("linear", "logistic"):
        expected = in_r(f"band({kind}, rows(age = {age}, arrears = 1, region = 'North'))")
        exhibit.assert_says(f"{kind.title()} model | {{}} | 95% interval {{}} to {{}}", expected)
    assert ("beyond the data for age" in exhibit.text) == in_r(f"{age} > max(train$age)")
