"""How far a student has got in a lesson, counted as the gradebook will count it."""

from dataclasses import dataclass

from oddsmith.course.attempts import Block, attempts, has_code
from oddsmith.course.content import Lesson, Step
from oddsmith.course.progress import Progress
from oddsmith.course.scripts import code_lines


@dataclass(frozen=True)
class Standing:
    """Numbered steps, by whether the student has made an attempt.

    `filler` are the unanswered ones that hold comments, which a student may expect to count.
    `coded` and `uncoded` are those that ask for R, by whether the student has written any.
    """

    answered: list[Step]
    unanswered: list[Step]
    filler: list[Step]
    coded: list[Step]
    uncoded: list[Step]

    @property
    def total(self) -> int:
        return len(self.answered) + len(self.unanswered)

    @property
    def to_do(self) -> list[Step]:
        """The unanswered steps, and then those that lack only their code."""
        return self.unanswered + [step for step in self.uncoded if step in self.answered]

    @property
    def share(self) -> float:
        """It reaches 1 only when there is nothing left to do."""
        parts = self.total + len(self.coded) + len(self.uncoded)
        return (len(self.answered) + len(self.coded)) / max(parts, 1)

    @property
    def summary(self) -> str:
        lacking = len(self.to_do) - len(self.unanswered)
        needs = f"{lacking} still {'needs' if lacking == 1 else 'need'} R code"
        if lacking and not self.unanswered:
            return f"All answered, but {needs}"
        return f"{len(self.answered)} of {self.total} answered" + f"; {needs}" * bool(lacking)

    def tick(self, step: Step) -> str:
        """What follows the label of a step that has been attempted."""
        return " (needs R code)" if step in self.uncoded else " ✓"


def needing_code(lesson: Lesson) -> list[Step]:
    """Where code is required for credit: on the coding tasks, or everywhere if there are none."""
    return [step for step in lesson.numbered if step.task] or lesson.numbered


def is_attempted(progress: Progress, lesson: Lesson, step: Step) -> bool:
    """For any step, numbered or not."""
    if progress.answers(lesson.id, step.id):
        return True
    # Whether a comment counts depends on what stands under the other steps.
    code = progress.text("code", lesson.id, step.id)
    if not step.number:
        return has_code(code.splitlines())
    return bool(code) and step in standing(progress, lesson).answered


def next_to_do(progress: Progress, lesson: Lesson) -> Step:
    """The first unfinished step of a lesson that is under way; otherwise its start."""
    done = standing(progress, lesson)
    return done.to_do[0] if done.answered and done.to_do else lesson.steps[0]


def standing(progress: Progress, lesson: Lesson) -> Standing:
    steps = lesson.numbered
    found = attempts([_block(progress, lesson, step) for step in steps])
    tasks = [step for step in steps if step.task]
    return Standing(
        [step for step in steps if step.number in found.attempted],
        [step for step in steps if step.number not in found.attempted],
        [step for step in steps if step.number in found.filler],
        [step for step in tasks if step.number in found.with_code],
        [step for step in tasks if step.number not in found.with_code],
    )


def _block(progress: Progress, lesson: Lesson, step: Step) -> Block:
    lines = code_lines(step.number, progress.text("code", lesson.id, step.id))
    return Block((step.number,), lines, bool(progress.answers(lesson.id, step.id)))


def extra_badge(step: Step) -> str:
    """The words on a step that is extra practice, and none on any other."""
    if not step.extra:
        return ""
    return f"Extra practice: {'counts' if step.number else 'does not count'} toward the grade"
