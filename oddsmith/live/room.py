"""A room's rules: who has a seat, and when a vote counts."""

import zlib
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from typing import Any

from oddsmith.basics import limits
from oddsmith.basics.errors import InputError
from oddsmith.live.facts import Facts, named, stamp_of
from oddsmith.live.mirror import Mirror
from oddsmith.live.plan import Plan, Poll, Round, Shown
from oddsmith.live.refusals import TurnedAwayError, closed

PLAN, OPENED, LAST_SEAT = named("plan"), named("opened"), named("last seat")
# Groups with a member for each student.
SEAT, PRESENT, WORK, VOTES = "seat", "present", "work", "votes"
POLL = "poll"
# How many different runs of seeds a room can start from.
FIRST_SEEDS = 1000
# One round's entries, by seed.
Votes = tuple[tuple[int, str], ...]


def ballot_box(poll_id: str, number: int) -> str:
    return f"{VOTES} {poll_id} {number}"


class Room(Mirror):
    _plan = "", Plan()

    @property
    def plan(self) -> Plan:
        if self._plan[0] != self.facts.get(PLAN, ""):
            self._plan = self.facts[PLAN], Plan.from_json(self.group("plan")[""])
        return self._plan[1]

    @property
    def present(self) -> list[str]:
        """Those who have joined and not left. A phone that is asleep is still in the room."""
        return [voter for voter, is_here in self.group(PRESENT).items() if is_here]

    def polls(self) -> list[Poll]:
        """In the order in which they were first answered."""
        stored = sorted(self.group(POLL).values(), key=lambda each: each["order"])
        return [Poll(**each["poll"]) for each in stored]

    def round(self, poll_id: str) -> Round:
        return Round(**self.group(POLL).get(poll_id, {}).get("round", {}))

    def ballots(self, poll: Poll, number: int) -> Mapping[str, str]:
        """One round's, by voter."""
        return self.group(ballot_box(poll.id, number))

    def seed(self, voter: str, number: int) -> int:
        """Each seat has its own in each round, and another class draws afresh."""
        run = zlib.crc32(self.code.encode()) % FIRST_SEEDS + number
        return run * limits.MAX_ROOM_STUDENTS + self.group(SEAT)[voter]

    def rounds(self, poll: Poll) -> tuple[Votes, ...]:
        def votes(number: int) -> Votes:
            box = self.ballots(poll, number)
            return tuple(sorted((self.seed(v, number), box[v]) for v in box.keys() & seated))

        seated = self.group(SEAT).keys()
        return tuple(map(votes, range(1, self.round(poll.id).number + 1)))

    def concerns(self, voter: str, name: str) -> bool:
        """Whether a change to this fact can change what this student sees."""
        group, _, member = name.partition("|")
        if group.startswith(VOTES):
            return member == voter or self.round(group.split()[1]).is_closed
        return member == voter or group in ("plan", POLL)

    async def seat(self, voter: str) -> Facts:
        def decide() -> dict[str, object]:
            seats, ticket = self.group(SEAT), named(SEAT, voter)
            if voter in seats and not self._is_taken(voter):
                return {ticket: seats[voter], named(PRESENT, voter): True}
            number = max([0, *seats.values(), *self.group("last seat").values()]) + 1
            if number > limits.MAX_ROOM_STUDENTS:
                full = f"This live class is full. It holds {limits.MAX_ROOM_STUDENTS} students."
                raise TurnedAwayError("refused", full)
            return {LAST_SEAT: number, ticket: number, named(PRESENT, voter): True}

        return await self.change(decide)

    def _is_taken(self, voter: str) -> bool:
        """A seat given just before a restart can be given again before its owner is back."""
        seats = self.group(SEAT)
        sharers = (other for other, number in seats.items() if number == seats[voter])
        return voter != min(sharers, key=lambda v: (stamp_of(self.facts[named(SEAT, v)]), v))

    async def note(self, group: str, voter: str, value: object) -> Facts:
        return await self.change(lambda: {named(group, voter): value})

    async def vote(self, voter: str, poll: Poll, number: int, entry: str) -> Facts:
        def decide() -> dict[str, object]:
            now = self.round(poll.id)
            if now.number != number:
                raise InputError("That was for the last round. Please answer again.")
            if now.is_closed:
                raise closed()
            if self.plan.paused:
                raise InputError("The class is paused, so that was not counted.")
            return {named(ballot_box(poll.id, number), voter): entry} | self._listed(poll, now)

        return await self.change(decide, PLAN, named(POLL, poll.id))

    def _listed(self, poll: Poll, now: Round) -> dict[str, Any]:
        order = self.group(POLL).get(poll.id, {}).get("order", len(self.group(POLL)))
        return {named(POLL, poll.id): {"poll": asdict(poll), "round": asdict(now), "order": order}}

    async def steer(self, **changes: Any) -> None:
        await self.change(lambda: {PLAN: asdict(replace(self.plan, **changes))})

    async def reveal(self, poll: Poll, number: int, shown: Shown) -> None:
        def revealed(now: Round) -> Round:
            return now if now.shown == "answer" else Round(number, shown)

        await self._advance(poll, number, revealed)

    async def ask_again(self, poll: Poll, number: int) -> None:
        if number >= limits.MAX_ROUNDS:
            raise InputError(f"A question can be asked {limits.MAX_ROUNDS} times, and no more.")
        await self._advance(poll, number, lambda _: Round(number + 1))

    async def _advance(self, poll: Poll, number: int, following: Callable[[Round], Round]) -> None:
        """The command names its round, so a double click does not act on the next one too."""

        def decide() -> dict[str, Any]:
            now = self.round(poll.id)
            return self._listed(poll, following(now)) if now.number == number else {}

        await self.change(decide)
