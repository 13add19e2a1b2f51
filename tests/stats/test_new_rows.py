import numpy as np
import pandas as pd
import pytest

import oddsmith
from oddsmith import compare
from oddsmith.stats.new_rows import predict_new_rows

# Three cells and three terms, so each model predicts its cell's share: 1/4, 1/2 or 3/4.
TABLE = pd.DataFrame(
    {"y": list("YNNNYYNNYYYN"), "x": [1.0] * 4 + [2.0] * 4 + [1.0] * 4, "g": list("aaaaaaaabbbb")}
)


def predict(rows, table=TABLE, **choices):
    fits = oddsmith.compare(table, outcome="y", positive="Y", predictors=["x", "g"], **choices)
    return predict_new_rows(fits, pd.DataFrame(rows))


def test_each_row_without_a_prediction_is_explained():
    rows = {"g": ["a", "B", "c", "c", "a", "a", "a"], "x": [2, 1, 1, None, 0, 1e200, 1]}
    new = predict(rows, transforms={"x": "log"})
    for predicted in new.predicted.values():
        assert predicted == pytest.approx([0.5, 0.75, *[np.nan] * 4, 0.25], nan_ok=True)
    assert new.problems == [
        "x is missing in 1 row.",
        "x is too large to work with in 1 row.",
        "x is too low to have a log in 1 row.",
        "g has a level that the models never saw in 2 rows: “c” (2). They know a and b.",
    ]
    assert np.isnan(new.actual).all()


def test_absent_columns_and_wrong_kinds_are_named_together():
    with pytest.raises(oddsmith.InputError, match=r"lacks 1 column.*: g\..*2 rows: “few” \(2\)"):
        predict({"x": pd.Categorical(["1", "few", "few"])})
    with pytest.raises(oddsmith.InputError, match=r"x must hold numbers.* dates in 1 row"):
        predict({"x": pd.to_datetime(["2020-01-01"]), "g": ["a"]})


def test_an_unknown_outcome_is_not_scored_as_negative():
    new = predict({"x": [1, 1, 1, 9], "g": ["a"] * 4, "y": ["y", "N", "1", None]})
    assert new.actual == pytest.approx([1, 0, np.nan, np.nan], nan_ok=True)
    notes = " ".join(new.notes)
    assert "“1” (1)" in notes and "y is missing in 1 row" in notes
    assert "x is beyond the range of the rows fitted in 1 row" in notes


def test_a_cut_outcome_is_cut_at_the_same_value():
    table = TABLE.assign(y=np.where(TABLE.y == "Y", 8, 2))
    new = predict({"x": [1] * 3, "g": ["a"] * 3, "y": [5, 4.9, None]}, table, outcome_cut=5)
    assert new.actual == pytest.approx([1, 0, np.nan], nan_ok=True)


def test_a_second_file_of_counts_is_spoken_of_in_lines():
    first = pd.DataFrame({"g": list("aabb"), "y": [0, 1, 0, 1], "Freq": [5, 3, 2, 7]})
    second = first.assign(g=list("aacc"))
    choices = {"outcome": "y", "positive": 1, "predictors": ["g"]}
    counted = predict_new_rows(compare(first, **choices, weights="Freq"), second)
    assert "never saw in 2 lines" in counted.problems[0]
    one_by_one = first.loc[first.index.repeat(first["Freq"]), ["g", "y"]]
    (note,) = predict_new_rows(compare(one_by_one, **choices), first).notes
    assert "looks like a table of counts" in note and "scores are wrong" in note
