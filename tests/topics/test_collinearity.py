import pytest

from oddsmith import InputError
from tests.topics.against_r import BOTH_KINDS, Shown, assert_cells, loan_models, split_models


@pytest.mark.r
@pytest.mark.parametrize(("place", "kind"), BOTH_KINDS)
def test_a_category_gets_cars_generalized_vif(place, kind, in_r):
    models = loan_models("arrears", interactions=[("age", "region")], test_share=0.3, seed=7)
    exhibit = Shown("vif_table", models[place])
    expected = in_r(f"""model <- update({kind}, . ~ arrears + age * region)
        found <- suppressMessages(car::vif(model)); rows(rownames(found), found)""")
    assert_cells(exhibit.tables[0].rows, expected)
    assert "overlaps with its own parts" in exhibit.text
    assert "No term has" in Shown("vif_table", split_models()[place]).text


def test_one_predictor_has_none():
    with pytest.raises(InputError, match="at least two"):
        Shown("vif_table", loan_models("region")[1])
