"""The rooms that this copy of the app has visitors in, and the doors to them."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from oddsmith.basics import limits
from oddsmith.live.facts import Facts, stamped, value_of
from oddsmith.live.keys import CODE_LENGTH, Seal, code_of, typed_code
from oddsmith.live.mirror import HEADER, header, seconds_to_keep
from oddsmith.live.refusals import ExpiredError, Rate, TurnedAwayError, store_down
from oddsmith.live.room import OPENED, SEAT, Room
from oddsmith.live.store import Store, StoreDownError

RETRY_SECONDS = 1


class Hub:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.student_messages = Rate(*limits.STUDENT_MESSAGE_RATE)
        self.instructor_messages = Rate(*limits.INSTRUCTOR_MESSAGE_RATE)
        self._wrong_codes = Rate(*limits.WRONG_CODE_RATE)
        self._openings = Rate(*limits.ROOM_OPENING_RATE)
        self._rooms: dict[str, Room] = {}
        self._visitors: Counter[object] = Counter()
        self._is_up: bool | None = None
        self._has_tried = asyncio.Event()

    async def listen(self) -> None:
        """Runs for as long as the server does."""
        while True:
            try:
                async for code, facts in self.store.changes():
                    self._now(
                        True, "Redis is back, and so are live classes." * (self._is_up is False)
                    )
                    if room := self._rooms.get(code):
                        _pass_on(facts, room)
            except StoreDownError as error:
                news = (
                    f"Redis cannot be reached, so live classes are waiting. Lessons work. {error}"
                )
                self._now(False, news)
                for room in self._rooms.values():
                    room.lose(store_down())
            await asyncio.sleep(RETRY_SECONDS)

    def _now(self, is_up: bool, news: str) -> None:
        if news and is_up != self._is_up:
            print(news, file=sys.stderr, flush=True)
        self._is_up = is_up
        self._has_tried.set()

    @asynccontextmanager
    async def _counted(self, what: object) -> AsyncIterator[int]:
        self._visitors[what] += 1
        try:
            yield self._visitors[what]
        finally:
            self._visitors[what] -= 1
            if not self._visitors[what]:
                del self._visitors[what]

    @asynccontextmanager
    async def _visit(self, code: str) -> AsyncIterator[Room]:
        """The room has no header if the store does not have it."""
        await self._has_tried.wait()
        if not self._is_up:
            raise store_down()
        if code not in self._rooms or self._rooms[code].lost:
            self._rooms[code] = Room(code, self.store)
        room = self._rooms[code]
        try:
            async with self._counted(room):
                await room.load()
                yield room
        finally:
            if room not in self._visitors and self._rooms.get(code) is room:
                del self._rooms[code]

    @asynccontextmanager
    async def _tab(self, room: Room, who: str) -> AsyncIterator[None]:
        async with self._counted((room.code, who)) as tabs:
            if tabs > limits.MAX_TABS:
                text = f"This class is open in {limits.MAX_TABS} other tabs here. Close one."
                raise TurnedAwayError("wait", text)
            yield

    @asynccontextmanager
    async def as_instructor(
        self, address: str, secret: str, code: str, kept: Sequence[object]
    ) -> AsyncIterator[Room]:
        """Opens the secret's room, or brings it back from what her browser `kept`."""
        seal = Seal.of(secret)
        proven = "" if code else await self._code_to_open(address, secret)
        async with self._visit(code or proven) as room:
            if HEADER not in room.facts:
                if room.code != (proven or await self._code_to_open(address, secret)):
                    raise _not_hers()
                await self._open(room, seal, kept)
            room.check()
            if not seal.matches(room.seal):
                raise _not_hers()
            async with self._tab(room, "instructor"):
                await room.restore(await asyncio.to_thread(seal.opened, kept))
                yield room

    async def _code_to_open(self, address: str, secret: str) -> str:
        if not self._is_up and self._has_tried.is_set():
            raise store_down()
        if not self._openings.allows(address):
            text = (
                "Too many live classes were started from this network. Try again within the hour."
            )
            raise TurnedAwayError("refused", text)
        return await asyncio.to_thread(code_of, secret)

    async def _open(self, room: Room, seal: Seal, kept: Sequence[object]) -> None:
        now = time.time()
        facts = {OPENED: stamped(now), **await asyncio.to_thread(seal.opened, kept)}
        until = min(value_of(facts[OPENED]), now) + limits.MAX_ROOM_SECONDS
        if until < now:
            raise ExpiredError
        facts |= header(seal, until)
        if not await self.store.open(room.code, facts, seconds_to_keep(until), limits.MAX_ROOMS):
            text = f"This server has {limits.MAX_ROOMS} live classes, and holds no more. Try later."
            raise TurnedAwayError("refused", text)
        await room.load()

    @asynccontextmanager
    async def as_student(
        self, address: str, device: str, typed: str, kept: Sequence[object]
    ) -> AsyncIterator[tuple[Room, str]]:
        """Gives the room and the student's name in it. The seat is still to be taken."""
        if not (code := typed_code(typed)):
            text = f"That is not a class's code. Look again at the {CODE_LENGTH} characters shown."
            raise TurnedAwayError("refused", text)
        async with self._visit(code) as room:
            is_open = HEADER in room.facts and bool(room.seal.key)
            facts = await asyncio.to_thread(room.seal.opened, kept) if is_open and kept else {}
            voter = room.seal.voter(device) if is_open else ""
            # Were the right code still let in, guessing could go on. A seat is no guess.
            is_seated = voter in room.group(SEAT) or bool(facts)
            if not is_seated and self._wrong_codes.is_spent(address):
                text = "Too many wrong codes came from this network. Please wait a few minutes."
                raise TurnedAwayError("wait", text)
            if HEADER not in room.facts:
                self._wrong_codes.allows(address, code)
                raise TurnedAwayError("absent", f"No live class has the code {code} just now.")
            room.check()
            async with self._tab(room, voter):
                await room.restore(facts)
                yield room, voter


def _pass_on(facts: Facts, room: Room) -> None:
    try:
        room.hear(facts)
    except Exception:  # An instructor can forge her room's facts, which must stop no other room.
        room.lose(TurnedAwayError("refused", "This live class is damaged. Please start another."))


def _not_hers() -> TurnedAwayError:
    return TurnedAwayError("refused", "This browser did not start that class, so cannot steer it.")
