"""What a link to a step carries: the step, its numbers, and where its controls stand."""

import json

import streamlit as st

from oddsmith.course.content import Step
from oddsmith.course.scope import variant_count
from oddsmith.ui.store.choices import Choices
from oddsmith.ui.store.connection import replica, send_letter

NUMBERS, CONTROLS = "numbers", "controls"
MOST_CONTROLS = 50


def step_parameters(step: Step, variant: int, controls: Choices) -> dict[str, object]:
    parameters: dict[str, object] = {"step": step.id}
    if variant_count(step) > 1:
        parameters[NUMBERS] = variant + 1
    if moved := dict(controls):
        parameters[CONTROLS] = json.dumps(moved, separators=(",", ":"))
    return parameters


def linked_variant(count: int) -> int | None:
    given = st.query_params.get(NUMBERS, "")[:9]
    return int(given) - 1 if given.isdecimal() and 1 <= int(given) <= count else None


def take_controls(controls: Choices) -> None:
    """They leave the address once they are kept, so that a reload does not undo later moves."""
    if CONTROLS not in st.query_params:
        return
    try:
        moved = dict(json.loads(st.query_params[CONTROLS]))
    except (ValueError, TypeError, RecursionError):
        moved = {}
    controls.clear()
    controls.update((str(name), moved[name]) for name in list(moved)[:MOST_CONTROLS])
    if replica().is_loaded:
        del st.query_params[CONTROLS]
    send_letter(isWaiting=not replica().is_loaded)
