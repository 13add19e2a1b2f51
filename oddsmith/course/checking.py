"""Works through every step and variant of a lesson, as `oddsmith check` does."""

from collections.abc import Iterator
from pathlib import Path

from oddsmith.basics.limits import MAX_VARIANTS
from oddsmith.course.content import Step
from oddsmith.course.faults import LessonError
from oddsmith.course.lesson_data import Sources
from oddsmith.course.library import load
from oddsmith.course.scope import Scope, variant_count
from oddsmith.course.task_trial import example_faults
from oddsmith.course.trial import (
    block_faults,
    choice_faults,
    control_positions,
    definition_faults,
    distinct,
)
from oddsmith.datasets.catalog import served

DRAWS_CHECKED = 20


def check_folder(
    folder: Path, sources: Sources = served, rscript: str | None = None
) -> list[LessonError]:
    """With `rscript`, a lesson that is otherwise sound has its tasks' answers run too."""
    lesson, problems = load(folder)
    found = [*problems]
    for step in lesson.steps if lesson else ():
        found += check_step(step, sources)
    if lesson and rscript and not found:
        found += example_faults(rscript, lesson, sources)
    return distinct(found)


def check_step(step: Step, sources: Sources = served) -> Iterator[LessonError]:
    if variant_count(step) > MAX_VARIANTS:
        yield LessonError(step.place, f"A step can have at most {MAX_VARIANTS:,} variants.")
        return
    is_drawn = any(known.kind == "draw" for known in step.definitions.values())
    for variant in range(max(variant_count(step), DRAWS_CHECKED * is_drawn)):
        scope = Scope(step, variant, sources)
        try:
            if step.require and not step.require(scope):
                continue
        except LessonError as error:
            yield error
        yield from definition_faults(scope)
        # Practice passes over a draw whose mistakes collide, so there that is no fault.
        yield from block_faults(scope, collisions=not is_drawn)
    for name, value in control_positions(step, sources):
        yield from choice_faults(step, name, value, sources)
