"""What surrounds every page: the style sheet and the navigation."""

from pathlib import Path

import streamlit as st

from oddsmith.course.library import library
from oddsmith.display.markup import STYLE
from oddsmith.ui.addresses import PAGES, arrive_at, lesson_page, page
from oddsmith.ui.keeping import warn_if_unstored
from oddsmith.ui.live.parts import class_bars, keep_to_steps
from oddsmith.ui.parts import Markup
from oddsmith.ui.presenter import is_presenting
from oddsmith.ui.store.connection import STYLE as STORE_STYLE
from oddsmith.ui.store.connection import connected
from oddsmith.ui.task import take_checks_left_behind

HERE = Path(__file__).parent
STYLE_SHEET = f"<style>{STYLE}{STORE_STYLE}{(HERE / 'app.css').read_text(encoding='utf-8')}</style>"
ICON = (HERE / "icon.svg").read_text(encoding="utf-8")


def run() -> None:
    sections = {
        "": [page(name) for name in PAGES],
        "Lessons": [lesson_page(name) for name in library().addresses],
    }
    current = st.navigation(sections, position="hidden" if is_presenting() else "top")
    st.set_page_config(page_title=f"{current.title} · Oddsmith", page_icon=ICON, layout="wide")
    st.html(Markup(STYLE_SHEET))
    arrive_at(current.url_path)
    with connected():
        warn_if_unstored()
        keep_to_steps(current.url_path)
        current.run()
        take_checks_left_behind()
        class_bars(current.url_path)


def apologise(error: Exception) -> bool:
    """Stands in for a traceback, which goes to the server's log."""
    st.error(
        "Something went wrong on our side, and this part of the page could not be shown. "
        "Your saved work is safe. Undo your last change, or reload the page."
    )
    return True
