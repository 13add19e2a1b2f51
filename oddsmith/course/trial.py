"""Works a step out without showing it, to find the faults that reading its file cannot."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from oddsmith.course.blocks import control_settings, exhibit_parts, listing
from oddsmith.course.content import (
    Block,
    Control,
    ExhibitBlock,
    ExperimentBlock,
    Prose,
    Question,
    Step,
    Task,
    block_uses,
)
from oddsmith.course.experiments import try_experiment
from oddsmith.course.faults import LessonError, Place, blamed_on
from oddsmith.course.grading import pose
from oddsmith.course.lesson_data import Sources
from oddsmith.course.scope import Scope
from oddsmith.course.tasks import pose_task
from oddsmith.datasets.catalog import served
from oddsmith.display.markup import to_html

MOST_CHOICES_TRIED = 50


def opening_faults(step: Step) -> list[LessonError]:
    """The faults of a step as it opens, or else of the first choice in it that has any.

    Numbers are left as they start: they hold no name to misspell, and each may cost a new fit.
    """
    scope = Scope(step)
    if faults := [*definition_faults(scope), *block_faults(scope, collisions=False)]:
        return faults
    choices = chain(_varied_values(step), control_positions(step, served))
    named = ((name, value) for name, value in choices if type(value) not in (int, float))
    for name, value in islice(named, MOST_CHOICES_TRIED):
        if faults := list(choice_faults(step, name, value, served)):
            return faults
    return []


def choice_faults(step: Step, name: str, value: Any, sources: Sources) -> Iterator[LessonError]:
    """The faults of the blocks that change when `name` takes this value."""
    changed = tuple(block for block in step.blocks if name in step.reach(block_uses(block)))
    scope = Scope(replace(step, blocks=changed), 0, sources, {name: value})
    return block_faults(scope, collisions=False)


def _varied_values(step: Step) -> Iterator[tuple[str, Any]]:
    for name, definition in step.definitions.items():
        if definition.kind == "vary":
            yield from ((name, value) for value in definition.value(Scope(step))[1:])


def control_positions(step: Step, sources: Sources) -> Iterator[tuple[str, Any]]:
    """The extremes or the options of each control, but for where it starts."""
    for control in (block for block in step.blocks if isinstance(block, Control)):
        try:
            settings = control_settings(control, Scope(step, 0, sources))
        except LessonError:
            continue
        extremes = [settings[end] for end in ("min", "max") if end in settings]
        switched = [not settings["value"]] if control.kind in ("toggle", "button") else []
        for value in settings.get("options", extremes + switched):
            if value != settings["value"]:
                yield control.name, value


def definition_faults(scope: Scope) -> Iterator[LessonError]:
    """The first fault in the step's front matter."""
    try:
        for name in scope.step.definitions:
            scope(name)
        if notes := scope.step.notes:
            for text in (notes.ask, notes.expect):
                _check_markdown(text(scope), text.place)
    except LessonError as error:
        yield error


def block_faults(scope: Scope, collisions: bool) -> Iterator[LessonError]:
    for block in scope.step.blocks:
        try:
            with blamed_on(scope.step.place):
                yield from _try_block(block, scope, collisions)
        except LessonError as error:
            yield error


def distinct(faults: Iterable[LessonError]) -> list[LessonError]:
    return list({str(fault): fault for fault in faults}.values())


def _try_block(block: Block, scope: Scope, collisions: bool) -> Iterator[LessonError]:
    match block:
        case Prose(text):
            _check_markdown(text(scope), text.place)
        case Control():
            control_settings(block, scope)
        case ExhibitBlock():
            to_html(exhibit_parts(block, scope))
        case Question():
            posed = pose(block, scope)
            _check_markdown(posed.ask + posed.hint + posed.explain, block.place)
            yield from posed.collisions() if collisions else ()
        case Task():
            task = pose_task(block, scope)
            _check_markdown(task.ask + task.hint + task.explain + task.rehearse(), block.place)
        case ExperimentBlock():
            try_experiment(block, scope)
        case _:
            listing(block, scope)


def _check_markdown(text: str, place: Place) -> None:
    if re.search(r"!\[", text):
        raise LessonError(place, "Lessons cannot show images, which could call on another site.")
