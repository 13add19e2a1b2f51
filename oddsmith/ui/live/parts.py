"""A live class in the ordinary pages: the instructor's bar and polls, and the student's bar."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import lru_cache
from html import escape
from typing import Any
from urllib.parse import urlencode

import orjson
import streamlit as st

from oddsmith.course.content import Lesson, Step
from oddsmith.course.library import library
from oddsmith.course.scope import Scope
from oddsmith.course.screen_pictures import Picture
from oddsmith.course.screens import Screen
from oddsmith.live.asking import asking
from oddsmith.live.places import Askable, control_values
from oddsmith.live.plan import Place, Poll
from oddsmith.ui.live.files import WEB
from oddsmith.ui.parts import Markup
from oddsmith.ui.presenter import is_presenting
from oddsmith.ui.store.choices import choices
from oddsmith.ui.store.connection import joined
from oddsmith.ui.store.replica import KEPT, TAB

JOIN = "Join a live class"
_part = st.components.v2.component(
    "oddsmith_live", js=joined(WEB, "../../store/ready.js", "part.js"), isolate_styles=False
)


def is_hosting() -> bool:
    """Only the browser knows the secret. This is its word that it has one."""
    return choices("live", lasting=KEPT).usable("hosting", False)


def _host_bar(**data: Any) -> None:
    data |= {"script": "host.js", "part": "bar", "isPresenting": is_presenting()}
    _part(key="live-bar", data=data, width="content")


def slide_bar(lesson: Lesson, scope: Scope, screen: Screen, picture: Picture) -> None:
    called_back = -1 if picture == screen.picture else screen.pictures.index(picture)
    place = asdict(Place(lesson.id, scope.step.id, scope.variant, screen.number, called_back))
    place["controls"] = orjson.loads(control_values(scope))
    _host_bar(place=place, steps=[[step.id, step.label] for step in lesson.steps])


def workbench_bar(link: Mapping[str, object] | None) -> None:
    """There is no link to a model of an upload, so none can be sent."""
    if is_hosting() or is_presenting():
        with st.container(key="unseen-hosting"):
            _host_bar(query=link and urlencode(link, doseq=True))


def projected_poll(lesson_id: str, block: Askable, scope: Scope) -> None:
    asked = asking(Poll(lesson_id, scope.step.id, scope.variant, block.id))
    data = {"script": "host.js", "part": "poll", "poll": asked.poll.id}
    with st.container(key=f"question-{block.id}"):
        st.markdown(asked.ask)
        options = [text for _, text in asked.form.get("options", ())]
        _part(key="live-poll", data=data | {"ways": asked.ways_to_show, "options": options})


def link_to_join() -> None:
    """/join is no Streamlit page, and the home page's address may lack its last slash."""
    address = escape(f"{(st.context.url or '.').rstrip('/')}/join")
    link = f'<a class="od-button" style="text-decoration: none" href="{address}">{JOIN}</a>'
    st.html(Markup(link), width="content")


def _in_class() -> dict[str, Any]:
    """What attending.js has stored of this tab's class."""
    stored = choices("live", lasting=TAB).get("class")
    return stored if isinstance(stored, dict) else {}


def class_bars(address: str) -> None:
    """Draws nothing unless this browser is in a live class, or has one."""
    has_own_bar = address == "workbench" or (is_presenting() and address in library().lessons)
    if is_hosting() and not has_own_bar:
        with st.container(key="unseen-hosting"):
            _host_bar()
    if held := _in_class():
        where = {"script": "bar.js", "page": address, "step": st.query_params.get("step", "")}
        with st.container(key="unseen-live"):
            _part(key="live-class", data=held | where)


def keep_to_steps(address: str) -> None:
    if _in_class().get("lesson") == address and address in library().lessons:
        offered = held_to(library().lessons[address])
        if not offered.step(st.query_params.get("step", "")):
            st.query_params.from_dict({"step": offered.steps[0].id})


def held_to(lesson: Lesson) -> Lesson:
    """The lesson with only those steps that the instructor has opened."""
    held = _in_class()
    if held.get("lesson") != lesson.id or not isinstance(steps := held.get("steps"), list):
        return lesson
    return _part_of(lesson, tuple(step for step in lesson.steps if step.id in steps))


@lru_cache(256)
def _part_of(lesson: Lesson, steps: tuple[Step, ...]) -> Lesson:
    return replace(lesson, steps=steps) if steps else lesson
