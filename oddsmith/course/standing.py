"""How far a student has got in a lesson, counted as the gradebook will count it."""

from dataclasses import dataclass

from oddsmith.course.attempts import Block, attempts
from oddsmith.course.content import Lesson, Step
from oddsmith.course.progress import Progress
from oddsmith.course.scripts import code_lines


@dataclass(frozen=True)
class Standing:
    """Numbered steps, by whether the student has made an attempt.

    `filler` are the unanswered ones that hold comments, which a student may expect to count.
    """

    answered: list[Step]
    unanswered: list[Step]
    filler: list[Step]

    @property
    def total(self) -> int:
        return len(self.answered) + len(self.unanswered)


def is_attempted(progress: Progress, lesson: Lesson, step: Step) -> bool:
    """For any step, numbered or not."""
    if progress.answers(lesson.id, step.id):
        return True
    # Whether a comment counts depends on what stands under the other steps.
    code = progress.text("code", lesson.id, step.id)
    return bool(code) and step in standing(progress, lesson).answered


def next_to_do(progress: Progress, lesson: Lesson) -> Step:
    """The first unanswered step of a lesson that is under way; otherwise its start."""
    done = standing(progress, lesson)
    return done.unanswered[0] if done.answered and done.unanswered else lesson.steps[0]


def standing(progress: Progress, lesson: Lesson) -> Standing:
    steps = lesson.numbered
    found = attempts([_block(progress, lesson, step) for step in steps])
    return Standing(
        [step for step in steps if step.number in found.attempted],
        [step for step in steps if step.number not in found.attempted],
        [step for step in steps if step.number in found.filler],
    )


def _block(progress: Progress, lesson: Lesson, step: Step) -> Block:
    lines = code_lines(step.number, progress.text("code", lesson.id, step.id))
    return Block((step.number,), lines, bool(progress.answers(lesson.id, step.id)))


def extra_badge(step: Step) -> str:
    """The words on a step that is extra practice, and none on any other."""
    if not step.extra:
        return ""
    return f"Extra practice: {'counts' if step.number else 'does not count'} toward the grade"
