"""A student's answers and writing, as the browser holds them."""

import json
from collections.abc import Iterable
from typing import Any

import streamlit as st

from oddsmith.course.progress import Entry, Progress
from oddsmith.ui.store.connection import mount, replica
from oddsmith.ui.store.replica import TAB, WORK, Replica

ANY_VERSION = WORK.removesuffix("1.")


class Work:
    """Entries under one prefix. The browser writes them itself, as they are typed."""

    def __init__(self, copy: Replica, prefix: str) -> None:
        self.replica, self.prefix = copy, prefix
        self._stored: dict[str, str] = {}
        self._entries: dict[str, Entry | None] = {}
        self._progress = Progress()

    @property
    def progress(self) -> Progress:
        if (stored := self.replica.under(self.prefix)) != self._stored:
            known = self._entries
            self._entries = {text: known.get(text) or _read(text) for text in stored.values()}
            self._stored, self._progress = stored, Progress(filter(None, self._entries.values()))
        return self._progress

    @property
    def unreadable(self) -> int:
        """How many stored entries are damaged or too new. They are left alone."""
        stored = self.replica.under(ANY_VERSION).items()
        return sum(not (key.startswith(WORK) and _read(text)) for key, text in stored)

    def add(self, entries: Iterable[Entry]) -> list[Entry]:
        """Saves what is new among the entries, and gives that back."""
        added = Progress(self.progress.entries.values()).merge(entries)
        for entry in added:
            self.replica.write(self.prefix + entry.id, json.dumps(entry.to_json()))
            for old in entry.replaces:
                self.replica.write(self.prefix + old, None)
        return added

    def writing(self, kind: str, lesson: str, step: str) -> dict[str, Any]:
        """What writing.js needs, to show a piece of writing and keep its next version."""
        progress, where = self.progress, {"kind": kind, "lesson": lesson, "step": step}
        text, versions = progress.text(**where), progress.versions(**where)
        return {"prefix": self.prefix, "where": where, "text": text, "versions": versions}

    def is_new(self, entry: Entry) -> bool:
        return self.prefix + entry.id in self.replica.just_made

    def withdraw(self, entry: Entry) -> None:
        self.replica.write(self.prefix + entry.id, None)

    def clear(self) -> None:
        self.replica.clear(self.prefix)


def _read(text: str) -> Entry | None:
    try:
        return Entry.from_json(json.loads(text))
    except ValueError:
        return None


def _work(prefix: str) -> Work:
    if prefix not in st.session_state:
        st.session_state[prefix] = Work(replica(), prefix)
    return st.session_state[prefix]


def saved_work() -> Work:
    return _work(WORK)


def scratch_work(name: str) -> Work:
    """For answers that are not the student's own work. They end with the tab."""
    return _work(f"{TAB}{name}/")


def writing_box(label: str, kind: str, lesson: str = "", step: str = "", **settings: Any) -> str:
    """A text box whose content is saved."""
    writing = saved_work().writing(kind, lesson, step)
    mount("writing", f"{kind}/{lesson}/{step}", label=label, **writing, **settings)
    return writing["text"]
