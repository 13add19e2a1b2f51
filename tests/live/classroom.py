"""Browsers without a browser: they speak to a hub over queues, and keep what they are given."""

import asyncio
import json
from contextlib import asynccontextmanager
from itertools import count
from secrets import token_hex

from oddsmith.course.library import library
from oddsmith.course.screens import screen_of
from oddsmith.live.conversation import Line, converse
from oddsmith.live.hub import Hub

PATIENCE = 120
_ids = count(1)


class Browser:
    def __init__(self, address="one campus", **greeting):
        self.address, self.greeting, self.kept = address, greeting, {}
        self.heard, self._talk = [], None

    async def connect(self, hub):
        """Gives the reason, if it is turned away."""
        self.hang_up()
        self.views, self._news, self._outbox = {}, asyncio.Condition(), asyncio.Queue()
        self._outbox.put_nowait(self.greeting | {"kept": list(self.kept.values())})
        line = Line(self.address, self._hear, self._outbox.get, lambda *_: {}, lambda *_: {})
        self._talk = asyncio.create_task(converse(hub, line))
        await self.sees(lambda views: "room" in views or "away" in views)
        if "invitation" in self.views:
            self.greeting["code"] = self.code = self.views["invitation"]["code"]
        return self.views.get("away", {}).get("reason")

    def hang_up(self):
        if self._talk:
            self._talk.cancel()

    async def _hear(self, message):
        message = json.loads(json.dumps(message))
        self.kept |= message.pop("keep", {})
        self.heard.append(message)
        self.views |= message
        async with self._news:
            self._news.notify_all()

    async def sees(self, is_so):
        async with asyncio.timeout(PATIENCE), self._news:
            await self._news.wait_for(lambda: is_so(self.views))

    async def sees_poll(self, **wanted):
        await self.sees(lambda views: wanted.items() <= (views.get("poll") or {"": 0}).items())
        return self.views["poll"]

    async def is_turned_away(self):
        await self.sees(lambda views: "away" in views)
        return self.views["away"]["reason"]

    async def ask(self, do, **message):
        number = next(_ids)
        self._outbox.put_nowait({"do": do, "id": number, **message})
        await self.sees(lambda v: v.get("reply", {}).get("to") == number or "away" in v)
        return self.views.get("reply", {})

    async def about_poll(self, do, **message):
        """Gives the refusal, if there is one."""
        await self.sees(lambda views: views.get("poll"))
        poll = {"poll": self.views["poll"]["id"], "round": self.views["poll"]["round"]}
        return (await self.ask(do, **poll | message)).get("refusal")

    async def vote(self, entry, **message):
        return await self.about_poll("vote", entry=entry, **message)

    async def reveal(self, shown="answer"):
        await self.about_poll("reveal", shown=shown)
        return await self.sees_poll(shown=shown)

    async def move(self, step, block="answer", lesson="pre-class", /, **more):
        screen = screen_of(library().lessons[lesson].step(step), block).number
        place = {"lesson": lesson, "step": step, "screen": screen, "variant": 0, "picture": -1}
        reply = await self.ask("move", place=place | {"controls": {}} | more)
        if "place" in reply:
            await self.sees(lambda views: views["room"]["place"] == reply["place"])
        return reply.get("refusal")


def instructor(**more):
    return Browser(**{"secret": token_hex(16), "code": "", "home": "http://class.test/"} | more)


def student(code, **more):
    return Browser(**{"device": token_hex(16), "code": code} | more)


@asynccontextmanager
async def hubs(*stores):
    """A copy of the app for each store."""
    copies = list(map(Hub, stores))
    listening = [asyncio.create_task(hub.listen()) for hub in copies]
    try:
        yield copies
    finally:
        for task in listening:
            task.cancel()


async def seated(copies, students, step="odds-to-probability", block="answer"):
    """An instructor on the first copy, and her students spread over all, the last copy first."""
    her = instructor()
    assert not await her.connect(copies[0])
    assert not await her.move(step, block)
    phones = [student(her.code) for _ in range(students)]
    arrivals = (phone.connect(copies[-1 - n % len(copies)]) for n, phone in enumerate(phones))
    assert not any(await asyncio.gather(*arrivals))
    return her, phones
