import pytest
from hypothesis import given
from hypothesis import strategies as some
from pytest import approx

from oddsmith.course.typed_numbers import readings


@pytest.mark.parametrize(
    "entry",
    ["0.94", ".94", "94%", "0,94", " 94 % ", "47/50", "9.4e-1", "≈0.94", "94 percent", "+,94"],
)
def test_one_answer_however_it_is_typed(entry):
    assert readings(entry) == approx([0.94])


@pytest.mark.parametrize("entry", ["-0.109", "−0.109", "– .109", "-10,9%", "-10.9 points"])
def test_minus_signs(entry):
    assert readings(entry) == approx([-0.109])


def test_a_comma_that_could_be_either_mark_is_read_both_ways():
    assert readings("1,180") == [1180, 1.18]
    assert readings("0,943") == [0.943]
    assert readings("1,180.5") == readings("1.180,5") == readings("1 180,5") == [1180.5]


def test_where_a_percentage_is_asked_for_the_sign_is_optional():
    assert readings("43.9", percent=True) == approx([0.439])
    assert approx(0.439) in readings("0.439", percent=True)


@pytest.mark.parametrize(
    "entry", ["", "about half", "1/0", "nan", "inf", "1e999", "1.2.3", "1 2", "%"]
)
def test_not_a_number(entry):
    assert readings(entry) == []


@given(some.text(max_size=12) | some.text("0123456789.,/%e- ", max_size=8), some.booleans())
def test_any_entry_gives_finite_numbers_or_none(entry, percent):
    assert all(abs(value) < float("inf") for value in readings(entry, percent))
