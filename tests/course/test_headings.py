from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddsmith.course.headings import outline
from oddsmith.course.scripts import read_script

STYLES = ["# Q{}", "## Q{} ----", "# Q{}: a title", "# Q{}. A title", "# Q{} the histogram"]
PROSE = [
    "# Q{} = 414, Q3 = 1744", "# Q{} (logistic) did better", "# Q{} showed a gap", "# Q{}: 414",
    "# Q{}'s slope is steeper", "# Q{}, again", "# Q{} - see above", "# Q{} and Q2 agree",
]  # fmt: skip


def script(style, under, numbers=range(1, 15)):
    return "".join(f"{style.format(n)}\n{under.get(n, 'x <- 1')}\n" for n in numbers)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("prose", PROSE)
def test_prose_about_any_question_stays_under_the_one_that_it_answers(style, prose):
    for here, about in product(range(1, 15), repeat=2):
        line = prose.format(about)
        found = read_script(script(style, {here: f"{line}\nsummary(x)"}))
        assert found.attempted == set(range(1, 15)), (here, about)
        assert [label.text for label in found.outline.prose] == [line], (here, about)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("here", "prose"), [(10, "# Q1 = 414, Q3 = 1744"), (14, "# Q13 (logistic) did better")]
)
@pytest.mark.parametrize("skipped", [set(), {1, 13}, set(range(1, 15))])
def test_prose_neither_costs_its_question_nor_earns_a_skipped_one(style, here, prose, skipped):
    numbers = sorted(set(range(1, 15)) - skipped | {here})
    for body in (prose, f"{prose}\nsummary(x)"):
        assert read_script(script(style, {here: body}, numbers)).attempted == set(numbers)


def test_several_lines_of_prose_do_not_outweigh_a_heading():
    assert read_script("# Q10\n# Q1 = 414\n# Q2 = 900\n# Q3 = 1744\n").attempted == {10}


@given(st.permutations(range(1, 15)), st.lists(st.sampled_from(STYLES[:4]), min_size=14))
def test_bare_headings_and_titles_may_be_mixed_in_any_order(numbers, styles):
    text = "".join(f"{style.format(n)}\nx\n" for n, style in zip(numbers, styles, strict=False))
    assert read_script(text).attempted == set(numbers)


@pytest.mark.parametrize(
    ("heading", "numbers"),
    [
        ("# Q13 & Q14", {13, 14}),
        ("# Q13 and 14: the comparison", {13, 14}),
        ("# Q14/Q13", {13, 14}),
        ("# Questions 13 and 14", {13, 14}),
        ("# Q12, Q13, and Q14 ----", {12, 13, 14}),
        ("# Q12-14", {12, 13, 14}),
        ("# Q12 to Q14", {12, 13, 14}),
        ("# Q12 - 16", {12}),
        ("# Q12/14", {12}),
        ("# Q12-1", {12}),
        ("# Q12 and 13.5% of the rest", {12}),
    ],
)
def test_a_heading_counts_for_each_question_that_it_names(heading, numbers):
    assert read_script(f"# Q11\nx\n{heading}\ny\n").attempted == {11, *numbers}


@pytest.mark.parametrize(
    "text", ["# Q13\nx\n# Q13 & Q14\ny", "# Q13 & Q14\nx\n# Q14\n", "# Q13 & Q14\n# the same"]
)
def test_a_shared_heading_holds_beside_a_single_one_or_alone(text):
    assert read_script(text).attempted == {13, 14}


@pytest.mark.parametrize("style", STYLES)
def test_a_title_over_the_whole_script_earns_nothing(style):
    text = "# Q1-Q14\nlibrary(dplyr)\n" + script(style, {}, range(1, 6))
    assert read_script(text).attempted == {1, 2, 3, 4, 5}


@pytest.mark.parametrize("parts", [("a", "b"), (".1", ".2"), (" (a)", " (b)")])
def test_the_parts_of_a_question_are_headings_and_no_answer(parts):
    found = read_script("# Q1\n" + "".join(f"# Q1{part}: a title\n" for part in parts))
    assert (found.attempted, found.outline.prose) == (set(), ())


def test_a_heading_unlike_the_others_or_out_of_order_is_unsure():
    found = outline(["# Q1", "# Q2", "# Q3 = 1744", "# Q5", "# Q6", "# Q4: at last"])
    assert [label.text for label in found.unsure] == ["# Q3 = 1744", "# Q4: at last"]
    assert not outline(["# Q1: a title", "# Q2: another"]).unsure
