"""A student's end of a room."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import orjson

from oddsmith.basics.errors import InputError
from oddsmith.course.progress import Entry, Progress
from oddsmith.live.asking.kinds import Asking, View
from oddsmith.live.facts import Facts, named
from oddsmith.live.own_pace import first_tries, standing
from oddsmith.live.phone_screen import bench_screen, phone_screen
from oddsmith.live.places import is_withheld
from oddsmith.live.plan import Place, Round, frozen
from oddsmith.live.refusals import Rate, unreadable
from oddsmith.live.room import PRESENT, WORK, Room
from oddsmith.live.visitor import Send, Visitor
from oddsmith.live.working import own, shared

MOST_TRIES = 400
MOST_CONTROLS = 50
Editor = Callable[[Place, Progress], View]


class Student(Visitor):
    def __init__(self, room: Room, send: Send, rate: Rate, voter: str, editor: Editor) -> None:
        super().__init__(room, send, rate, voter)
        self.voter, self._editor = voter, editor
        # The instructor's screen, and that screen with the controls where this student put them.
        self._tried: tuple[Place, View] | None = None
        self._trying: asyncio.Task[None] | None = None

    def notice(self, names: list[str]) -> bool:
        return any(self.room.concerns(self.voter, name) for name in names)

    async def sit_down(self) -> None:
        await self._hand_back(await self.room.seat(self.voter))

    async def _hand_back(self, facts: Facts) -> None:
        """Her browser keeps her own facts, to bring them back after a restart."""
        hers = {name: fact for name, fact in facts.items() if name.endswith(named("", self.voter))}
        await self.send(
            {"keep": {name: self.room.seal.sealed({name: hers[name]}) for name in hers}}
        )

    async def views(self) -> dict[str, Any]:
        room, plan = self.room, self.room.plan
        about = {"code": room.code, "mode": plan.mode, "paused": plan.paused, "bench": plan.bench}
        about |= {"lesson": plan.lesson, "steps": plan.steps}
        asked = await self.asked() if plan.mode == "follow" else None
        poll = await self._poll(asked) if asked else None
        return {"room": about, "screen": await self._screen(), "poll": poll}

    async def _screen(self) -> View | None:
        plan, place = self.room.plan, self.room.plan.place
        try:
            if plan.mode == "bench":
                return await shared(bench_screen, plan.bench) | {"id": plan.bench, "page": "bench"}
            if plan.mode != "follow" or not place.lesson:
                return None
            names = {"id": place.id, "page": f"{place.lesson}/{place.step}/{place.screen}"}
            if self._tried and self._tried[0] == place:
                return self._tried[1] | names
            self._tried = None
            return await shared(phone_screen, place, is_withheld(place.lesson)) | names
        except InputError:
            return None

    async def _poll(self, asked: Asking) -> View:
        room, poll = self.room, asked.poll
        now = room.round(poll.id)
        seen = now if now.is_closed else Round(now.number)
        view: View = await self.poll_view(asked, seen) | {"form": asked.form, "mine": None}
        if (ballot := room.ballots(poll, view["round"]).get(self.voter)) is not None:
            seed = room.seed(self.voter, now.number)
            try:
                view["mine"] = await asked.receipt(seed, ballot)
                if view["shown"] == "answer":
                    view["mine"] |= await asked.reply(seed, ballot, room)
            except InputError as error:
                view["mine"] = {"own": str(error)}
        return view

    async def act(self, message: View) -> View | None:
        match message:
            case {"do": "vote", "poll": str(poll_id), "round": int(number), "entry": entry}:
                return await self._vote(poll_id, number, entry)
            case {"do": "try", "screen": str(place_id), "controls": dict(controls)}:
                self._try(place_id, controls)
            case {"do": "work", "step": str(step), "first": list(first), "latest": list(latest)}:
                await self._work(step, _entries(first), _entries(latest))
            case {"do": "editor", "entries": list(entries)}:
                return await own(self._editor, self.room.plan.place, Progress(_entries(entries)))
            case {"do": "leave"}:
                await self.room.note(PRESENT, self.voter, False)
            case {"do": "ping"}:
                pass
            case _:
                raise unreadable()
        return None

    async def _vote(self, poll_id: str, number: int, entry: object) -> View | None:
        asked = await self.asked()
        if not asked or asked.poll.id != poll_id or self.room.plan.mode != "follow":
            raise InputError("The class had moved on, so that was not counted.")
        if self.room.round(poll_id) == Round(number, "answer"):
            return {"late": await asked.late_reply(entry)}
        try:
            ballot = await asked.ballot(entry)
        except InputError as error:
            return {"refusal": str(error), "isUnreadable": True}
        await self._hand_back(await self.room.vote(self.voter, asked.poll, number, ballot))
        return None

    def _try(self, place_id: str, controls: View) -> None:
        place = self.room.plan.place
        if len(controls) > MOST_CONTROLS:
            raise unreadable()

        async def draw() -> None:
            moved = replace(place, controls=frozen(orjson.loads(place.controls) | controls))
            self._tried = place, await own(phone_screen, moved, is_withheld(place.lesson))
            self.is_stale.set()

        if self._trying:
            self._trying.cancel()
        if place.id == place_id and place.lesson:
            self._trying = asyncio.create_task(draw())

    async def _work(self, step: str, first: list[Entry], latest: list[Entry]) -> None:
        room, plan = self.room, self.room.plan
        if plan.mode != "own pace":
            return
        where = {"lesson": plan.lesson, "step": step if step in plan.steps else ""}
        await room.note(WORK, self.voter, where | await own(standing, plan, latest))
        for poll, ballot in (await own(first_tries, plan, first)).items():
            now = room.round(poll.id)
            is_open = now == Round() and not room.plan.paused
            if is_open and self.voter not in room.ballots(poll, now.number):
                await self._hand_back(await room.vote(self.voter, poll, now.number, ballot))


def _entries(stored: list[Any]) -> list[Entry]:
    try:
        return [Entry.from_json(each) for each in stored[-MOST_TRIES:]]
    except ValueError:
        raise unreadable() from None
