import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddsmith.basics.errors import InputError
from oddsmith.course.scripts import read_script

HEADINGS = [
    "# Q{}", "#Q{}", "# q{}", "## Q{} ----", "# Q{}: a title", "# Q {}", "# Question {}",
    "  #\tQ{}.", "#### Q{} ####", "# ---- Q{} ----", "# Pre-Class Q{}", "# Q0{}", "# Q{}a)",
    "#' Q{}", "# Question #{}", "#\xa0Q{}", "# Q{} the histogram",
]  # fmt: skip
ATTEMPTS = ["x <- 1", "#d{} <- read.csv('a.csv')", "# I could not do {}", "\n\nQ1 <- quantile(x)"]
NOTHING = ["", "   ", "#", "# --------", "\n\n", "rm(list = ls())", "```{r}\n```"]


@given(
    st.lists(
        st.tuples(st.integers(1, 20), st.sampled_from(ATTEMPTS + NOTHING)),
        max_size=25,
    ),
    st.sampled_from(HEADINGS),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_a_question_is_attempted_if_any_of_its_blocks_holds_something(blocks, heading, end):
    text = "library(dplyr)\n" + "".join(
        f"{heading.format(n)}\n{body.replace('{}', str(n))}\n" for n, body in blocks
    )
    script = read_script(text.replace("\n", end))
    assert script.attempted == {number for number, body in blocks if body in ATTEMPTS}


@pytest.mark.parametrize("heading", HEADINGS)
def test_q1_is_not_q10(heading):
    assert read_script(f"{heading.format(10)}\nx\n").attempted == {10}
    assert read_script(f"{heading.format(1)}\nx\n").attempted == {1}


@pytest.mark.parametrize("line", ["Q1", "x <- 1 # Q1", "# FAQ1", "# see Q1", "# quantile 1"])
def test_these_are_not_headings(line):
    assert not read_script(f"{line}\nx <- 1\n").outline.headings


def test_a_sentence_about_another_question_is_an_answer_to_this_one():
    script = read_script("# Q1\n\n# Q2\n# Q1 showed a gap, so\nlm(y ~ x)\n")
    assert script.attempted == {2}


def test_words_in_the_heading_alone_are_noted_and_not_counted():
    script = read_script("# Q1: Draw a histogram\n\n# Q2 ----\n")
    assert script.attempted == set()
    assert [heading.words for heading in script.outline.headings] == [": Draw a histogram", ""]


def test_an_edited_answer_still_counts_but_is_not_regraded():
    script = read_script(
        '# Q1\n#: Try 1: "\\x"  [step=q1 question=a variant=0 basis=b]\n#: Try 2: 4'
    )
    assert (script.attempted, script.tries, script.damaged) == ({1}, (), 2)


def test_a_newer_format_is_refused():
    with pytest.raises(InputError, match="newer Oddsmith"):
        read_script("#: Oddsmith hand-in, format 3, lesson pre-class\n# Q1\nx")
