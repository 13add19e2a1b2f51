"""The instructor's end of a room. All that she is sent may be on the projector."""

import asyncio
from typing import Any

from oddsmith.basics.errors import InputError
from oddsmith.live.asking import summary
from oddsmith.live.asking.kinds import Asking, View
from oddsmith.live.facts import Facts
from oddsmith.live.own_pace import board
from oddsmith.live.phone_screen import bench_screen
from oddsmith.live.places import control_values, find_lesson, scope_at
from oddsmith.live.plan import Place, frozen
from oddsmith.live.refusals import Rate, unreadable
from oddsmith.live.room import POLL, Room
from oddsmith.live.visitor import Send, Visitor
from oddsmith.live.working import shared

# Students keep their own facts, so hers need only catch up with those now and then.
BACKUP_SECONDS = 1
HER_GROUPS = {"plan", "opened", POLL}
LONGEST_LINK = 20_000


class Instructor(Visitor):
    def __init__(self, room: Room, send: Send, rate: Rate) -> None:
        super().__init__(room, send, rate, "instructor")
        self._unkept: set[str] = set()

    def notice(self, names: list[str]) -> bool:
        self._unkept.update(name.partition("|")[0] for name in names)
        return True

    async def keep_informed(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(super().keep_informed())
            tasks.create_task(self._keep_backed_up())

    async def _keep_backed_up(self) -> None:
        self._unkept |= set(self.room.groups)
        while True:
            await self._hand_back(self._unkept)
            await asyncio.sleep(BACKUP_SECONDS)

    async def _hand_back(self, groups: set[str]) -> None:
        """Her browser keeps the whole room, so that it comes back even if the phones are asleep."""
        if not (due := groups & self._unkept):
            return
        self._unkept -= due
        facts = {group: self.room.facts_in(group) for group in due}
        await self.send({"keep": await asyncio.to_thread(self._sealed, facts)})

    def _sealed(self, groups: dict[str, Facts]) -> dict[str, str]:
        return {name: self.room.seal.sealed(facts) for name, facts in groups.items() if facts}

    async def views(self) -> dict[str, Any]:
        room, plan = self.room, self.room.plan
        await self._hand_back(HER_GROUPS)
        about = {"mode": plan.mode, "paused": plan.paused, "bench": plan.bench}
        about |= {"place": plan.place.id, "address": _address(plan.place)}
        about |= {"lesson": plan.lesson, "steps": plan.steps, "joined": len(room.present)}
        poll = None
        if asked := await self.asked():
            poll = await self.poll_view(asked, room.round(asked.poll.id))
            poll["answered"] = len(room.ballots(asked.poll, poll["round"]))
        return {"room": about, "poll": poll, "board": board(room) if plan.steps else []}

    async def act(self, message: View) -> View | None:
        room = self.room
        match message:
            case {"do": "move", "place": dict(place)}:
                checked = await asyncio.to_thread(_read_place, place)
                await room.steer(place=checked, bench="")
                return {"place": checked.id}
            case {"do": "pause", "paused": bool(paused)}:
                await room.steer(paused=paused)
            case {"do": "follow"}:
                await room.steer(lesson="", steps=(), bench="")
            case {"do": "own pace", "lesson": str(lesson), "steps": list(chosen)}:
                if not (steps := tuple(s.id for s in find_lesson(lesson).steps if s.id in chosen)):
                    raise InputError("Choose at least one step.")
                await room.steer(lesson=lesson, steps=steps, bench="")
            case {"do": "bench", "query": str(query)} if 0 < len(query) <= LONGEST_LINK:
                await shared(bench_screen, query)
                await room.steer(lesson="", steps=(), bench=query)
            case {"do": "reveal", "poll": str(poll), "round": int(number), "shown": shown}:
                asked = await self._on_screen(poll)
                if shown not in asked.ways_to_show:
                    raise unreadable()
                await room.reveal(asked.poll, number, shown)
            case {"do": "ask again", "poll": str(poll), "round": int(number)}:
                await room.ask_again((await self._on_screen(poll)).poll, number)
            case {"do": "ping"}:
                await room.keep()
            case {"do": "summary"}:
                return {"summary": await summary_of(room)}
            case {"do": "end"}:
                await room.end()
            case _:
                raise unreadable()
        return None

    async def _on_screen(self, poll_id: str) -> Asking:
        if not (asked := await self.asked()) or asked.poll.id != poll_id:
            raise InputError("The class is on another screen.")
        return asked


async def summary_of(room: Room) -> str:
    polls = [(each, room.rounds(each)) for each in room.polls()]
    return (await asyncio.to_thread(summary, polls)).decode()


def _address(place: Place) -> View:
    """The way back to her slides."""
    query = {"step": place.step, "present": 1, "screen": place.screen}
    return {
        "lesson": place.lesson,
        "query": query | ({"numbers": place.variant + 1} if place.variant else {}),
    }


def _read_place(given: View) -> Place:
    match given:
        case {
            "lesson": str(lesson),
            "step": str(step),
            "variant": int(variant),
            "screen": int(screen),
            "picture": int(picture),
            "controls": dict(controls),
        }:
            scope = scope_at(Place(lesson, step, variant, controls=frozen(controls)))
            return Place(lesson, step, scope.variant, screen, picture, control_values(scope))
    raise unreadable()
