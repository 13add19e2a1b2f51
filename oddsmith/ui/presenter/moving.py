"""The way from screen to screen: keys, two buttons and the step menu."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from oddsmith.course.content import Lesson, Step
from oddsmith.course.screens import Position, Screen
from oddsmith.ui.presenter import PRESENT, SCREEN, room_choices
from oddsmith.ui.step_links import CONTROLS, NUMBERS
from oddsmith.ui.store.connection import joined

# The browser stores where it wants to be, so a move outlasts a busy or an absent server.
WANTED = "wanted screen"
HERE = Path(__file__).parent
_mount = st.components.v2.component(
    "oddsmith_remote",
    js=joined(HERE, "../store/ready.js", "keys.js", "remote.js"),
    isolate_styles=False,
)


def address(position: Position) -> dict[str, str]:
    """The query that opens the presenter view there."""
    query = {"step": position.step, PRESENT: "1", SCREEN: str(position.screen)}
    return query | ({NUMBERS: str(position.variant + 1)} if position.variant else {})


def take_move(lesson: Lesson) -> None:
    """Puts the screen that the browser has asked for into the address."""
    match room_choices().within(lesson.id).pop(WANTED, None):
        case [str(step), int(screen)]:
            query = st.query_params.to_dict()
            if query.get("step") != step:
                query = {name: query[name] for name in query if name not in (NUMBERS, CONTROLS)}
            st.query_params.from_dict(query | address(Position(step, screen=screen)))


def current_screen(step: Step, stops: Sequence[tuple[Step, Screen]]) -> Screen:
    """The one in the address, or the nearest before it that there is."""
    given = st.query_params.get(SCREEN, "")[:9]
    wanted = int(given) if given.isdecimal() else 1
    own = [screen for its_step, screen in stops if its_step is step]
    return next((screen for screen in reversed(own) if screen.number <= wanted), own[0])


def channel(lesson: Lesson) -> str:
    """Where a presenter view tells this browser's other tabs which step it is on."""
    return f"oddsmith presenting {lesson.id}"


def remote(lesson: Lesson, stops: Sequence[tuple[Step, Screen]], at: int) -> None:
    data = {
        "steps": [[step.id, step.label] for step in lesson.steps],
        "stops": [[step.id, screen.number] for step, screen in stops],
        "at": at,
        "channel": channel(lesson),
        "keptAs": room_choices().within(lesson.id).key(WANTED),
    }
    _mount(key="remote", data=data, width="content")
