"""Where a student wrote code, and what the check in their own browser said of it."""

from dataclasses import dataclass

from oddsmith.course.content import Lesson
from oddsmith.course.scripts import Script


@dataclass(frozen=True)
class Coding:
    """Question numbers. Code that was changed after its last check is in `written` alone."""

    written: list[int]
    passed: list[int]


def coding(script: Script, lesson: Lesson) -> Coding:
    steps = [step for step in lesson.numbered if step.number in script.attempts.with_code]
    passed = [step for step in steps if (check := script.check(step)) and check.right]
    return Coding([step.number for step in steps], [step.number for step in passed])
