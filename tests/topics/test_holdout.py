import pytest

from oddsmith.datasets import Dataset
from oddsmith.tables import read_file
from tests.topics.against_r import BOTH_KINDS, Shown, assert_points, loan_models, split_models


@pytest.mark.r
@pytest.mark.parametrize(("place", "kind"), BOTH_KINDS)
def test_each_test_row_is_joined_to_its_prediction(place, kind, in_r):
    exhibit = Shown("held_out_rows", split_models()[place], "age")
    training, *_, errors, tested = exhibit.figures[0]["data"]
    assert_points(training, in_r("cbind(train$age, train$y)"))
    assert_points(tested, in_r("cbind(test$age, test$y)"))
    lines = f"cbind(c(rbind(test$age, test$age, NA)), c(rbind(test$y, chance({kind}), NA)))"
    assert_points(errors, in_r(lines))
    counts = in_r("c(nrow(train), nrow(test))")
    exhibit.assert_says("Fitted on {} training rows and scored on {} test rows", counts)
    assert "are drawn" not in exhibit.text


def test_it_says_when_the_errors_drawn_are_not_all_of_them():
    text = "x,default\n" + "".join(f"{i},{'Yes' if i % 3 else 'No'}\n" for i in range(1000))
    data = Dataset.uploaded(read_file(text.encode(), "long.csv"))
    exhibit = Shown("held_out_rows", loan_models("x", data=data, test_share=0.5)[1], "x")
    assert len(exhibit.figures[0]["data"][-1]["x"]) == 300
    assert "Only the first 300 test rows are drawn, and the MSE uses all 500." in exhibit.text
