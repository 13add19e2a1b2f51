"""What a link to a step carries: the step, its numbers, and where its controls stand."""

import json
from contextlib import suppress

import streamlit as st

from oddsmith.course.content import Step
from oddsmith.course.scope import variant_count
from oddsmith.ui.addresses import page_state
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


def chosen_variant(step: Step, kept: Choices, usual: int) -> int:
    """The link has its say on arrival. After that the address follows the student."""
    count, arrival = variant_count(step), (step.id, replica().is_loaded)
    has_arrived = page_state().get("step") != arrival
    given = st.query_params.get(NUMBERS, "")
    if has_arrived and given[:9].isdecimal() and 1 <= int(given[:9]) <= count:
        kept[NUMBERS] = int(given[:9]) - 1
    variant = kept.usable(NUMBERS, usual % count, min_value=0, max_value=count - 1)
    if CONTROLS in st.query_params:
        _take_controls(kept.within(variant, CONTROLS), has_arrived)
    page_state()["step"] = arrival
    if (given or variant) and given != str(variant + 1):
        st.query_params[NUMBERS] = str(variant + 1)
    return variant


def other_numbers_button(step: Step, variant: int, kept: Choices) -> None:
    if variant_count(step) > 1:
        turn = NUMBERS, (variant + 1) % variant_count(step)
        st.button("Try other numbers", on_click=kept.__setitem__, args=turn)


def _take_controls(controls: Choices, has_arrived: bool) -> None:
    """They leave the address once they are kept, so that a reload does not undo later moves."""
    if has_arrived:
        controls.clear()
        with suppress(ValueError, TypeError, RecursionError):
            moved = list(dict(json.loads(st.query_params[CONTROLS])).items())
            controls.update((str(name), value) for name, value in moved[:MOST_CONTROLS])
    if replica().is_loaded:
        del st.query_params[CONTROLS]
    send_letter(isWaiting=not replica().is_loaded)
