"""Files between the browser and the server's memory. They never touch its disk."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from oddsmith.basics.limits import MAX_BYTES
from oddsmith.datasets.upload_cache import FILE_ID, upload_cache

SILENCE_SECONDS = 30
DOWNLOAD = {
    "Content-Disposition": "attachment",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}


class _Arrivals:
    """Files on their way in take memory too, so beyond a point they wait their turn."""

    def __init__(self, most_bytes: int) -> None:
        self._free = most_bytes
        self._changed = asyncio.Condition()

    @asynccontextmanager
    async def room_for(self, size: int) -> AsyncIterator[None]:
        async with self._changed:
            await self._changed.wait_for(lambda: size <= self._free)
            self._free -= size
        try:
            yield
        finally:
            self._free += size
            async with self._changed:
                self._changed.notify_all()


_arrivals = _Arrivals(4 * MAX_BYTES)


async def _receive(request: Request, file_id: str) -> Response:
    # A proxy may pass a file on without its length.
    size = int(request.headers.get("content-length", MAX_BYTES))
    too_large = PlainTextResponse("The file is over the size limit.", 413)
    if size > MAX_BYTES:
        return too_large
    chunks, stream = [], request.stream()
    try:
        async with _arrivals.room_for(size):
            while chunk := await asyncio.wait_for(anext(stream), SILENCE_SECONDS):
                chunks.append(chunk)
                if (size := size - len(chunk)) < 0:
                    return too_large
            upload_cache().add(b"".join(chunks), file_id)
    except (ClientDisconnect, TimeoutError):
        return PlainTextResponse("The file stopped arriving.", 408)
    return Response(status_code=204)


async def _file(request: Request) -> Response:
    if not re.fullmatch(FILE_ID, file_id := request.path_params["id"]):
        return Response(status_code=404)
    if request.method == "PUT":
        return await _receive(request, file_id)
    if request.method == "DELETE":
        upload_cache().drop([file_id])
        return Response(status_code=204)
    if (raw := upload_cache().contents([file_id]).get(file_id)) is None:
        return Response(status_code=404)
    return Response(raw, 200, DOWNLOAD, "application/octet-stream")


# Streamlit does not put its prefix in front of our routes.
ROUTES = [Route("/{prefix:path}_oddsmith/files/{id}", _file, methods=["GET", "PUT", "DELETE"])]
