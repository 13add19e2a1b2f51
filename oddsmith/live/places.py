"""Finds a place in the lessons. It came from a browser, so nothing in it is taken on trust."""

from contextlib import suppress
from typing import Any

import orjson

from oddsmith.basics.errors import InputError
from oddsmith.basics.settings import Settings
from oddsmith.course.blocks import control_settings
from oddsmith.course.content import (
    Control,
    ExhibitBlock,
    ExperimentBlock,
    Lesson,
    Question,
    Step,
    Task,
    is_solution,
)
from oddsmith.course.library import library
from oddsmith.course.scope import Scope, variant_count
from oddsmith.course.screens import Screen, screens
from oddsmith.live.plan import Place, Poll, frozen

Askable = Question | Task | ExperimentBlock
# For a control that has no bounds of its own.
LARGEST = 1e15


def is_withheld(lesson_id: str) -> bool:
    return bool(Settings.from_environment().withheld_until(lesson_id))


def find_lesson(lesson_id: str) -> Lesson:
    if lesson_id not in library().lessons:
        raise InputError("That lesson is not on offer here.")
    return library().lessons[lesson_id]


def find_step(lesson_id: str, step_id: str) -> Step:
    if not (step := find_lesson(lesson_id).step(step_id)):
        raise InputError("The lesson has no such step.")
    return step


def find_screen(place: Place) -> Screen:
    every = screens(find_step(place.lesson, place.step))
    return every[min(max(place.screen, 1), len(every)) - 1]


def scope_at(where: Place) -> Scope:
    """On the served data, since an instructor's upload is hers alone.

    Every control is bound, as on the lesson's page, so that a question has the same basis.
    """
    step, given = find_step(where.lesson, where.step), orjson.loads(where.controls)
    scope = Scope(step, where.variant % variant_count(step))
    withheld = is_withheld(where.lesson)
    for block in (block for block in step.blocks if not (withheld and is_solution(block))):
        with suppress(InputError):
            if isinstance(block, Control):
                settings = control_settings(block, scope)
                scope.bind(block.name, _usable(given.get(block.name), settings))
            elif isinstance(block, ExhibitBlock) and block.sets:
                settings = {"value": float(scope(block.sets)), "min": 0, "max": 1}
                scope.bind(block.sets, _usable(given.get(block.sets), settings))
    return scope


def _usable(value: Any, settings: dict[str, Any]) -> Any:
    start = settings["value"]
    if "options" in settings:
        return next((option for option in settings["options"] if option == value), start)
    if isinstance(start, bool):
        return value if isinstance(value, bool) else start
    low, high = settings.get("min", -LARGEST), settings.get("max", LARGEST)
    if type(value) in (int, float) and low <= value <= high:
        return type(start)(value)
    return start


def control_values(scope: Scope) -> str:
    values = {}
    for name, definition in scope.step.definitions.items():
        if definition.kind == "control":
            with suppress(InputError):
                values[name] = scope(name)
    return frozen(values)


def poll_at(place: Place) -> Poll | None:
    if place.lesson and isinstance(focus := find_screen(place).focus, Askable):
        return Poll(place.lesson, place.step, place.variant, focus.id)
    return None
