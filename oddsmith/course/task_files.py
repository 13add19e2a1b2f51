"""Reads a step's task block."""

import inspect
import re
from typing import Any

from oddsmith.basics.wording import listed
from oddsmith.course.content import Step
from oddsmith.course.definitions import as_reference
from oddsmith.course.expressions import Setting, Template
from oddsmith.course.faults import LessonError
from oddsmith.course.fields import Fields
from oddsmith.course.goals import GOALS
from oddsmith.course.goals.findings import DIAGNOSES
from oddsmith.course.mistake_names import read_mistake_name
from oddsmith.course.task_content import Example, Goal, GoalMistake, Task

# A bare name or expression stands for its value in these settings.
WORKED_OUT = ("data", "model", "value", "also", "within", "mean", "sd")
_R_NAME = r"[A-Za-z][A-Za-z0-9_.]*"


def read_task(fields: Fields) -> Task:
    goals = tuple(map(_goal, fields.tables("check")))
    if all(goal.optional for goal in goals):
        raise fields.fail("check", "A task needs at least one [[check]] that is not optional.")
    leaves = fields.table("leaves")
    for name in leaves.values:
        if not re.fullmatch(rf"{_R_NAME}(\${_R_NAME})?", name):
            raise leaves.fail(name, f'“{name}” must be an R name, or a column like "data$age".')
    solution = fields.template("solution", medium="code")
    return Task(
        id=fields.id("id", "code"),
        place=fields.place_of("ask"),
        ask=fields.template("ask"),
        hint=fields.template("hint", ""),
        explain=fields.template("explain", ""),
        blanks=fields.template("blanks", "", "code"),
        solution=solution,
        goals=goals,
        own_rows=fields.get("own_rows", str, ""),
        seeded=fields.get("seeded", bool, "own_rows" in fields.values),
        leaves={name: leaves.template(name, medium="code") for name in leaves.values},
        examples=(Example(solution), *_examples(fields, goals)),
    )


def _goal(fields: Fields) -> Goal:
    kind = fields.get("kind", str)
    if kind not in GOALS:
        raise fields.fail("kind", f"The kinds of check are {listed(GOALS, 99)}.")
    what, optional = fields.template("what"), fields.get("optional", bool, False)
    advice = fields.template("advice", "")
    table, mistakes = fields.table("mistakes"), {}
    for name in table.values:
        mistake = table.table(table.checked_id(name, name))
        say, label = mistake.template("say"), read_mistake_name(mistake, name)
        mistakes[name] = GoalMistake(_settings(mistake, kind), say, label)
        if not mistakes[name].settings.written:
            raise table.fail(name, "A mistake needs a setting to put in place of the check's own.")
    settings = _settings(fields, kind)
    for name, parameter in _parameters(kind).items():
        if parameter.default is parameter.empty and name not in settings.written:
            raise fields.fail("kind", f"{kind} needs {name}.")
    return Goal(kind, what, advice, settings, optional, mistakes)


def _parameters(kind: str) -> dict[str, inspect.Parameter]:
    return dict(list(inspect.signature(GOALS[kind]).parameters.items())[1:])


def _settings(fields: Fields, kind: str) -> Setting:
    given: dict[str, Any] = fields.rest()
    for name in given.keys() - _parameters(kind).keys():
        raise fields.fail(name, f"{kind} has no {name}. It takes {listed(_parameters(kind), 99)}.")
    worked_out = {name: as_reference(given[name]) for name in WORKED_OUT if name in given}
    return Setting(given | worked_out, fields.place, fields.place_of)


def _examples(fields: Fields, goals: tuple[Goal, ...]) -> list[Example]:
    right, wrong = fields.table("right"), fields.table("wrong")
    examples = [Example(right.template(name, medium="code")) for name in right.values]
    known = [*DIAGNOSES, *(name for goal in goals for name in goal.mistakes), "missing"]
    for name, written in wrong.values.items():
        if name not in known:
            raise wrong.fail(name, f"The mistakes are {listed(sorted(set(known)), 99)}.")
        for code in wrong.texts(name) if isinstance(written, list) else [wrong.get(name, str)]:
            examples.append(Example(Template(code, wrong.place_of(name), "code"), name))
    return examples


def check_tasks(step: Step) -> None:
    """A step has one box of code, which is kept whatever its variant and its controls."""
    for extra in step.tasks[1:]:
        raise LessonError(extra.place, "A step can have only one task.")
    for task in step.tasks:
        if any(question.id == task.id for question in step.questions):
            raise LessonError(task.place, f"Duplicate id: a question here is already {task.id}.")
        for name in sorted(step.reach(task.uses)):
            if step.definitions[name].kind in ("control", "vary", "draw"):
                reason = f"This task depends on {name}, which changes while the code stays."
                raise LessonError(task.place, reason)
