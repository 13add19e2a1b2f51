"""/join, its scripts, and the WebSocket that carries a room's messages."""

import asyncio
import gzip
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache

import orjson
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_ROOM_MESSAGE_BYTES
from oddsmith.basics.settings import Settings
from oddsmith.live.asking.kinds import View
from oddsmith.live.conversation import Line, converse
from oddsmith.live.hub import Hub
from oddsmith.live.redis_store import RedisStore
from oddsmith.live.refusals import unreadable
from oddsmith.live.store import MemoryStore
from oddsmith.live.working import shared
from oddsmith.ui.live.editor import editor_data
from oddsmith.ui.live.files import FILES, packed
from oddsmith.ui.live.invitation import invitation


@cache
def _hub() -> Hub:
    url = Settings.from_environment().redis
    return Hub(RedisStore(url) if url else MemoryStore())


@asynccontextmanager
async def rooms_open() -> AsyncIterator[None]:
    listening = asyncio.create_task(_hub().listen())
    yield
    listening.cancel()


async def _line(socket: WebSocket) -> None:
    async def send(view: View) -> None:
        if socket.application_state != WebSocketState.CONNECTED:
            raise WebSocketDisconnect
        await socket.send_text(orjson.dumps(view, option=orjson.OPT_SERIALIZE_NUMPY).decode())

    async def receive() -> View:
        if (event := await socket.receive())["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        if len(text := event.get("text") or "") > MAX_ROOM_MESSAGE_BYTES:
            raise InputError("That is more than a live class can take in one message.")
        with suppress(ValueError):
            if isinstance(message := orjson.loads(text), dict):
                return message
        raise unreadable()

    address = socket.client.host if socket.client else ""
    try:
        await socket.accept()
        await converse(_hub(), Line(address, send, receive, invitation, editor_data))
    except* WebSocketDisconnect:
        pass


async def _file(request: Request) -> Response:
    if (name := request.path_params.get("name", "join.html")) not in FILES:
        return Response(status_code=404)
    body, tag = await shared(packed, name)
    headers = {"ETag": tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if request.headers.get("if-none-match") == tag:
        return Response(None, 304, headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        body = await asyncio.to_thread(gzip.decompress, body)
    return Response(body, 200, headers, mimetypes.guess_type(name)[0])


ROUTES = [
    Route("/join", _file),
    Route("/{prefix:path}/join", _file),
    WebSocketRoute("/{prefix:path}_oddsmith/live/line", _line),
    Route("/{prefix:path}_oddsmith/live/{name}", _file),
]
