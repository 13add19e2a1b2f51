"""A lesson whose levels sort one way in R's English order and another in the stored order."""

import math

import pytest

from oddsmith.course.faults import LessonError
from oddsmith.course.grading import pose
from oddsmith.course.library import load
from oddsmith.course.scope import Scope

# The odds of a yes are 1/2, 1 and 3, whatever the hours.
COUNTS = {"<$25k": (1, 2), "$25k-$50k": (2, 2), ">$50k": (3, 1)}
LESSON = """
title = "Incomes"
summary = "Who buys?"
minutes = 5
data.people.file = "people.csv"

[models.logit]
kind = "logistic"
data = "people"
outcome = "buys"
positive = "yes"
predictors = ["income", "hours"]
"""
STEP = """+++
id = "buys"
title = "Ask"
draw.group = 'pick(levels(people, "income"))'
+++
```number
ask = "What is it?"
answer = '{}'
```
"""


@pytest.fixture
def posed(tmp_path):
    def write(answer, more=""):
        rows = [
            f"{income},{hours},{buys}"
            for income, (yes, no) in COUNTS.items()
            for hours in (0, 1)
            for buys in ["yes"] * yes + ["no"] * no
        ]
        (tmp_path / "people.csv").write_text("\n".join(["income,hours,buys", *rows]))
        (tmp_path / "lesson.toml").write_text(LESSON + more)
        (tmp_path / "1-ask.md").write_text(STEP.format(answer))
        (step,) = load(tmp_path)[0].steps
        return pose(step.questions[0], Scope(step))

    return write


# The bases are those that the release at commit 5ed5d67 saved, with no reference named.
def test_a_question_that_needs_no_reference_is_as_it_was(posed):
    question = posed('predict(logit, income=group, hours=1) + coef(logit, "hours")')
    assert (question.basis, question.answer) == ("8fb3e419ce", pytest.approx(0.5))


def test_naming_the_reference_keeps_saved_answers_attached_and_right(posed):
    question = posed('coef(logit, "income>$50k")', 'references.income = "$25k-$50k"')
    assert (question.basis, question.answer) == ("75adce980d", pytest.approx(math.log(3)))


@pytest.mark.parametrize(
    ("answer", "more"),
    [
        ("intercept(logit)", ""),
        ('odds_ratio(logit, "income>$50k")', ""),
        ('coef(logit, "income<$25k")', ""),
        ('coef(logit, "hours")', 'interactions = [["income", "hours"]]'),
    ],
)
def test_a_term_never_changes_its_meaning_in_silence(posed, answer, more):
    with pytest.raises(LessonError, match=r"reference level of income.*“<\$25k”.*“\$25k-\$50k”"):
        posed(answer, more)
