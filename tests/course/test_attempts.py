import pytest

from oddsmith.course.scripts import read_script

ALL = set(range(1, 15))


def attempts(under):
    return read_script("".join(f"# Q{n}\n{under.get(n, '')}\n" for n in sorted(ALL))).attempts


@pytest.mark.parametrize(
    "line", ["# End of script", "#### THE END ####", "# end of Q14", "# EOF", "# End of module 03"]
)
def test_signing_off_earns_nothing(line):
    found = attempts({1: "x", 14: line})
    assert (found.attempted, found.filler) == ({1}, {14})
    assert attempts({14: f"x\n{line}"}).attempted == {14}


@pytest.mark.parametrize(
    "line", ["# The end of the curve is flat", "# 16", "#lm(y ~ x)", "# I could not do it"]
)
def test_any_other_comment_counts_and_is_noted(line):
    found = attempts({1: f"{line}\nx", 14: f"{line}\n# End of script"})
    assert (found.attempted, found.by_comment, found.filler) == ({1, 14}, {14}, set())


@pytest.mark.parametrize("comment", ["# Your code here", "# Answer to Q{} goes here:"])
@pytest.mark.parametrize(("copies", "counts"), [(7, True), (8, False), (14, False)])
def test_a_comment_under_most_headings_earns_nothing(comment, copies, counts):
    under = {n: comment.format(n) for n in range(1, copies + 1)}
    under[1] += "\nx <- 1"
    under[2] += "\n# the line wins"
    assert attempts(under).attempted == (set(under) if counts else {1, 2})


def test_the_same_code_everywhere_is_still_an_attempt():
    assert attempts(dict.fromkeys(ALL, "summary(model)")).attempted == ALL
