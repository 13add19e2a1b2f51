"""A browser's connection from its greeting to its end, whatever carries the messages."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from oddsmith.basics.errors import InputError
from oddsmith.live.asking.kinds import View
from oddsmith.live.hub import Hub
from oddsmith.live.instructor import Instructor, summary_of
from oddsmith.live.keys import RANDOM_ID, Seal, typed_code
from oddsmith.live.refusals import ExpiredError, TurnedAwayError, store_down, unreadable
from oddsmith.live.room import Room
from oddsmith.live.store import StoreDownError
from oddsmith.live.student import Editor, Student
from oddsmith.live.visitor import Send, Visitor

GREETING_SECONDS = 20


@dataclass(frozen=True)
class Line:
    """The last two know the server's addresses: how to join a room, and where R's files are."""

    address: str
    send: Send
    receive: Callable[[], Awaitable[View]]
    invitation: Callable[[str, str], View]
    editor: Editor


async def converse(hub: Hub, line: Line) -> None:
    """Ends by saying why, unless the line itself has raised."""
    try:
        await _admit(hub, line, await asyncio.wait_for(line.receive(), GREETING_SECONDS))
    except* (TurnedAwayError, StoreDownError, InputError, TimeoutError) as errors:
        why = _why(errors)
        await line.send({"away": {"reason": why.reason, "text": str(why)}})


def _why(error: BaseException) -> TurnedAwayError:
    match error:
        case BaseExceptionGroup():
            return _why(error.exceptions[0])
        case TurnedAwayError():
            return error
        case StoreDownError():
            return store_down()
    return TurnedAwayError("refused" if isinstance(error, InputError) else "again", str(error))


async def _admit(hub: Hub, line: Line, greeting: View) -> None:
    match greeting:
        case {"secret": str(secret), "code": str(code), "kept": list(kept), "home": str(home)} if (
            RANDOM_ID.fullmatch(secret) and typed_code(code) == code
        ):
            await _host(hub, line, secret, code, kept, home)
        case {"device": str(device), "code": str(code), "kept": list(kept)} if RANDOM_ID.fullmatch(
            device
        ):
            async with hub.as_student(line.address, device, code, kept) as (room, voter):
                student = Student(room, line.send, hub.student_messages, voter, line.editor)
                await student.sit_down()
                await _attend(student, line)
        case _:
            raise unreadable()


async def _host(
    hub: Hub, line: Line, secret: str, code: str, kept: list[object], home: str
) -> None:
    room = Room(code, hub.store)
    try:
        async with hub.as_instructor(line.address, secret, code, kept) as room:
            invitation = await asyncio.to_thread(line.invitation, home, room.code)
            await line.send({"invitation": invitation | {"code": room.code}})
            await _attend(Instructor(room, line.send, hub.instructor_messages), line)
    except* ExpiredError:
        # She may come back days after the server forgot the room, but her browser has it all.
        room.hear(await asyncio.to_thread(Seal.of(secret).opened, kept))
        if room.polls():
            await line.send({"summary": await summary_of(room)})
        raise


async def _attend(visitor: Visitor, line: Line) -> None:
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(visitor.keep_informed())
        while True:
            await visitor.hear(await line.receive())
