import math

import pytest

from oddsmith.course.grading import pose
from oddsmith.course.library import load
from oddsmith.course.scope import Scope

TABLE = "dept,age,won,n\nA,20,1,4\nB,30,2,4\nC,40,9,12\nD,50,0,7\n"
LESSON = """
title = "Admissions"
summary = "Who gets in?"
minutes = 5
data.people.file = "people.csv"

[models.logit]
kind = "logistic"
data = "people"
outcome = "won"
trials = "n"
predictors = ["dept"]
keep = [["dept", "in", ["A", "B", "C"]]]
levels = { dept = { A = "small", B = "small" } }
event = "being admitted"
"""
STEP = """+++
id = "ask"
title = "Ask"
+++
```number
ask = "What is it?"
answer = '{}'
```
"""


@pytest.mark.parametrize(
    ("answer", "value"),
    [
        ('coef(logit, "deptC")', math.log((9 / 3) / (3 / 5))),
        ('mean(prepared(logit), "age")', (4 * 20 + 4 * 30 + 12 * 40) / 20),
        ("nrow(prepared(logit)) + nrow(people)", 20 + 4),
        ("grouped_summary(logit).df_residual", 1),
    ],
)
def test_a_lessons_model_prepares_and_counts_its_rows(answer, value, tmp_path):
    (tmp_path / "people.csv").write_text(TABLE)
    (tmp_path / "lesson.toml").write_text(LESSON)
    (tmp_path / "1-ask.md").write_text(STEP.format(answer))
    (step,) = load(tmp_path)[0].steps
    assert pose(step.questions[0], Scope(step)).answer == pytest.approx(value)
