"""A link in the address bar is opened once, and stays there only while the screen shows it."""

from collections.abc import Mapping

import streamlit as st

from oddsmith.datasets.links import read_link
from oddsmith.ui.addresses import page_state
from oddsmith.ui.parts import say
from oddsmith.ui.store.choices import Choices, choices
from oddsmith.ui.store.connection import send_letter
from oddsmith.ui.store.replica import TAB
from oddsmith.ui.workbench.source import SOURCE
from oddsmith.ui.workbench.state import IN_CLASS, open_project, workbench_choices

LEFT = "link that was left"
# These say how the workbench is shown, and are no part of a link.
MODES = "present", IN_CLASS


def _opened() -> Choices:
    return choices("opened in class" if IN_CLASS in st.query_params else "opened link", lasting=TAB)


def _parameters() -> dict[str, list[str]]:
    return {name: st.query_params.get_all(name) for name in st.query_params if name not in MODES}


def open_link() -> None:
    # A click made before the address has changed still carries the link that was left.
    if _parameters() == page_state().get(LEFT):
        _clear_address()
    else:
        page_state().pop(LEFT, None)
    parameters, opened = _parameters(), _opened()
    if parameters != opened.get("parameters"):
        opened.clear()
    if parameters and not opened:
        link = read_link(parameters)
        open_project(link)
        workbench_choices()[SOURCE] = link.data
        opened.update(parameters=parameters, ignored="; ".join(link.ignored[:8]))
        # The panel takes its threshold from the browser, and must not start at the old one.
        send_letter()
    if ignored := opened.usable("ignored", ""):
        say(f"Part of this link was ignored: {ignored}.", "note")


def leave_link_unless(shown: Mapping[str, object] | None) -> None:
    """`shown` is the link to what is on screen now."""
    opened = _opened()
    if opened and opened.setdefault("shown", shown) != shown:
        opened.clear()
        page_state()[LEFT] = _parameters()
        _clear_address()


def _clear_address() -> None:
    st.query_params.from_dict({name: "1" for name in MODES if name in st.query_params})
