"""The server's copy of what one tab stores, and the messages that keep the two alike.

Each side numbers its changes and repeats them until the other has confirmed them, so a message
can be lost or arrive twice. Where both change one key, the browser wins. sync.js is the other end.
"""

from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any

# Every tab of the browser sees these two.
WORK = "oddsmith.work.1."
KEPT = "oddsmith.kept.1."
# Each tab has its own, and a new tab starts from the latest.
CHOICE = "oddsmith.choice.1."
# These end with the tab.
TAB = "oddsmith.tab.1."
# A confirmation costs a rerun, so it is asked for only when repeating the changes costs more.
MOST_UNCONFIRMED_CHARACTERS = 20_000


@dataclass
class Replica:
    """`page` names the page load that this copies. `just_made` has the keys that it has set."""

    items: dict[str, str] = field(default_factory=dict)
    is_loaded: bool = False
    cannot_store: bool = False
    page: str = ""
    just_made: set[str] = field(default_factory=set)
    requests: dict[str, dict[str, str]] = field(default_factory=dict)
    _session: str = field(default_factory=lambda: token_hex(6))
    _heard: int = 0
    _serial: int = 0
    _changes: dict[str, tuple[int, str | None]] = field(default_factory=dict)
    _replies: dict[str, dict[str, Any]] = field(default_factory=dict)

    def under(self, prefix: str) -> dict[str, str]:
        return {key: text for key, text in self.items.items() if key.startswith(prefix)}

    def write(self, key: str, text: str | None) -> None:
        """None removes the key."""
        if self.items.get(key) != text:
            self._serial += 1
            self._changes[key] = self._serial, text
            self._set(key, text)

    def clear(self, prefix: str) -> None:
        for key in self.under(prefix):
            self.write(key, None)

    def _set(self, key: str, text: str | None) -> None:
        if text is None:
            self.items.pop(key, None)
            self.just_made.discard(key)
        else:
            self.items[key] = text

    def reply(self, request: str, **reply: Any) -> None:
        del self.requests[request]
        self._replies[request] = reply

    def hear(self, news: dict[str, Any]) -> None:
        if news["page"] != self.page:
            self.page, self._heard = news["page"], 0
        if news["serial"] <= self._heard:
            return
        if news["session"] == self._session:
            self._changes = {k: c for k, c in self._changes.items() if c[0] > news["applied"]}
        elif not self.is_loaded:
            # These were made on the guess that the browser held nothing.
            self._changes = {}
        if news["everything"] is not None:
            self.items, self.is_loaded = dict(news["everything"]), True
            for key, (_, text) in self._changes.items():
                self._set(key, text)
        for key, (serial, text) in news["changes"].items():
            if serial > self._heard:
                self._changes.pop(key, None)
                self.just_made.add(key)
                self._set(key, text)
        asked = news["requests"]
        self._replies = {name: reply for name, reply in self._replies.items() if name in asked}
        self.requests = {name: each for name, each in asked.items() if name not in self._replies}
        self._heard, self.cannot_store = news["serial"], news["cannotStore"]

    def letter(self) -> dict[str, Any]:
        size = sum(len(key) + len(text or "") for key, (_, text) in self._changes.items())
        return {
            "session": self._session,
            "page": self.page,
            "isLoaded": self.is_loaded,
            "heard": self._heard,
            "changes": self._changes,
            "replies": self._replies,
            "cannotStore": self.cannot_store,
            "confirm": size > MOST_UNCONFIRMED_CHARACTERS,
        }
