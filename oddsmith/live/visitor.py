"""One browser in a room: what it may do, and what it should be showing."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from oddsmith.basics.errors import InputError
from oddsmith.display.markup import to_html
from oddsmith.display.parts import Text
from oddsmith.live.asking import asking
from oddsmith.live.asking.kinds import Asking, View
from oddsmith.live.places import is_withheld, poll_at
from oddsmith.live.plan import Round
from oddsmith.live.refusals import Rate
from oddsmith.live.room import Room
from oddsmith.live.working import shared

# Changes that come faster than this reach a browser together.
GATHERING_SECONDS = 0.04
Send = Callable[[View], Awaitable[None]]


class Visitor(ABC):
    """A browser is sent each of its views whole, and again only when it has changed."""

    def __init__(self, room: Room, send: Send, rate: Rate, name: str) -> None:
        self.room, self.send = room, send
        self._rate, self._counted_as = rate, (room.code, name)
        self.is_stale = asyncio.Event()

    @abstractmethod
    async def views(self) -> dict[str, Any]: ...

    @abstractmethod
    async def act(self, message: View) -> View | None:
        """Gives anything that the reply is to hold. An InputError is a refusal."""

    @abstractmethod
    def notice(self, names: list[str]) -> bool:
        """Gives whether a change to these facts can change a view."""

    async def hear(self, message: View) -> None:
        self.room.check()
        reply: View = {}
        try:
            if not self._rate.allows(self._counted_as):
                reply = {"later": True}
                raise InputError("That is too many taps at once. Wait a few seconds.")
            reply = await self.act(message) or {}
        except InputError as error:
            reply["refusal"] = str(error)
        await self.send({"reply": reply | {"to": message.get("id")}})

    async def keep_informed(self) -> None:
        def watcher(names: list[str]) -> None:
            if self.room.lost or self.notice(names):
                self.is_stale.set()

        sent: dict[str, Any] = {}
        self.room.watchers.add(watcher)
        try:
            while True:
                self.is_stale.clear()
                self.room.check()
                views = await self.views()
                if news := {
                    name: view for name, view in views.items() if view != sent.get(name, ...)
                }:
                    sent |= news
                    await self.send(news)
                await asyncio.sleep(GATHERING_SECONDS)
                await self.is_stale.wait()
        finally:
            self.room.watchers.remove(watcher)

    async def asked(self) -> Asking | None:
        """The poll on the instructor's screen. Her screen says why, if it cannot be asked."""
        with suppress(InputError):
            if poll := await shared(poll_at, self.room.plan.place):
                return await shared(asking, poll)
        return None

    async def poll_view(self, asked: Asking, now: Round) -> View:
        poll = asked.poll
        view: View = {"id": poll.id, "round": now.number, "shown": now.shown}
        if now.shown:
            settings = self.room.rounds(poll), now.shown == "answer", is_withheld(poll.lesson)
            try:
                view |= await shared(asked.results, *settings)
            except InputError as error:
                view["picture"] = to_html([Text(str(error), "warning")])
        return view
