"""Where rooms' facts are kept, and how every copy of the app hears of a change."""

import asyncio
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Protocol

from oddsmith.live.facts import Facts, newer


class StoreDownError(Exception):
    """The message is for the server's log."""


class Store(Protocol):
    """Each call is atomic. A room is forgotten `seconds` after the call that last named them."""

    async def read(self, code: str) -> Facts: ...

    async def open(self, code: str, facts: Facts, seconds: int, most_rooms: int) -> bool:
        """Leaves alone a room that is there. Gives False if there are too many for a new one."""

    async def merge(self, code: str, facts: Facts, expected: Facts, seconds: int) -> Facts:
        """Takes the newer facts, unless any is not as `expected`. Gives those that were not."""

    async def close(self, code: str, facts: Facts, seconds: int) -> None:
        """Puts these facts in place of all the room's, and stops counting it."""

    def changes(self) -> AsyncIterator[tuple[str, Facts]]:
        """Every room's, by code. The first is empty, and says that none will now be missed."""


@dataclass
class _Kept:
    facts: dict[str, str]
    until: float
    is_open: bool = True


class MemoryStore:
    def __init__(self) -> None:
        self._rooms: dict[str, _Kept] = {}
        self._listeners: set[asyncio.Queue[tuple[str, Facts]]] = set()

    def _current(self) -> dict[str, _Kept]:
        now = time.time()
        self._rooms = {code: kept for code, kept in self._rooms.items() if kept.until > now}
        return self._rooms

    def _announce(self, code: str, facts: Facts) -> None:
        for listener in self._listeners:
            listener.put_nowait((code, facts))

    async def read(self, code: str) -> Facts:
        return dict(kept.facts) if (kept := self._current().get(code)) else {}

    async def open(self, code: str, facts: Facts, seconds: int, most_rooms: int) -> bool:
        rooms = self._current()
        if code not in rooms:
            if sum(kept.is_open for kept in rooms.values()) >= most_rooms:
                return False
            rooms[code] = _Kept(dict(facts), time.time() + seconds)
            self._announce(code, facts)
        return True

    async def merge(self, code: str, facts: Facts, expected: Facts, seconds: int) -> Facts:
        kept = self._current().get(code) or _Kept({}, 0)
        found = {name: kept.facts.get(name, "") for name in expected}
        if differing := {name: fact for name, fact in found.items() if fact != expected[name]}:
            return differing
        kept.facts |= newer(facts, kept.facts)
        kept.until = time.time() + seconds
        self._announce(code, facts)
        return {}

    async def close(self, code: str, facts: Facts, seconds: int) -> None:
        self._rooms[code] = _Kept(dict(facts), time.time() + seconds, is_open=False)
        self._announce(code, facts)

    async def changes(self) -> AsyncIterator[tuple[str, Facts]]:
        listener: asyncio.Queue[tuple[str, Facts]] = asyncio.Queue()
        self._listeners.add(listener)
        try:
            yield "", {}
            while True:
                yield await listener.get()
        finally:
            self._listeners.remove(listener)
