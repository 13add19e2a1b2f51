import pytest

from tests.topics.against_r import Shown, assert_cells, split_models


@pytest.mark.r
def test_the_mean_squared_error_and_the_right_calls(in_r):
    exhibit = Shown("scores", split_models(), 0.4)
    for kind in ("linear", "logistic"):
        exhibit.assert_says(
            f"{kind.title()} model\nMean squared error | {{}} | lower is better\n"
            "Right calls | {} of {} | at a threshold of 0.4",
            in_r(f"""m <- caret_at({kind}, 0.4)$table
                c(mean((test$y - chance({kind}))^2), sum(diag(m)), sum(m))"""),
        )


@pytest.mark.r
def test_the_probability_scores_beside_those_of_no_model(in_r):
    exhibit = Shown("probability_scores", split_models())
    columns = in_r("""guess <- rep(mean(train$y), nrow(test))
        lapply(list(chance(linear), chance(logistic), guess), score, test$y)""")
    names = ["AUC", "Brier score", "Log loss"]
    assert exhibit.tables[0].headers == ["Score", "Linear", "Logistic", "No model"]
    assert_cells(exhibit.tables[0].rows, list(zip(names, *columns, strict=True)))
    exhibit.assert_says("gives every row {}", in_r("mean(train$y)"))
