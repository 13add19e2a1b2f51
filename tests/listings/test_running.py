"""The check of a listing's output must itself notice every kind of difference."""

import pytest

from tests.listings.running import assert_reproduces, assert_same_output

TABLE = "   estimate  p\nx1    0.123 NA\nx2       -7  1"
MORE = "... and then those rows"


@pytest.mark.parametrize(
    ("shown", "printed"),
    [
        (TABLE, "\nestimate p\n\nx1 0.1230 NA\nx2 -7.0 1 \n"),
        ("", "\n"),
        ("[1] 1e-16", "[1] -3e-15"),
        ("# ---- A heading ----\n[1] 2", "[1] 2"),
        (f"a 1\n{MORE}\nb 2", "a 1\nb 2\nc 3\nb 2"),
        ("Call:\n\nAIC: 4", "Call:\n\nDeviance Residuals: \nMin Max\n-1 1\n\nAIC: 4"),
    ],
)
def test_accepts_other_spacing_spelling_and_admitted_omissions(shown, printed):
    assert_same_output(shown, printed)


@pytest.mark.parametrize(
    ("shown", "printed"),
    [
        pytest.param("", TABLE, id="nothing shown"),
        pytest.param("# A comment", TABLE, id="only a comment shown"),
        pytest.param(TABLE, "", id="nothing printed"),
        pytest.param("Yes", "", id="no word printed"),
        pytest.param("auc brier\n0.8 0.2", "brier auc\n0.8 0.2", id="swapped columns"),
        pytest.param("No 1\nYes 2", "Yes 1\nNo 2", id="swapped rows"),
        pytest.param("a 1 b 2", "a 2 b 1", id="swapped numbers"),
        pytest.param("x1 5", "x2 5", id="another term"),
        pytest.param("1 2\n3 4", "1 2 3\n4", id="another shape"),
        pytest.param("0.124", "0.123", id="last digit"),
        pytest.param("1", "1.4", id="fewer digits"),
        pytest.param("-0.123", "0.123", id="sign"),
        pytest.param("1.2e-02", "0.123", id="exponent"),
        pytest.param("p < 0.01", "p = 0.01", id="relation"),
        pytest.param("0.01 **", "0.01 *", id="stars"),
        pytest.param("NA", "0", id="missing"),
        pytest.param("Inf", "-Inf", id="infinity"),
        pytest.param("1 3", "1 2 3", id="a number left out"),
        pytest.param("a 1", "a 1\nb 2", id="a last line left out"),
        pytest.param("b 2", "a 1\nb 2", id="a first line left out"),
        pytest.param(f"a 1\n{MORE}", "a 1", id="an omission of nothing"),
        pytest.param(f"{MORE}\nb 2", "a 1\nb 3", id="wrong after an omission"),
    ],
)
def test_refuses_any_other_difference(shown, printed):
    with pytest.raises(AssertionError, match="printed"):
        assert_same_output(shown, printed)


def test_refuses_to_check_no_listings(tmp_path):
    with pytest.raises(AssertionError, match="no listing"):
        assert_reproduces([], tmp_path, run_r=None)
