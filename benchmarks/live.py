"""A live class on the real app. Its phones and its projector are simulated, on the same cores."""

import asyncio
import json
import random
import shutil
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack
from dataclasses import asdict
from itertools import count
from secrets import token_hex
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.cluster import cluster
from benchmarks.measuring import DATA_FLAGS, print_table, spread
from benchmarks.serving import RedisServer, oddsmith_server
from oddsmith.course.screens import screen_of
from oddsmith.live.asking import asking
from oddsmith.live.asking.question import AskedQuestion
from oddsmith.live.places import find_step, poll_at
from oddsmith.live.plan import Place, Poll

STUDENTS = 200
ANSWERING_SECONDS = 5.0
PATIENCE_SECONDS = 60
# Two numbers, a choice and an experiment, by lesson, step and id.
POLLS = [
    ("spam", "predict", "probability"),
    ("pre-class", "luck", "guess"),
    ("spam", "filter", "lost"),
    ("attrition", "sampling", "slopes"),
]
ANSWER, MOVE, REVEAL = "an answer", "a step change", "a reveal"

View = dict[str, Any]
Times = dict[str, list[float]]


class Device:
    """Holds the latest of each view, as a browser does, and when the answers were counted."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._ids = socket, count(1)
        self._news = asyncio.Condition()
        self.views: View = {}
        self.counted: list[tuple[float, int]] = []
        self.refusals: list[str] = []
        self.listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        async for text in self._socket:
            self.views |= (message := json.loads(text))
            if "answered" in (poll := message.get("poll") or {}):
                self.counted.append((time.perf_counter(), poll["answered"]))
            if refusal := message.get("reply", {}).get("refusal") or message.get("away"):
                self.refusals.append(str(refusal))
            async with self._news:
                self._news.notify_all()

    async def send(self, **message: object) -> None:
        await self._socket.send(json.dumps(message | {"id": next(self._ids)}))

    async def until(self, name: str, holds: Callable[[View], bool] = bool) -> float:
        """When the view of this name was first seen to be so."""
        async with asyncio.timeout(PATIENCE_SECONDS), self._news:
            await self._news.wait_for(lambda: holds(self.views.get(name) or {}))
        return time.perf_counter()


def _entries(poll: Poll, chance: random.Random) -> Iterator[str]:
    asked = asking(poll)
    while True:
        if not isinstance(asked, AskedQuestion):
            yield ""
        elif asked.posed.options:
            yield chance.choice(list(asked.posed.options))
        else:
            known = [asked.posed.answer, *(mistake.value for mistake in asked.posed.mistakes)]
            yield f"{chance.choice([*known, chance.random()]):.4f}"


async def _reaching(
    phones: list[Device], projector: Device, message: View, holds: Callable[[View], bool]
) -> float:
    """The milliseconds from her command until the last phone has its result."""
    start = time.perf_counter()
    await projector.send(**message)
    return 1000 * (max(await asyncio.gather(*(p.until("poll", holds) for p in phones))) - start)


async def _poll(
    place: Place, projector: Device, phones: list[Device], seconds: float, times: Times
) -> None:
    asked, chance = poll_at(place), random.Random(place.step)
    assert asked
    which = {"poll": asked.id, "round": 1}
    move = {"do": "move", "place": asdict(place) | {"controls": {}}}
    times[MOVE].append(await _reaching(phones, projector, move, lambda v: v.get("id") == asked.id))
    await projector.until("poll", lambda view: view.get("id") == asked.id)
    projector.counted.clear()

    sent: list[float] = []

    async def answer(phone: Device, entry: str, wait: float) -> None:
        await asyncio.sleep(wait)
        sent.append(time.perf_counter())
        await phone.send(do="vote", entry=entry, **which)

    entries = _entries(asked, chance)
    await asyncio.gather(*(answer(p, next(entries), chance.uniform(0, seconds)) for p in phones))
    await projector.until("poll", lambda view: view["answered"] == len(phones))
    # The projector is told only how many, so the nth answer has arrived when it says n.
    for nth, start in enumerate(sent, 1):
        arrived = next(when for when, answered in projector.counted if answered >= nth)
        times[ANSWER].append(1000 * (arrived - start))

    reveal = {"do": "reveal", "shown": "answer", **which}
    times[REVEAL].append(await _reaching(phones, projector, reveal, lambda v: "picture" in v))


async def attend(url: str, students: int, seconds: float) -> tuple[Times, list[str]]:
    """One class goes through the polls. Gives the times, and whatever was refused."""
    times: Times = defaultdict(list)
    async with AsyncExitStack() as stack:

        async def device(**greeting: object) -> Device:
            # nginx picks a copy by this cookie, which a browser would have been given.
            headers = {"Cookie": f"oddsmith_route={token_hex(16)}"}
            address = f"{url.replace('http', 'ws', 1)}/_oddsmith/live/line"
            line = connect(address, additional_headers=headers, max_size=None, proxy=None)
            joined = Device(await stack.enter_async_context(line))
            await joined.send(kept=[], **greeting)
            await joined.until("room")
            return joined

        projector = await device(secret=token_hex(16), code="", home=f"{url}/")
        code = projector.views["invitation"]["code"]
        phones = [await device(device=token_hex(16), code=code) for _ in range(students)]
        for lesson, step, block in POLLS:
            place = Place(lesson, step, 0, screen_of(find_step(lesson, step), block).number)
            await _poll(place, projector, phones, seconds, times)
    return times, [refusal for each in (projector, *phones) for refusal in each.refusals]


def _row(name: str, url: str, students: int, seconds: float) -> list[str]:
    times, refusals = asyncio.run(attend(url, students, seconds))
    slowest = (f"{max(times[what]):,.0f}" for what in (MOVE, REVEAL))
    return [name, spread(times[ANSWER]), *slowest, str(len(refusals))]


def run(students: int = STUDENTS, seconds: float = ANSWERING_SECONDS) -> None:
    with oddsmith_server(*DATA_FLAGS) as server:
        rows = [_row("one copy, in memory", server.url, students, seconds)]
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if nginx and shutil.which("redis-server"):
        with RedisServer() as redis, cluster(nginx, "--redis", redis.url, *DATA_FLAGS) as (url, _):
            rows.append(_row("two copies behind nginx, with Redis", url, students, seconds))
    else:
        print("Two copies are skipped: they need nginx and redis-server.")
    headers = [f"{students} students answering in {seconds:g} seconds"]
    headers += [f"{ANSWER} to the projector", f"{MOVE} to all", f"{REVEAL} to all", "refusals"]
    print_table("A live class (milliseconds; the slowest, for those to all)", headers, rows)
