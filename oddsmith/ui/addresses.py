"""The app's pages, by address."""

from copy import copy
from functools import cache
from typing import Any

import streamlit as st
from streamlit.navigation.page import Page

from oddsmith.basics.settings import BUNDLE
from oddsmith.course.library import library

PAGES = {
    "home": "Home",
    "workbench": "Workbench",
    "practice": "Practice",
    "my-work": "My work",
    "glossary": "Glossary",
    "gradebook": "Gradebook",
}


@cache
def _prototype(file: str, title: str, address: str, is_listed: bool) -> Page:
    """Making a page goes to the disk, and every rerun needs a dozen. Each takes a copy."""
    return st.Page(
        BUNDLE / "pages" / f"{file}.py",
        title=title,
        url_path=address,
        default=address == "home",
        visibility="visible" if is_listed else "hidden",
    )


def page(address: str) -> Page:
    return copy(_prototype(address.replace("-", "_"), PAGES[address], address, True))


def lesson_page(lesson_id: str) -> Page:
    lesson = library().lessons.get(lesson_id)
    return copy(
        _prototype("lesson", lesson.title if lesson else lesson_id, lesson_id, bool(lesson))
    )


def link_to_step(lesson_id: str, step_id: str, label: str) -> None:
    """Draws nothing if the instructor has not put that lesson on offer."""
    if lesson_id in library().lessons:
        st.page_link(lesson_page(lesson_id), label=label, query_params={"step": step_id})


def arrive_at(address: str) -> None:
    if st.session_state.get("address") != address:
        st.session_state.update({"address": address, "page state": {}})


def page_state() -> dict[str, Any]:
    """For passing news, which should not be there when the visitor comes back to the page."""
    return st.session_state["page state"]
