"""Endless practice. A problem is a skill and a variant, which seeds its story and numbers."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from oddsmith.course.content import Block, Question, Step
from oddsmith.course.faults import LessonError
from oddsmith.course.grading import MISTAKE_ROUNDING, Mistake, Posed, pose
from oddsmith.course.library import LESSONS, PRACTICE, load
from oddsmith.course.scope import Scope
from oddsmith.datasets import Model

# The name by which a step reads the student's own model.
OWN_MODEL = "mine"
VARIANTS = 10**9
# How many tolerances must lie between a mistake and the answer, or another mistake.
MARGIN = 3
MOST_DRAWS = 400
MOST_OWN_DRAWS = 15


@cache
def _steps(about_own_model: bool) -> dict[str, Step]:
    lesson, problems = load(LESSONS / PRACTICE)
    if problems or not lesson:
        raise problems[0]
    return {
        step.id: step
        for step in lesson.steps
        if (OWN_MODEL in step.reach(dict(step.uses()))) == about_own_model
    }


def skills() -> dict[str, Step]:
    """By id, the easiest first."""
    return _steps(False)


def own_model_steps() -> dict[str, Step]:
    return _steps(True)


@dataclass(frozen=True)
class Problem:
    step: Step
    variant: int
    bound: Mapping[str, Any] = field(default_factory=dict, compare=False)

    def _plain_scope(self) -> Scope:
        return Scope(self.step, self.variant, bound=self.bound)

    def scope(self) -> Scope:
        """The problem as it is shown: options shuffled, and only the mistakes that stand apart."""
        plain = self._plain_scope()
        blocks = tuple(_as_shown(block, plain) for block in self.step.blocks)
        return Scope(replace(self.step, blocks=blocks), self.variant, bound=self.bound)

    def posed(self) -> list[Posed]:
        scope = self.scope()
        return [pose(question, scope) for question in scope.step.questions]

    def meets_requirement(self) -> bool:
        return not self.step.require or bool(self.step.require(self._plain_scope()))

    def tells_mistakes_apart(self) -> bool:
        scope = self._plain_scope()
        posed = (pose(question, scope) for question in self.step.questions if question.mistakes)
        return all(len(_distinct_mistakes(each)) == len(each.mistakes) for each in posed)


def _as_shown(block: Block, scope: Scope) -> Block:
    if not isinstance(block, Question):
        return block
    if block.options:
        generator = random.Random(f"{scope.step.id}/{scope.variant}/{block.id}/order")
        order = sorted(block.options, key=lambda _: generator.random())
        return replace(block, options={name: block.options[name] for name in order})
    if OWN_MODEL not in scope.step.reach(block.uses):
        return block
    # A student's own numbers cannot be drawn again, so a mistake that collides is left out.
    distinct = _distinct_mistakes(pose(block, scope))
    return replace(block, mistakes={each.id: block.mistakes[each.id] for each in distinct})


def _distinct_mistakes(posed: Posed) -> list[Mistake]:
    kept: list[Mistake] = []
    for mistake in posed.mistakes:
        # The grader forgives a mistake's rounding, which must not reach a rounded right answer.
        rounding = MARGIN * MISTAKE_ROUNDING * abs(mistake.value) * bool(posed.within)
        collisions = replace(posed, mistakes=(*kept, mistake)).collisions(MARGIN)
        if abs(mistake.value - float(posed.answer)) > rounding and not any(collisions):
            kept.append(mistake)
    return kept


def new_problem(skill: Step, generator: random.Random) -> Problem:
    for _ in range(MOST_DRAWS):
        problem = Problem(skill, generator.randrange(VARIANTS))
        if problem.meets_requirement() and problem.tells_mistakes_apart():
            return problem
    raise LessonError(skill.place, "No numbers could be found for this skill. Try another.")


def own_model_problem(
    model: Model, steps: Iterable[Step], generator: random.Random
) -> Problem | None:
    """A problem from the first of the steps that suits the model."""
    for step in steps:
        for _ in range(MOST_OWN_DRAWS):
            problem = Problem(step, generator.randrange(VARIANTS), {OWN_MODEL: model})
            if problem.meets_requirement():
                return problem
    return None
