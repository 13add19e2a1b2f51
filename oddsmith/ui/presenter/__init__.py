"""The view for a projector. This is the way in and out of it; view.py draws a lesson in it."""

import streamlit as st

from oddsmith.ui.store.choices import Choices, choices
from oddsmith.ui.store.replica import TAB
from oddsmith.ui.store.work import Work, scratch_work

PRESENT, SCREEN = "present", "screen"
LARGE_TYPE = """<style>
html { font-size: clamp(17px, 1.55vw, 30px) !important; }
[data-testid="stHeader"] { display: none; }
.stMain [data-testid="stMainBlockContainer"] { padding-top: 0.5rem; }
</style>"""


def is_presenting() -> bool:
    return st.query_params.get(PRESENT) == "1"


def presenter_button() -> None:
    if is_presenting():
        st.html(LARGE_TYPE)
        stop_button()
    else:
        st.button("Present", on_click=_start, type="tertiary")


def stop_button() -> None:
    st.button("Stop presenting", on_click=_stop, type="tertiary")


def room_answers() -> Work:
    """The room's guesses are not the presenter's own work, and saved answers stay unseen."""
    return scratch_work("room")


def room_choices() -> Choices:
    return choices("room choices", lasting=TAB)


def _start() -> None:
    room_answers().clear()
    room_choices().clear()
    st.query_params[PRESENT] = "1"


def _stop() -> None:
    for name in (SCREEN, PRESENT):
        st.query_params.pop(name, None)
