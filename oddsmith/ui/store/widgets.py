"""Streamlit widgets that show a value which is kept elsewhere.

A value is never pushed into a widget, since that would race with the hand on it. When the value
changes for any other reason, the widget is replaced.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2s
from typing import Any

import streamlit as st


@dataclass
class _Shown:
    """`save` must not hold on to data, since it lasts as long as the visit."""

    key: str
    value: Any
    options: str
    save: Callable[[Any], object]
    generation: int = 0


def _shown() -> dict[str, _Shown]:
    return st.session_state.setdefault("shown widgets", {})


def as_stored(value: Any) -> Any:
    return json.loads(json.dumps(value))


def take_changes() -> None:
    """Saves what the hand has changed, even in a widget that this run will no longer draw."""
    shown = _shown()
    for name, widget in list(shown.items()):
        if widget.key not in st.session_state:
            del shown[name]
        elif (value := as_stored(st.session_state[widget.key])) != widget.value:
            widget.value = value
            widget.save(value)


def widget_key(name: str, value: Any, save: Callable[[Any], object], options: object = ()) -> str:
    """The key for a widget that is about to be drawn with `value` as its default."""
    value, listed, last = as_stored(value), repr(options), _shown().get(name)
    generation = last.generation + ((last.value, last.options) != (value, listed)) if last else 0
    key = f"kept-{blake2s(f'{name}{listed}'.encode(), digest_size=8).hexdigest()}-{generation}"
    _shown()[name] = _Shown(key, value, listed, save, generation)
    return key


def tracked(
    widget: Callable[..., Any],
    label: str,
    name: str,
    value: Any,
    save: Callable[[Any], object],
    **settings: Any,
) -> Any:
    """Draws the widget at `value`. The run after a change begins by calling `save`."""
    limits = [settings.get(setting) for setting in ("min_value", "max_value")]
    # A list that takes new options gains them under the hand, and must keep the focus.
    options = None if settings.get("accept_new_options") else settings.get("options")
    key = widget_key(name, value, save, (options, limits))
    if widget in (st.selectbox, st.radio):
        settings["index"] = None if value is None else list(settings["options"]).index(value)
    else:
        settings["default" if "options" in settings else "value"] = value
    if as_stored(widget(label, key=key, **settings)) != as_stored(value):
        # The change was made as the last server stopped, and the page has sent it again.
        st.rerun()
    return value
