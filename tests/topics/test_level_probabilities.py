import numpy as np
import pytest

from oddsmith.stats.spec import ModelSpec
from tests.topics.against_r import BOTH_KINDS, Shown, split_models


@pytest.mark.r
@pytest.mark.parametrize(("place", "kind"), BOTH_KINDS)
def test_each_level_with_its_interval(place, kind, in_r):
    exhibit = Shown("level_probabilities", split_models()[place], "region", held={"age": 30})
    expected = in_r(f"""at <- data.frame(region = levels(train$region), age = 30,
                         arrears = median(train$arrears))
        rows(at$region, band({kind}, at), c(table(train$region)))""")
    for level, *figures in expected:
        exhibit.assert_says(level + " | {} | {} to {} | {}", figures)


@pytest.fixture
def crossed(table, upload):
    table["smoke"] = (table["sex"] == "male").astype(int)

    def model(rows, *pair):
        spec = ModelSpec.build(outcome="y", positive=1, predictors=[], interactions=[pair])
        return upload(rows).model(spec, "logistic")

    return model


def test_a_category_by_a_0_1_number_gives_each_cells_own_share(crossed, table):
    (figure,) = Shown("interaction_plot", crossed(table, "smoke", "group")).figures
    shares = table.pivot_table("y", "smoke", "group")[["north", "South", "west"]]
    assert [trace["name"] for trace in figure["data"]] == ["smoke = 0", "smoke = 1"]
    drawn = [trace["y"] for trace in figure["data"]]
    assert np.array(drawn) == pytest.approx(shares.to_numpy(), abs=1e-4)


def test_a_pairing_that_no_row_has_gets_no_estimate(crossed, table):
    rows = table[(table["group"] != "west") | (table["smoke"] == 0)]
    exhibit = Shown("level_probabilities", crossed(rows, "group", "smoke"), "group", "smoke")
    assert exhibit.tables[0].rows[-1] == ["west", "1", "no estimate", "–", "0"]
    assert exhibit.text.count("no estimate |") == 1


def test_a_number_by_a_0_1_number_gives_two_curves(crossed, table):
    (figure,) = Shown("interaction_plot", crossed(table, "smoke", "x")).figures
    assert [trace["name"] for trace in figure["data"]] == ["smoke = 0", "smoke = 1"]
    assert figure["layout"]["xaxis"]["title"]["text"] == "x"
