"""A lesson's plan: each step's timing and notes, and what is on each of its screens."""

from collections.abc import Callable, Iterator

from oddsmith.basics import wording
from oddsmith.basics.escaping import markdown_text
from oddsmith.course.content import ExperimentBlock, Lesson, Question, Step, Task
from oddsmith.course.experiments import set_up
from oddsmith.course.grading import Posed, pose
from oddsmith.course.scope import Scope
from oddsmith.course.screens import Screen, screens


def _minutes(step: Step) -> int:
    return step.notes.minutes if step.notes else 0


def overview(lesson: Lesson) -> str:
    count = sum(len(screens(step)) for step in lesson.steps)
    size = f"{wording.counted(len(lesson.steps), 'step')} on {wording.counted(count, 'screen')}"
    if not (total := sum(map(_minutes, lesson.steps))):
        return f"{size}."
    extra = sum(_minutes(step) for step in lesson.steps if step.extra)
    length = f"{size}, in about {wording.counted(total, 'minute')}"
    return length + f", or {total - extra} without the extra practice" * bool(extra) + "."


def step_plan(lesson: Lesson, scope: Scope, with_answers: bool, link: Callable[[int], str]) -> str:
    """In Markdown. `link` gives the address of a screen from its number."""
    step = scope.step
    facts = [f"[{wording.counted(len(screens(step)), 'screen')}]({link(1)})"]
    if minutes := _minutes(step):
        start = sum(map(_minutes, lesson.steps[: lesson.steps.index(step)]))
        facts.insert(0, f"{wording.counted(minutes, 'minute')}, from minute {start}")
    paragraphs = [" · ".join(facts + ["extra practice"] * step.extra)]
    if step.notes and (ask := step.notes.ask(scope)):
        paragraphs.append(f"**Ask.** {ask}")
    if step.notes and with_answers and (expect := step.notes.expect(scope)):
        paragraphs.append(f"**Expect.** {expect}")
    items = [
        f"- [Screen {screen.number}]({link(screen.number)}). {' '.join(' '.join(lines).split())}"
        for screen in screens(step)
        if (lines := list(_about(screen, scope, with_answers)))
    ]
    return "\n\n".join([*paragraphs, "\n".join(items)]).strip()


def _about(screen: Screen, scope: Scope, with_answers: bool) -> Iterator[str]:
    match screen.focus:
        case Question() as question:
            posed = pose(question, scope)
            yield "*Guess first.* " * question.guess + posed.ask
            if with_answers:
                yield from _answer(posed)
        case Task() as task:
            yield f"*In R.* {task.ask(scope)}"
        case ExperimentBlock() as block:
            yield f"*Experiment.* {markdown_text(set_up(block, scope).ask)}"


def _answer(posed: Posed) -> Iterator[str]:
    yield f"**Answer:** {posed.answer_text.rstrip('.')}."
    if mistakes := [mistake for mistake in posed.mistakes if not posed.accepts(mistake.value)]:
        named = (f"{_figure(m.value, posed)} ({markdown_text(m.name)})" for m in mistakes)
        yield f"Known mistakes: {', '.join(named)}."


def _figure(value: float, posed: Posed) -> str:
    if posed.question.percent:
        return wording.percent(value)
    return wording.fixed(value, 0) if value.is_integer() else wording.number(value)
