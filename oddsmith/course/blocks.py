"""Works out what an exhibit, a control or a code block shows."""

from typing import Any

from oddsmith.course.content import CodeBlock, Control, ExhibitBlock, WrittenCode
from oddsmith.course.faults import LessonError, blamed_on
from oddsmith.course.r_names import with_r_names
from oddsmith.course.scope import Scope, starting_value
from oddsmith.display.parts import Part
from oddsmith.listings.script import Listing, assemble
from oddsmith.listings.snippet import Snippet
from oddsmith.topics.registry import EXHIBITS


def exhibit_parts(block: ExhibitBlock, scope: Scope) -> list[Part]:
    if block.when and not block.when(scope):
        return []
    with blamed_on(block.arguments.place):
        return EXHIBITS[block.kind](**block.arguments(scope))


def control_settings(control: Control, scope: Scope) -> dict[str, Any]:
    """The control's settings, with its starting `value`, checked."""
    place = control.settings.place
    with blamed_on(place):
        settings = control.settings(scope)
        value = settings["value"] = starting_value(settings)
        if control.kind == "select" and value not in settings["options"]:
            raise LessonError(place, "The value must be one of the options.")
        if control.kind in ("slider", "number"):
            numbers = {
                key: settings[key] for key in ("min", "max", "step", "value") if key in settings
            }
            kind = int if all(isinstance(number, int) for number in numbers.values()) else float
            settings |= {key: kind(number) for key, number in numbers.items()}
            low, high = settings.get("min", float("-inf")), settings.get("max", float("inf"))
            if not low <= settings["value"] <= high or low == high or settings.get("step", 1) <= 0:
                raise LessonError(place, "The value must lie from min to max, and step be above 0.")
    return settings


def listing(block: CodeBlock, scope: Scope) -> Listing:
    snippets = []
    for part in block.parts:
        if isinstance(part, WrittenCode):
            templates = (part.r, part.python, part.r_output, part.python_output)
            r, python, r_output, python_output = (template(scope) for template in templates)
            needs = tuple(map(scope, part.needs))
            snippets.append(
                Snippet(r, python, r_output, python_output, needs, is_hand_written=True)
            )
        elif isinstance(snippet := part(scope), Snippet):
            snippets.append(snippet)
        else:
            raise LessonError(part.place, "make must call a function whose name ends in _code.")
    with blamed_on(block.place):
        return with_r_names(assemble(snippets), scope)
