"""Joins each rerun to the browser: news comes in at its start, and a letter goes out at its end."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import blake2s
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from oddsmith.ui.store.replica import Replica
from oddsmith.ui.store.widgets import take_changes

# Set while the browser holds anything, so that a newcomer's first page need not wait for it.
COOKIE = "oddsmith_kept"
LOADING_SECONDS = 20
HERE = Path(__file__).parent
# An inline component is one module, so these files share a scope and import nothing.
SCRIPTS = (
    *("../../display/takeaway.js", "../r/web/element.js", "../r/parts.js"),
    *("storage.js", "sync.js", "files.js", "notices.js", "mending.js"),
    *("answer.js", "writing.js", "picker.js", "button.js", "share.js", "start.js"),
)


def joined(folder: Path, *names: str) -> str:
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


STYLE = joined(HERE, "parts.css")
_inbox = st.components.v2.component("oddsmith_store", js=joined(HERE, *SCRIPTS))
_part = st.components.v2.component(
    "oddsmith_part", js=joined(HERE, "ready.js", "part.js"), isolate_styles=False
)


@dataclass
class _Visit:
    replica: Replica = field(default_factory=Replica)
    unseen: DeltaGenerator | None = None
    runs: int = 0
    letters: int = 0


def _visit() -> _Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = _Visit()
    return st.session_state["visit"]


def replica() -> Replica:
    return _visit().replica


@contextmanager
def connected() -> Iterator[None]:
    """Wraps the whole page."""
    visit = _visit()
    visit.unseen, visit.runs, visit.letters = st.container(key="unseen"), visit.runs + 1, 0
    with visit.unseen:
        news = _inbox(key="store", on_news_change=lambda: None).get("news")
    if news:
        visit.replica.hear(news)
    if not visit.replica.is_loaded and COOKIE in st.context.cookies:
        send_letter(isWaiting=True)
        # The browser's answer starts a new run, which ends this one.
        for _ in waiting(LOADING_SECONDS):
            time.sleep(0.005)
    take_changes()
    try:
        yield
    except Exception:
        _finish(visit.replica)
        raise
    _finish(visit.replica)


def _finish(copy: Replica) -> None:
    for request in list(copy.requests):
        copy.reply(request, note="The page changed before that could be done. Try it again.")
    send_letter()


def waiting(seconds: float) -> Iterator[float]:
    """Gives the time gone by. The page stays as it is meanwhile, and any input ends the wait."""
    start = time.monotonic()
    while (waited := time.monotonic() - start) < seconds:
        # Streamlit can end a run only when the script calls it.
        _visit()
        yield waited


def send_letter(**more: Any) -> None:
    visit = _visit()
    visit.letters += 1
    with visit.unseen or st.container():
        # The browser acts on a part when its data changes, hence the run's number.
        mount("letter", str(visit.letters), run=visit.runs, **visit.replica.letter(), **more)


def mount(part: str, name: str, /, width: Any = "stretch", **data: Any) -> None:
    """Draws one of the parts in start.js. `name` tells it from others of its kind on the page."""
    key = f"{part}-{blake2s(name.encode(), digest_size=8).hexdigest()}"
    _part(key=key, data={"part": part, "name": name, **data}, width=width)
