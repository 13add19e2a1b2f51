"""The exhibits that list a grouped table's own lines. The figures follow from the counts below."""

import pandas as pd
import pytest

from oddsmith.stats.row_calls import prediction_table
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.columns import column_summary
from oddsmith.topics.influence import influential_rows
from oddsmith.topics.new_rows import new_file_predictions
from oddsmith.topics.row_calls import misclassified_rows
from tests.topics.showing import shown
from tests.topics.test_grouped_data import dataset, offers, tables

TABLE = pd.DataFrame({"g": ["a", "b"], "won": [10, 45], "games": [40, 60]})
CHOICES = {"outcome": "won", "trials": "games", "predictors": ["g"]}


@pytest.fixture
def models():
    return dataset(TABLE).both_models(ModelSpec.build(**CHOICES))


def test_misclassified_lines_carry_their_counts(models):
    lead, table = misclassified_rows(models[1])
    assert "25 of 100 rows: 15 false positives and 10 false negatives" in lead.text
    assert [row[:3] for row in table.rows] == [("1", "success", "10"), ("2", "failure", "15")]
    assert "Showing 25 of 25" in table.caption


def test_influence_is_that_of_one_case(models):
    table = next(part for part in influential_rows(models[1]) if hasattr(part, "headers"))
    # In a group of 40 with a share of 1/4, a success has a squared Pearson residual of 3.
    distance = 3 * (1 / 40) / (1 - 1 / 40) ** 2 / 2
    assert table.rows[0] == ["1", f"{distance:.3g}", "0.0250", "0.250", "success", "10", "a"]


def test_a_second_file_is_scored_by_its_own_counts(models):
    second = pd.DataFrame({"g": ["a", "b", "c"], "won": [1, 7, 1], "games": [5, 9, 2]})
    text = shown("new_file_predictions", models=models, data=dataset(second))
    assert "Predicted 14 of 16 rows" in text and "the logistic model flags 9" in text
    assert "Predicted failure 4 1 Predicted success 2 7" in text
    lead, *_, advice = new_file_predictions(models, dataset(second[["g", "won"]]))
    assert "Predicted 2 of 3 rows" in lead.text and "a column called games" in advice.text


def test_a_split_can_part_a_line():
    model = dataset(TABLE).model(ModelSpec.build(**CHOICES, test_share=0.5), "logistic")
    assert list(prediction_table(model.fits, 0.5)["Set"]) == ["both", "both"]


def test_the_summary_is_that_of_the_rows():
    table, counting, rows = tables(1)
    prepared = next(offers(dataset(table), 1, counting))["data"]
    assert column_summary(prepared)[0].rows[:4] == column_summary(dataset(rows))[0].rows[:4]
