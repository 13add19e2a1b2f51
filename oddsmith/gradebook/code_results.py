"""How a class did on each coding task, going by what each student's own browser reported."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from oddsmith.course.attempts import has_code
from oddsmith.course.content import Lesson, Step
from oddsmith.course.scripts import Script
from oddsmith.course.task_content import Task
from oddsmith.course.tasks import mistake_names


@dataclass
class CodeResult:
    """Every count is of students, and `mistakes` counts one once for each that they made."""

    step: Step
    task: Task
    wrote: int = 0
    tried: int = 0
    right_first: int = 0
    right_in_the_end: int = 0
    undiagnosed: int = 0
    mistakes: Counter[str] = field(default_factory=Counter)
    replies: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    @property
    def share_right_first(self) -> float:
        return self.right_first / self.tried if self.tried else float("nan")

    def reply(self, mistake: str) -> str:
        """The one that most were given."""
        return self.replies[mistake].most_common(1)[0][0]


def code_results(scripts: Sequence[Script], lesson: Lesson) -> list[CodeResult]:
    return [_result(scripts, step, task) for step in lesson.steps for task in step.tasks]


def _result(scripts: Sequence[Script], step: Step, task: Task) -> CodeResult:
    result, known = CodeResult(step, task), mistake_names(task)
    for script in scripts:
        result.wrote += has_code(script.code(step).splitlines())
        if not (made := script.checks.get(step.id)):
            continue
        result.tried += 1
        result.right_first += made[0].right
        result.right_in_the_end += any(check.right for check in made)
        told = {check.mistake: check.say for check in reversed(made) if not check.right}
        result.undiagnosed += not told.keys() <= known.keys()
        for mistake in sorted(told.keys() & known.keys()):
            result.mistakes[mistake] += 1
            result.replies[mistake][told[mistake]] += 1
    return result
