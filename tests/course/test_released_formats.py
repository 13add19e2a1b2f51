"""Students hold files like those in reference/released. Never edit one to make a test pass.

Each folder was written by the commit that it is named for, from made-up work on all five lessons.
Its graded.json is how that commit graded the hand-ins and the saved answers.
"""

import json
from pathlib import Path

import pytest

from oddsmith.course.asked import Asked
from oddsmith.course.hand_in import write_hand_in
from oddsmith.course.progress import Progress
from oddsmith.course.work_file import SavedWork, read_work_file, write_work_file
from oddsmith.gradebook.marks import mark_class
from oddsmith.gradebook.submissions import open_files
from tests.lessons.studying import lesson

RELEASED = Path(__file__).parents[1] / "reference" / "released"
pytestmark = pytest.mark.parametrize("commit", ["5ed5d67", "cdae05f"])


def graded(commit):
    return json.loads((RELEASED / commit / "graded.json").read_text())


def mark_of(raw, name):
    (mark,) = mark_class(open_files([("sample_student.txt", raw)]), lesson(name)).marks
    return mark


def outcome(asked, name, given, text):
    step = lesson(name).step(given.step)
    question = next(question for question in step.questions if question.id == given.question)
    verdict = asked.find(step, question, given.variant, given.basis).grade(text)
    return verdict.mistake or verdict.outcome


def test_saved_work_opens_whole_and_each_answer_is_graded_as_it_was(commit):
    raw = (RELEASED / commit / "work.json").read_bytes()
    entries, asked = read_work_file(raw).entries, Asked()
    again = write_work_file(SavedWork(entries))[0]
    assert json.loads(again)["entries"] == json.loads(raw)["entries"]
    outcomes = {e.id: outcome(asked, e.lesson, e, e.text) for e in entries if e.kind == "answer"}
    assert outcomes == graded(commit)["answers"]


def test_a_hand_in_gets_the_same_grade_and_so_does_a_new_one_from_the_same_work(commit):
    progress = Progress(read_work_file((RELEASED / commit / "work.json").read_bytes()).entries)
    for name, expected in graded(commit)["attempted"].items():
        old = mark_of((RELEASED / commit / f"{name}.txt").read_bytes(), name)
        new = mark_of(write_hand_in(lesson(name), progress, "A B").encode(), name)
        assert [old.answered, old.total] == [new.answered, new.total] == expected
        assert (old.name, old.submission.script.damaged) == ("Sample Student", 0)
        then, now = old.submission.script, new.submission.script
        numbered = lesson(name).numbered
        assert list(then.tries) == [one for one in now.tries if lesson(name).step(one.step).number]
        assert list(map(then.code, numbered)) == list(map(now.code, numbered))
