"""One copy of the app's knowledge of a room, kept up to date and changed through the store."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

import orjson

from oddsmith.basics import limits
from oddsmith.basics.errors import InputError
from oddsmith.live.facts import Facts, named, newer, size_of, stamped, value_of
from oddsmith.live.keys import Seal
from oddsmith.live.refusals import ExpiredError, TurnedAwayError, ended
from oddsmith.live.store import Store

# It is never sent to a browser. A room that is opened again has another, and so has an ended one.
HEADER = named("room")


def header(seal: Seal | None, until: float) -> Facts:
    return {HEADER: stamped({"seal": seal and seal.key, "until": until})}


def seconds_to_keep(until: float) -> int:
    return max(1, min(limits.ROOM_IDLE_SECONDS, int(until - time.time())))


class Mirror:
    """`watchers` are told the names of the facts that have changed, or none if it is `lost`."""

    def __init__(self, code: str, store: Store) -> None:
        self.code, self.store = code, store
        self.facts: dict[str, str] = {}
        self.groups: dict[str, dict[str, Any]] = defaultdict(dict)
        self.watchers: set[Callable[[list[str]], None]] = set()
        self.lost: TurnedAwayError | None = None
        self._size = 0
        self._turn = asyncio.Lock()

    def group(self, name: str) -> Mapping[str, Any]:
        return self.groups.get(name, {})

    def facts_in(self, group: str) -> Facts:
        """Never the header."""
        names = (named(group, member) for member in self.group(group))
        return {name: self.facts[name] for name in names if name != HEADER}

    @property
    def seal(self) -> Seal:
        return Seal(self.group("room")[""]["seal"])

    @property
    def until(self) -> float:
        return self.group("room")[""]["until"]

    def check(self) -> None:
        """Raises unless the room is going on."""
        if self.lost:
            raise TurnedAwayError(self.lost.reason, str(self.lost))
        if not self.seal.key:
            raise ended()
        if self.until < time.time():
            raise ExpiredError

    async def load(self) -> None:
        async with self._turn:
            if HEADER not in self.facts:
                self.hear(await self.store.read(self.code))

    def hear(self, facts: Facts) -> None:
        if HEADER in facts and facts[HEADER] != self.facts.get(HEADER, facts[HEADER]):
            has_ended = facts[HEADER] and not value_of(facts[HEADER])["seal"]
            self.lose(ended() if has_ended else TurnedAwayError("again"))
        elif changed := newer(facts, self.facts):
            self._size += self._growth(changed)
            self.facts |= changed
            for name, fact in changed.items():
                group, _, member = name.partition("|")
                self.groups[group][member] = value_of(fact)
            self._tell(list(changed))

    def lose(self, why: TurnedAwayError) -> None:
        """Its browsers connect again, and bring back whatever the store no longer has."""
        self.lost = self.lost or why
        self._tell([])

    def _tell(self, names: list[str]) -> None:
        for watcher in self.watchers:
            watcher(names)

    def _growth(self, facts: Facts) -> int:
        return size_of(facts) - size_of({n: self.facts[n] for n in facts if n in self.facts})

    async def change(self, decide: Callable[[], Mapping[str, object]], *rests_on: str) -> Facts:
        """Stores what `decide` gives, and asks it again if another copy got there first.

        So a vote that rests on a poll being open cannot land after the reveal. Gives the facts.
        """
        async with self._turn:
            while True:
                self.check()
                wanted = decide()
                facts = {
                    name: stamped(value, known)
                    for name, value in wanted.items()
                    if not (known := self.facts.get(name, ""))
                    or value_of(known) != orjson.loads(orjson.dumps(value))
                }
                if not facts or await self._merge(facts, *rests_on, *facts):
                    return {name: self.facts[name] for name in wanted}

    async def restore(self, facts: Facts) -> None:
        """Takes back what a browser kept. It was accepted once, so no rule is asked again."""
        async with self._turn:
            if missing := newer({n: fact for n, fact in facts.items() if n != HEADER}, self.facts):
                await self._merge(missing)
            self.check()

    async def keep(self) -> None:
        """Stops the store from forgetting a quiet room, and finds out if it has."""
        await self._merge({})

    async def _merge(self, facts: Facts, *rests_on: str) -> bool:
        if (
            facts.keys() - self.facts.keys()
            and self._size + self._growth(facts) > limits.MAX_ROOM_BYTES
        ):
            raise InputError("This live class holds as many answers as one can. Start another.")
        expected = {name: self.facts.get(name, "") for name in (HEADER, *rests_on)}
        differing = await self.store.merge(self.code, facts, expected, seconds_to_keep(self.until))
        if differing and not newer(differing, expected):
            # The store has gone back in time, as Redis does when it starts from an old file.
            self.lose(TurnedAwayError("again"))
        self.hear(differing or facts)
        return not differing

    async def end(self) -> None:
        """All that stays is that it ended, for the phones that are asleep."""
        facts = header(None, self.until)
        await self.store.close(self.code, facts, max(1, int(self.until - time.time())))
        self.hear(facts)
