"""Every question and coding task of a lesson, with the class's mistakes, as plain text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import quoted
from oddsmith.course.content import Lesson, Question, Step
from oddsmith.course.scope import Scope
from oddsmith.course.scripts import Script
from oddsmith.course.task_content import Task
from oddsmith.course.tasks import mistake_names
from oddsmith.display.plain_text import plain_text
from oddsmith.gradebook.class_results import ClassResults, QuestionResult
from oddsmith.gradebook.code_results import CodeResult, code_results

# What a check says of code when it finds no particular mistake in it.
_GENERAL = "error", "unfinished"


@dataclass(frozen=True)
class Slip:
    """`what` follows a count of students, as in "18 gave the log-odds"."""

    students: int
    what: str
    reply: str = ""
    is_diagnosed: bool = True


@dataclass(frozen=True)
class Finding:
    """One question or task. `ask` is Markdown. Its slips are in order, commonest first."""

    id: str
    ask: str
    result: QuestionResult | CodeResult
    mistakes: list[Slip]
    unexplained: list[Slip]

    @property
    def step(self) -> Step:
        return self.result.step

    @property
    def is_guess(self) -> bool:
        return isinstance(self.result, QuestionResult) and self.result.question.guess


def findings(results: ClassResults, scripts: Sequence[Script], lesson: Lesson) -> list[Finding]:
    """In the lesson's order, whether or not anyone answered."""
    found = [*map(_of_question, results.questions), *map(_of_code, code_results(scripts, lesson))]
    return sorted(found, key=lambda finding: lesson.steps.index(finding.step))


def ranked_mistakes(found: Sequence[Finding]) -> list[tuple[Finding, Slip]]:
    """Nearly everyone's code fails or is unfinished at some point, which would hide the rest."""
    every = ((finding, s) for finding in found for s in finding.mistakes if s.is_diagnosed)
    return sorted(every, key=lambda pair: -pair[1].students)


def hardest_first(found: Sequence[Finding]) -> list[Finding]:
    """Guesses come before the teaching and are meant to be missed, so they follow the rest."""

    def ease(finding: Finding) -> tuple[bool, bool, float]:
        result = finding.result
        return not result.tried, finding.is_guess, result.share_right_first if result.tried else 0

    return sorted(found, key=ease)


def _of_question(result: QuestionResult) -> Finding:
    ask = result.ask or _usual_wording(result.step, result.question)
    values = []
    for value, count in result.unexplained.most_common():
        example = result.examples[value]
        other = f", when asked: {plain_text(example.posed.ask)}" * (example.posed.ask != ask)
        values.append(Slip(count, quoted(example.entry) + other))
    return Finding(result.question.id, ask, result, list(_named_mistakes(result)), values)


def _named_mistakes(result: QuestionResult) -> Iterator[Slip]:
    for mistake, count in result.mistakes.most_common():
        example = result.examples[mistake]
        if example.posed.options:
            what = f"picked “{plain_text(example.entry)}”"
        else:
            name = next(known.name for known in example.posed.mistakes if known.id == mistake)
            what = f"{name}, such as {quoted(example.entry)}"
        yield Slip(count, what, plain_text(example.reply))


def _of_code(result: CodeResult) -> Finding:
    names = mistake_names(result.task)
    slips = [
        Slip(count, names[mistake], plain_text(result.reply(mistake)), mistake not in _GENERAL)
        for mistake, count in result.mistakes.most_common()
    ]
    return Finding(result.task.id, _usual_wording(result.step, result.task), result, slips, [])


def _usual_wording(step: Step, asked: Question | Task) -> str:
    try:
        return asked.ask(Scope(step))
    except InputError:
        return ""
