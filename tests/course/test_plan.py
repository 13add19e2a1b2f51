import pytest

from oddsmith.course.checking import check_folder
from oddsmith.course.library import library, load
from oddsmith.course.plan import overview, step_plan
from oddsmith.course.scope import Scope

NOTES = """let.sum = "2 + 3"
extra = true
[notes]
minutes = 7
ask = "Who can add?"
expect = "Most say {{ sum }}."
"""
BODY = """```number
ask = "What is 2 + 3?"
answer = "sum"
mistakes.times = { value = "6", say = "Add.", name = "multiplied" }
```"""


def plan_of(folder, with_answers):
    lesson, problems = load(folder)
    assert problems == []
    return step_plan(lesson, Scope(lesson.step("own")), with_answers, lambda n: f"?screen={n}")


def test_a_steps_plan(with_step):
    folder = with_step(BODY, NOTES)
    assert plan_of(folder, with_answers=True).split("\n\n") == [
        "7 minutes, from minute 5 · [1 screen](?screen=1) · extra practice",
        "**Ask.** Who can add?",
        "**Expect.** Most say 5.",
        "- [Screen 1](?screen=1). What is 2 + 3? **Answer:** 5. Known mistakes: 6 (multiplied).",
    ]
    assert overview(load(folder)[0]).endswith("about 12 minutes, or 5 without the extra practice.")


def test_without_answers_it_keeps_only_the_timing_and_the_questions(with_step):
    assert plan_of(with_step(BODY, NOTES), with_answers=False).split("\n\n")[1:] == [
        "**Ask.** Who can add?",
        "- [Screen 1](?screen=1). What is 2 + 3?",
    ]


def test_a_step_needs_no_notes(with_step):
    assert plan_of(with_step("Just words."), with_answers=True) == "[1 screen](?screen=1)"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("minutes = -1", "0 or more"),
        ('minutes = "five"', "whole number"),
        ('expected = "x"', "not a setting"),
        ('ask = "{{ nobody }}"', "nobody"),
        ('expect = "{{ 1 / 0 }}"', "zero"),
        ('ask = "![a](b.png)"', "images"),
    ],
)
def test_a_fault_in_the_notes_is_found_on_its_line(with_step, line, reason):
    [fault] = check_folder(with_step("Words.", f"[notes]\n{line}"))
    assert reason in fault.reason
    assert fault.place.line == 5


def test_every_bundled_step_has_notes():
    for step in (step for lesson in library().lessons.values() for step in lesson.steps):
        assert step.notes.minutes and step.notes.ask.source and step.notes.expect.source, step.id
