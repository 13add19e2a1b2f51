import pytest

from oddsmith.datasets import Dataset
from oddsmith.tables import read_file
from tests.topics.against_r import BOTH_KINDS, LOANS, Shown, assert_cells, split_models


@pytest.mark.r
def test_another_files_predictions_scores_and_matrices(in_r):
    first_rows = b"".join(LOANS.read_bytes().splitlines(keepends=True)[:121])
    other = Dataset.uploaded(read_file(first_rows, "other.csv"))
    exhibit = Shown("new_file_predictions", split_models(), other, 0.4)
    new = "new <- na.omit(head(loans, 120));"
    flags = f"{new} c(nrow(new), sum(chance(linear, new) >= .4), sum(chance(logistic, new) >= .4))"
    exhibit.assert_says(
        "Predicted {} of 120 rows. At a threshold of 0.4, the linear model flags {} and the "
        "logistic model flags {}.",
        in_r(flags),
    )
    calls, scores, *matrices = exhibit.tables
    for place, kind in BOTH_KINDS:
        top = in_r(f"p <- chance({kind}, head(loans, 2)); rows(p, yes_no(p >= 0.4))")
        assert_cells([row[2 + place].split(" → ") for row in calls.rows[:2]], top)
        expected = in_r(f"{new} score(chance({kind}, new), new$y)")
        assert_cells([[row[1 + place] for row in scores.rows]], [expected])
        caret = f"{new} m <- caret_at({kind}, 0.4, new);"
        cells = in_r(f"{caret} rows(paste('Predicted', rownames(m$table)), unclass(m$table))")
        assert_cells(matrices[place].rows, cells)
        exhibit.assert_says(
            "Accuracy {}, sensitivity {}, specificity {}, precision {}",
            in_r(f"{caret} c(m$overall[1], m$byClass[1:3])"),
        )
    exhibit.assert_says("is right for {} of", in_r(f"{caret} m$overall[['AccuracyNull']]"))
