"""How a class did on each question, regraded from what the students typed."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from oddsmith.course.asked import Asked
from oddsmith.course.content import Lesson, Question, Step
from oddsmith.course.grading import Posed, Verdict
from oddsmith.course.hand_in_lines import Try
from oddsmith.course.scripts import Script
from oddsmith.course.typed_numbers import readings

# A number, however it was typed, and the question's wording, without which it means nothing.
Value = tuple[float, str]


@dataclass(frozen=True)
class Example:
    """A wrong answer as one student gave it, with the question as they saw it."""

    entry: str
    posed: Posed
    reply: str


@dataclass
class QuestionResult:
    """Every count is of students, apart from `unmatched`, which counts answers.

    `tried` are those whose first try could be regraded. `mistakes` counts a student once for each
    mistake that they made at any try, and `unexplained` once for each other wrong value. Both
    have their `examples`.
    """

    step: Step
    question: Question
    ask: str = ""
    tried: int = 0
    right_first: int = 0
    right_in_the_end: int = 0
    undiagnosed: int = 0
    unmatched: int = 0
    mistakes: Counter[str] = field(default_factory=Counter)
    unexplained: Counter[Value] = field(default_factory=Counter)
    examples: dict[str | Value, Example] = field(default_factory=dict)

    @property
    def share_right_first(self) -> float:
        return self.right_first / self.tried if self.tried else float("nan")


@dataclass(frozen=True)
class ClassResults:
    """`retired` counts answers to questions that the lesson does not have."""

    questions: list[QuestionResult]
    retired: int

    @property
    def unmatched(self) -> int:
        return sum(result.unmatched for result in self.questions)


def class_results(scripts: Iterable[Script], lesson: Lesson, asked: Asked) -> ClassResults:
    results = {
        (step.id, question.id): QuestionResult(step, question)
        for step in lesson.steps
        for question in step.questions
    }

    @cache
    def regrade(one: Try) -> tuple[Posed, Verdict] | None:
        result = results[one.step, one.question]
        posed = asked.find(result.step, result.question, one.variant, one.basis)
        return (posed, posed.grade(one.entry)) if posed else None

    retired = 0
    for script in scripts:
        by_question = defaultdict(list)
        for one in script.tries:
            if (one.step, one.question) in results:
                by_question[one.step, one.question].append((one.entry, regrade(one)))
            else:
                retired += 1
        for key, tries in by_question.items():
            _tally(results[key], tries)
    return ClassResults(list(results.values()), retired)


def _tally(result: QuestionResult, tries: list[tuple[str, tuple[Posed, Verdict] | None]]) -> None:
    graded = [(entry, *regraded) for entry, regraded in tries if regraded]
    result.unmatched += len(tries) - len(graded)
    # A later try is not a first one, so a student whose first is unknown is left out altogether.
    if not tries[0][1]:
        return
    right = [verdict.outcome == "right" for _, _, verdict in graded]
    result.ask = result.ask or graded[0][1].ask
    result.tried += 1
    result.right_first += right[0]
    result.right_in_the_end += any(right)
    mistakes, values = set(), set()
    for entry, posed, verdict in graded:
        example = Example(posed.options.get(entry, entry), posed, verdict.say)
        if verdict.mistake:
            mistakes.add(verdict.mistake)
            result.examples.setdefault(verdict.mistake, example)
        elif verdict.outcome == "wrong":
            value = round(readings(entry, posed.question.percent)[0], 12), posed.ask
            values.add(value)
            result.examples.setdefault(value, example)
    result.undiagnosed += bool(values)
    result.mistakes.update(sorted(mistakes))
    result.unexplained.update(sorted(values))
