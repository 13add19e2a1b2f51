import random

import pytest

from oddsmith.course.progress import Progress
from oddsmith.course.standing import extra_badge, is_attempted, next_to_do, standing
from tests.course.handing_in import LESSON, answered, hand_in, marked, written

LINES = [
    "", " ", "#", "# ------", "...", "—", "é", "\0", "\x85", "\ufeff", "```{r}", "rm(list = ls())",
    "x <- 1", "# End of script", "# I could not do it", "\x0c# Q2", "# Q1", "# Q7", "## Q9 ----",
    "# Q13 & Q14", "# Q1 = 414, Q3 = 1744", "# Q20", "#: Name: x", "#: Try 1: 4", "# (comment) a",
]  # fmt: skip


def numbers(steps):
    return {step.number for step in steps}


def random_work(generator):
    """Often with one comment in many boxes, on either side of "most"."""
    share = generator.random()
    for step in LESSON.numbered:
        lines = generator.choices(LINES, k=generator.choice([0, 0, 1, 1, 2]))
        lines += [f"# Q{step.number}: your code here"] * (generator.random() < share)
        yield written(step.id, generator.choice(["\n", "\r\n", "\r"]).join(lines))
    if generator.random() < 0.5:
        yield answered("q1", "84")


def test_my_work_counts_what_the_gradebook_finds_in_the_hand_in():
    counts = set()
    for seed in range(300):
        entries = list(random_work(random.Random(seed)))
        (mark,) = marked({"a_b_03.txt": hand_in(*entries).encode()}).marks
        progress = Progress(entries)
        done = standing(progress, LESSON)
        assert numbers(done.unanswered) == set(mark.missing), seed
        assert [s for s in LESSON.steps if is_attempted(progress, LESSON, s)] == done.answered, seed
        assert numbers(done.coded) == mark.submission.script.attempts.with_code, seed
        counts.add(mark.answered)
    assert len(counts) > 8


@pytest.mark.parametrize(
    ("code", "counts", "is_filler"),
    [
        ("hist(x)", True, False),
        ("# I could not do it", True, False),
        ("# Q1 = 414", True, False),
        ("# Q3", False, False),
        ("## Q3 ----\n# ------", False, False),
        ("rm(list = ls())", False, False),
        ("# End of script", False, True),
    ],
)
def test_what_in_the_code_box_is_an_attempt(code, counts, is_filler):
    done = standing(Progress([written("q3", code)]), LESSON)
    assert (numbers(done.answered), numbers(done.filler)) == (
        {3} if counts else set(),
        {3} if is_filler else set(),
    )


def test_the_badge_says_which_extra_steps_count():
    assert {step.id: extra_badge(step) for step in LESSON.steps if extra_badge(step)} == {
        "q12": "Extra practice: counts toward the grade",
        "q13": "Extra practice: counts toward the grade",
        "q14": "Extra practice: counts toward the grade",
        "luck": "Extra practice: does not count toward the grade",
    }


def test_a_lesson_is_not_finished_until_its_tasks_have_code():
    entries = [answered(step.id, "1", step.questions[0].id) for step in LESSON.numbered]
    done = standing(Progress(entries), LESSON)
    assert (done.summary, done.share) == ("All answered, but 14 still need R code", 0.5)
    assert (
        standing(Progress(entries[:1]), LESSON).summary == "1 of 14 answered; 1 still needs R code"
    )
    entries += [written(step.id, "f(x)") for step in LESSON.numbered if step.id != "q9"]
    assert next_to_do(Progress(entries), LESSON).id == "q9"
    done = standing(Progress([*entries, written("q9", "f(x)")]), LESSON)
    assert (done.summary, done.share, done.to_do) == ("14 of 14 answered", 1, [])
