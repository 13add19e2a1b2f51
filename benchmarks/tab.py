"""What one browser tab stores, and its end of the protocol. It follows sync.js step for step."""

from collections.abc import Callable, Mapping
from secrets import token_hex
from typing import Any

from oddsmith.ui.store.replica import TAB

Message = dict[str, Any]


class Tab:
    """One page load. `stored` outlasts it, and `send` takes news to the server."""

    def __init__(self, stored: dict[str, str], send: Callable[[Message], object]) -> None:
        self.stored, self._send = stored, send
        self._page = token_hex(6)
        self._told = dict(stored)
        self._unheard: dict[str, int] = {}
        self._serial = self._heard = self._everything_in = self._applied = 0
        self._session: str | None = None
        self._requests: dict[str, Message] = {}

    @property
    def is_answered(self) -> bool:
        """Until it is, the page repeats its news whenever the app has been idle for a second."""
        return self._heard >= self._serial and not self._requests

    def put(self, key: str, text: str | None) -> None:
        if text is None:
            self.stored.pop(key, None)
        else:
            self.stored[key] = text

    def tell(self, everything: bool = False, anyway: bool = False) -> None:
        now = dict(self.stored)
        changed = [key for key in self._told | now if self._told.get(key) != now.get(key)]
        if not (changed or everything or anyway):
            return
        self._serial, self._told = self._serial + 1, now
        self._unheard |= dict.fromkeys(changed, self._serial)
        if everything:
            self._everything_in = self._serial
        news = {
            "page": self._page,
            "serial": self._serial,
            "session": self._session,
            "applied": self._applied,
            "everything": dict(now) if self._everything_in > self._heard else None,
            "changes": {key: [serial, now.get(key)] for key, serial in self._unheard.items()},
            "requests": dict(self._requests),
            "cannotStore": False,
        }
        self._send(news)

    def request(self, **asked: str) -> None:
        self._requests[token_hex(6)] = asked
        self.tell(anyway=True)

    def read(self, letter: Mapping[str, Any]) -> list[str]:
        """Gives the ids of the files to send."""
        is_ours, is_new = letter["page"] == self._page, letter["session"] != self._session
        is_right = not is_new or (is_ours and letter["isLoaded"]) or not self.stored
        if letter.get("isWaiting") or not is_right:
            self.tell(everything=True)
            return []
        if is_new:
            self._session, self._applied = letter["session"], 0
        if is_ours:
            self._heard = max(self._heard, letter["heard"])
        self._unheard = {k: serial for k, serial in self._unheard.items() if serial > self._heard}
        self._apply({k: c for k, c in letter["changes"].items() if c[0] > self._applied})
        for answered in letter["replies"]:
            self._requests.pop(answered, None)
        if letter["confirm"]:
            self.tell(anyway=True)
        return letter.get("wanted", [])

    def _apply(self, changes: Mapping[str, tuple[int, str | None]]) -> None:
        for key, (serial, text) in changes.items():
            self._applied = max(self._applied, serial)
            if key in self._unheard:
                continue
            self.put(key, text)
            if text is None:
                self._told.pop(key, None)
            else:
                self._told[key] = text

    def close(self) -> None:
        for key in [key for key in self.stored if key.startswith(TAB)]:
            del self.stored[key]
