"""A question as it is put to the student, and the verdict on an entry."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal

from oddsmith.basics import wording
from oddsmith.course.content import Question
from oddsmith.course.expressions import Computed
from oddsmith.course.faults import LessonError
from oddsmith.course.scope import Scope
from oddsmith.course.typed_numbers import readings

# Keeps an entry that is exactly at the edge of the tolerance inside it.
SLACK = 1e-9
# A figure that is 0 on paper comes out no larger than this.
NOISE = 1e-14
TWO_DECIMALS = 0.005
MOST_PLACES = 17
# A mistake is recognised even when it is typed to only three digits.
MISTAKE_ROUNDING = 0.005


@dataclass(frozen=True)
class Mistake:
    """`name` is plain text that follows a count of students."""

    id: str
    value: float
    say: str
    name: str


@dataclass(frozen=True)
class Verdict:
    """An unreadable entry is not a wrong answer, and is not stored. `say` is Markdown."""

    outcome: Literal["right", "wrong", "unreadable"]
    say: str = ""
    mistake: str = ""


@dataclass(frozen=True, eq=False)
class Posed:
    """A question with its numbers filled in. Its texts are Markdown.

    `options` and `replies` are by option id, and a choice's `answer` is such an id.
    """

    question: Question
    basis: str
    ask: str
    hint: str
    explain: str
    answer: float | str
    options: Mapping[str, str] = field(default_factory=dict)
    replies: Mapping[str, str] = field(default_factory=dict)
    within: float = 0.0
    accepts: Callable[[float], bool] = bool
    mistakes: tuple[Mistake, ...] = ()

    @property
    def answer_text(self) -> str:
        if isinstance(self.answer, str):
            return self.options[self.answer]
        places = max(math.ceil(-math.log10(self.within) - SLACK), 0) if self.within else 6
        # A condition can be stricter than the usual rounding.
        while self.within and places < MOST_PLACES and not self.accepts(round(self.answer, places)):
            places += 1
        if self.question.percent:
            return wording.percent(self.answer, max(places - 2, 1))
        if self.answer.is_integer():
            return wording.fixed(self.answer, 0)
        return wording.fixed(self.answer, places) if self.within else wording.plain(self.answer)

    def grade(self, entry: str) -> Verdict:
        if self.options:
            if entry not in self.options:
                return Verdict("unreadable", "Pick one of the options.")
            if entry == self.answer:
                return Verdict("right")
            return Verdict("wrong", self.replies[entry], entry)
        values = readings(entry, self.question.percent)
        if not values:
            return Verdict("unreadable", "Type one number, such as 0.25, 25% or 1/4.")
        if any(map(self.accepts, values)):
            return Verdict("right")
        near = [
            (abs(value - mistake.value), mistake.id, mistake.say)
            for mistake in self.mistakes
            for value in values
            if is_near(value, mistake.value, self._reach(mistake))
            and not self.accepts(mistake.value)
        ]
        if near:
            _, mistake_id, say = min(near)
            return Verdict("wrong", say, mistake_id)
        if 1 < abs(values[0]) <= 100 and self.accepts(values[0] / 100) and "%" not in entry:
            return Verdict("unreadable", "If you mean a percentage, add the % sign.")
        return Verdict("wrong")

    def _reach(self, mistake: Mistake) -> float:
        return max(self.within, MISTAKE_ROUNDING * abs(mistake.value) * bool(self.within))

    def collisions(self, margin: float = 1.0) -> Iterator[LessonError]:
        """The mistakes that cannot be told from the answer, or from each other."""
        places = {name: wrong.value.place for name, wrong in self.question.mistakes.items()}
        gap = margin * self.within
        for mistake in self.mistakes:
            if self.accepts(mistake.value) or is_near(mistake.value, float(self.answer), gap):
                reason = (
                    f"The mistake {mistake.id} cannot be told from the answer ({self.answer_text})."
                )
                yield LessonError(places[mistake.id], reason)
        for first, second in combinations(self.mistakes, 2):
            if is_near(first.value, second.value, gap):
                reason = f"The mistake {second.id} cannot be told from the mistake {first.id}."
                yield LessonError(places[second.id], reason)


def pose(question: Question, scope: Scope) -> Posed:
    texts = (question.ask(scope), question.hint(scope), question.explain(scope))
    basis = scope.basis(question.uses)
    if question.options:
        answer = question.answer(scope)
        if not isinstance(answer, str) or answer not in question.options:
            reason = f"The answer must be one of {wording.listed(question.options, 99, 'or')}."
            raise LessonError(question.answer.place, reason)
        options = {name: option.text(scope) for name, option in question.options.items()}
        replies = {name: option.say(scope) for name, option in question.options.items()}
        return Posed(question, basis, *texts, answer, options, replies)
    right = [_number(source, scope) for source in (question.answer, *question.also)]
    if question.within:
        within = abs(_number(question.within, scope))
        reaches = [within] * len(right)
    else:
        within = 0.0 if right[0].is_integer() else usual_tolerance(right[0])
        # A condition says for itself how near is near enough.
        is_exact = not within or question.accept is not None
        reaches = [0.0 if is_exact else usual_tolerance(answer) for answer in right]

    def accepts(value: float) -> bool:
        if any(is_near(value, *pair) for pair in zip(right, reaches, strict=True)):
            return True
        accept = question.accept
        return bool(accept and accept(lambda name: value if name == "given" else scope(name)))

    mistakes = tuple(
        Mistake(name, _number(wrong.value, scope), wrong.say(scope), wrong.name)
        for name, wrong in question.mistakes.items()
    )
    return Posed(
        question, basis, *texts, right[0], within=within, accepts=accepts, mistakes=mistakes
    )


def usual_tolerance(answer: float) -> float:
    """Two decimals, or two significant digits where both decimals would be 0."""
    if not NOISE < abs(answer) < 0.01:
        return TWO_DECIMALS
    return 0.05 * 10.0 ** math.floor(math.log10(abs(answer)))


def is_near(value: float, target: float, reach: float) -> bool:
    return abs(value - target) <= reach + max(SLACK * min(abs(target) + reach, 1), NOISE)


def _number(source: Computed, scope: Scope) -> float:
    value = source(scope)
    if not isinstance(value, int | float) or not math.isfinite(value):
        raise LessonError(source.place, f"This must come to a number, and it comes to {value!r}.")
    return float(value)
