"""Named values that live in the browser, and the widgets that show them."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import quote, unquote

import streamlit as st
from streamlit.elements.lib.mutable_tab_container import TabContainer

from oddsmith.ui.store.connection import replica
from oddsmith.ui.store.replica import CHOICE, Replica
from oddsmith.ui.store.widgets import as_stored, tracked, widget_key

# The most that a browser holds exactly.
LARGEST_WHOLE = 2**53 - 1


@dataclass(frozen=True, eq=False)
class Choices(MutableMapping[str, Any]):
    """One folder of JSON values. A stored value may be of any age, so readers check it."""

    replica: Replica
    prefix: str

    def within(self, *folders: object) -> "Choices":
        path = "".join(f"{quote(str(folder), safe=' ')}/" for folder in folders)
        return Choices(self.replica, self.prefix + path)

    def key(self, name: str) -> str:
        return self.prefix + quote(name, safe=" ")

    def __getitem__(self, name: str) -> Any:
        try:
            return json.loads(self.replica.items[self.key(name)])
        except ValueError:
            raise KeyError(name) from None

    def __setitem__(self, name: str, value: Any) -> None:
        self.replica.write(self.key(name), json.dumps(value))

    def __delitem__(self, name: str) -> None:
        self.replica.write(self.key(name), None)

    def __iter__(self) -> Iterator[str]:
        names = (key.removeprefix(self.prefix) for key in self.replica.under(self.prefix))
        return (unquote(name) for name in names if "/" not in name and unquote(name) in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def clear(self) -> None:
        """Its folders go too."""
        self.replica.clear(self.prefix)

    def packed(self) -> dict[str, str]:
        """All of it, with its folders, in the form that `unpack` takes."""
        stored = self.replica.under(self.prefix).items()
        return {key.removeprefix(self.prefix): text for key, text in stored}

    def unpack(self, packed: Mapping[str, str]) -> None:
        for path, text in packed.items():
            self.replica.write(self.prefix + path, text)

    def usable(self, name: str, default: Any, **settings: Any) -> Any:
        """The stored value, as far as it suits a widget with these settings; else the default.

        What does not suit stays stored, and is back when the column or level that it names is.
        """
        value = self.get(name, default)
        if (options := settings.get("options")) is not None:
            offered = dict(zip(map(repr, as_stored(list(options))), options, strict=True))
            if not isinstance(default, list):
                return offered.get(repr(as_stored(value)), default)
            wanted = map(repr, as_stored(value if isinstance(value, list) else default))
            found = [offered[item] for item in dict.fromkeys(wanted) if item in offered]
            return found[: settings.get("max_selections")]
        if isinstance(default, bool | str):
            return value if type(value) is type(default) else default
        largest = LARGEST_WHOLE if isinstance(default, int) else sys.float_info.max
        low, high = settings.get("min_value", -largest), settings.get("max_value", largest)
        if type(value) not in (int, float) or not low <= value <= high:
            return default
        return int(value) if isinstance(default, int) else float(value)

    def remembered(
        self, widget: Callable[..., Any], label: str, name: str, default: Any, **settings: Any
    ) -> Any:
        """A widget whose value is kept under `name`."""
        value = self.usable(name, default, **settings)
        save = partial(self._save, name, as_stored(list(settings.get("options", ()))))
        return tracked(widget, label, self.key(name), value, save, **settings)

    def menu(self, label: str, name: str, options: Sequence[Any], usual: Any, **more: Any) -> Any:
        return self.remembered(st.selectbox, label, name, usual, options=options, **more)

    def several(self, label: str, name: str, options: Sequence[Any], **more: Any) -> list[Any]:
        usual, settings = more.pop("usual", []), {"select_all": False, "wrap": True, **more}
        return self.remembered(st.multiselect, label, name, usual, options=options, **settings)

    def number(self, label: str, name: str, usual: float | None, **more: Any) -> Any:
        digits = "%d" if isinstance(usual, int) else "%g"
        return self.remembered(st.number_input, label, name, usual, format=digits, **more)

    def toggle(self, label: str, name: str) -> bool:
        return self.remembered(st.toggle, label, name, False)

    def _save(self, name: str, offered: list[Any], value: Any) -> None:
        if isinstance(value, list) and value not in offered and isinstance(self.get(name), list):
            value = value + [item for item in self[name] if item not in offered]
        self[name] = value

    def open_tab(
        self, name: str, labels: Sequence[str], usual: str = ""
    ) -> tuple[str, TabContainer]:
        """Draws the tabs, and gives the one that is open."""
        label = self.usable(name, usual or labels[0], options=labels)
        key = widget_key(self.key(name), label, partial(self.__setitem__, name), labels)
        # Unlike other widgets, tabs with another default are other tabs, and a click would be lost.
        if key not in st.session_state:
            st.session_state[key] = label
        tabs = st.tabs(labels, key=key, on_change="rerun")
        return label, tabs[labels.index(label)]


def choices(*folders: object, lasting: str = CHOICE) -> Choices:
    return Choices(replica(), lasting).within(*folders)
