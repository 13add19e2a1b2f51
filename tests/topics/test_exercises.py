import pytest

from tests.topics.against_r import Shown, assert_points, income_models


@pytest.mark.r
@pytest.mark.parametrize("yours", [(-1, 0.3), (-6, 3)])
def test_the_curves_to_match_and_their_widest_gap(yours, in_r):
    exhibit = Shown("curve_to_match", (-3, 0.5), yours, 20, "hours")
    curves = "plogis(-3 + 0.5 * x)", f"plogis({yours[0]} + {yours[1]} * x)"
    names = "The target", "Your curve"
    for name, trace, curve in zip(names, exhibit.figures[0]["data"], curves, strict=True):
        assert_points(trace, in_r(f"x <- steps(c(0, 20), 61); cbind(x, {curve})"))
        ends = in_r(f"x <- c(0, 20); {curve}")
        exhibit.assert_says(f"{name} goes from {{}} at 0 to {{}} at 20", ends)
    gap = in_r(f"x <- steps(c(0, 20), 1e5); max(abs({curves[0]} - {curves[1]}))")
    exhibit.assert_says("The widest gap is {}", gap)


def test_equal_rows_are_stacked_around_their_outcome():
    exhibit = Shown("outcome_dots", [3, 1, 3, 5, 3], [0, 0, 0, 1, 1], "hours", "passed")
    no, yes = exhibit.figures[0]["data"]
    assert_points(no, [[3, -0.0375], [3, 0.0375], [1, 0]])
    assert_points(yes, [[5, 1], [3, 1]])
    assert "Rows with “no”: 1, 3, 3; rows with “yes”: 3, 5." in exhibit.text


def test_a_models_table_shows_the_cells_it_is_given():
    exhibit = Shown("model_table", income_models()[1], ["Term", "b"], [["x", -0.125]], "Rounded")
    assert exhibit.text == "Term | b\nx | −0.125\nRounded"
