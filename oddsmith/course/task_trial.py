"""Runs a lesson's own right and wrong answers in Rscript, and grades them as a student's."""

from collections.abc import Iterator, Sequence

from oddsmith.course.content import Lesson, Step
from oddsmith.course.faults import LessonError
from oddsmith.course.grading import Verdict
from oddsmith.course.lesson_data import Sources
from oddsmith.course.progress import Progress
from oddsmith.course.r_session import data_files, session, setup_lines
from oddsmith.course.scope import Scope
from oddsmith.course.task_content import Example
from oddsmith.course.tasks import pose_task
from oddsmith.r.rscript import Case, run_cases

Answer = tuple[Step, str]


def graded_in_r(
    rscript: str,
    lesson: Lesson,
    answers: Sequence[Answer],
    sources: Sources,
    progress: Progress | None = None,
    withheld: bool = False,
) -> list[tuple[Verdict, str]]:
    """Each answer's verdict and R's error. `progress` has the earlier steps' code, if any."""
    steps = dict.fromkeys(step for step, _ in answers)
    sessions = {s: session(lesson, s, progress or Progress(), sources, withheld) for s in steps}
    files = [*data_files(lesson, sources), *(f for one in sessions.values() for f in one.files)]
    contents = {name: file.content() for file in files for name in (file.name, *file.aliases)}
    cases = [Case(code, sessions[step].earlier) for step, code in answers]
    outcomes = run_cases(rscript, contents, "\n".join(setup_lines(lesson, sources)), cases)
    posed = {step: pose_task(step.tasks[0], Scope(step, 0, sources)) for step in steps}
    return [
        (posed[step].grade(outcome.report), outcome.error)
        for (step, _), outcome in zip(answers, outcomes, strict=False)
    ]


def example_faults(rscript: str, lesson: Lesson, sources: Sources) -> Iterator[LessonError]:
    """Each example runs as for a student who skipped every earlier step."""
    examples = [(step, one) for step in lesson.steps for t in step.tasks for one in t.examples]
    if not examples:
        return
    answers = [(step, one.code(Scope(step, 0, sources))) for step, one in examples]
    results = graded_in_r(rscript, lesson, answers, sources)
    for (_, example), (verdict, error) in zip(examples, results, strict=False):
        if reason := _surprise(example, verdict, error):
            yield LessonError(example.code.place, reason)
    for _, example in examples[len(results) :][:1]:
        yield LessonError(example.code.place, "R ended, or ran out of time, at this answer.")


def _surprise(example: Example, verdict: Verdict, error: str) -> str:
    got = "" if verdict.outcome == "right" else verdict.mistake or "missing"
    # An answer in ggplot2 is no fault on a computer that lacks it.
    if got == example.mistake or "there is no package called" in error:
        return ""
    wanted = f"get the reply for {example.mistake}" if example.mistake else "pass"
    said = " ".join(f"{verdict.say} {f'R said: {error}' if error else ''}".split())
    return f"This answer should {wanted}, but it {f'gets {got}. {said}' if got else 'passes.'}"
