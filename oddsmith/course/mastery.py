"""How each practice skill stands, regraded from the raw answers, and which to serve next."""

import random
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Literal, get_args

from oddsmith.course.content import Step
from oddsmith.course.faults import LessonError
from oddsmith.course.library import PRACTICE
from oddsmith.course.practice import Problem, skills
from oddsmith.course.progress import Entry, Progress

RECENT = 4
TO_MASTER = 3
# A restored file may hold any number of problems, and regrading each has a cost.
MOST_REGRADED = 50
# In the order in which they are served.
Level = Literal["weak", "untried", "growing", "mastered"]


@dataclass(frozen=True)
class Attempt:
    """`tries` gives each question's tries, oldest first, as right or not."""

    tries: Mapping[str, tuple[bool, ...]]

    @property
    def is_started(self) -> bool:
        return any(self.tries.values())

    @property
    def has_miss(self) -> bool:
        return any(tries and not tries[0] for tries in self.tries.values())

    @property
    def is_finished(self) -> bool:
        return all(map(any, self.tries.values()))


@dataclass(frozen=True)
class Mastery:
    """`recent` says which of the latest problems were right at the first try, oldest first."""

    skill: Step
    recent: tuple[bool, ...]

    @property
    def level(self) -> Level:
        if not self.recent:
            return "untried"
        if sum(self.recent) >= TO_MASTER:
            return "mastered"
        return "growing" if self.recent[-1] else "weak"


def _regraded(problem: Problem, entries: Iterable[Entry]) -> Attempt:
    """An entry that was given on other numbers is not counted."""
    try:
        questions = problem.posed()
    except LessonError:
        return Attempt({question.id: () for question in problem.step.questions})
    tries = {}
    for posed in questions:
        asked = posed.question.id, posed.basis
        given = (entry for entry in entries if (entry.question, entry.basis) == asked)
        tries[posed.question.id] = tuple(posed.grade(e.text).outcome == "right" for e in given)
    return Attempt(tries)


# Room for a class of 100. Problems about a student's own model never enter it.
_remembered = lru_cache(maxsize=8192)(_regraded)


def attempt(problem: Problem, progress: Progress) -> Attempt:
    answers = progress.answers(PRACTICE, problem.step.id)
    entries = tuple(entry for entry in answers if entry.variant == problem.variant)
    return (_regraded if problem.bound else _remembered)(problem, entries)


def _results(skill: Step, progress: Progress) -> Iterator[bool]:
    """Newest first. A problem counts once it is finished, or has had a miss."""
    by_variant: dict[int, list[Entry]] = {}
    for entry in progress.answers(PRACTICE, skill.id):
        by_variant.setdefault(entry.variant, []).append(entry)
    questions = {question.id for question in skill.questions}
    # A half-done problem can count only as a miss, so the old ones are let go, rather than
    # have them use up the limit and push out what the student got right.
    worth_regrading = (
        variant
        for age, variant in enumerate(reversed(by_variant))
        if age < MOST_REGRADED or questions <= {entry.question for entry in by_variant[variant]}
    )
    for variant in islice(worth_regrading, 2 * MOST_REGRADED):
        tried = _remembered(Problem(skill, variant), tuple(by_variant[variant]))
        if tried.has_miss or tried.is_finished:
            yield not tried.has_miss


def mastery(progress: Progress) -> dict[str, Mastery]:
    return {
        name: Mastery(skill, tuple(islice(_results(skill, progress), RECENT))[::-1])
        for name, skill in skills().items()
    }


def next_skill(progress: Progress, just_seen: Collection[str], generator: random.Random) -> Step:
    """One of the neediest skills, other than those just seen."""
    others = [each for name, each in mastery(progress).items() if name not in just_seen]
    neediest = min((each.level for each in others), key=get_args(Level).index)
    tied = [each.skill for each in others if each.level == neediest]
    # New skills come roughly from easy to hard.
    weights = [0.5**place if neediest == "untried" else 1 for place in range(len(tied))]
    return generator.choices(tied, weights)[0]


def unfinished(progress: Progress, among: Iterable[Step]) -> Problem | None:
    """The problem last answered, if there is still something to do in it."""
    answers = (entry for skill in among for entry in progress.answers(PRACTICE, skill.id))
    if last := max(answers, key=lambda entry: entry.at, default=None):
        problem = Problem(skills()[last.step], last.variant)
        tried = attempt(problem, progress)
        if tried.is_started and not tried.is_finished:
            return problem
    return None
