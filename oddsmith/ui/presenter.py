"""The view for a projector: large type, and nothing but the step."""

import streamlit as st

from oddsmith.ui.store.choices import Choices, choices
from oddsmith.ui.store.replica import TAB
from oddsmith.ui.store.work import Work, scratch_work

STYLE = """<style>
html { font-size: clamp(17px, 1.55vw, 30px) !important; }
[data-testid="stHeader"] { display: none; }
.stMain [data-testid="stMainBlockContainer"] { padding-top: 0.5rem; }
.stMain .st-key-reading { max-width: 58rem; }
</style>"""


def is_presenting() -> bool:
    return st.query_params.get("present") == "1"


def presenter_button() -> None:
    if is_presenting():
        st.html(STYLE)
        st.button(
            "Stop presenting",
            on_click=st.query_params.__delitem__,
            args=("present",),
            type="tertiary",
        )
    else:
        st.button("Present", on_click=_start, type="tertiary")


def room_answers() -> Work:
    """The room's guesses are not the presenter's own work, and saved answers stay unseen."""
    return scratch_work("room")


def room_choices() -> Choices:
    return choices("room choices", lasting=TAB)


def _start() -> None:
    room_answers().clear()
    room_choices().clear()
    st.query_params["present"] = "1"
