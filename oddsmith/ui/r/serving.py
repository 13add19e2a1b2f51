"""Serves all that is under `_oddsmith/r/`: webR, the editor, our own modules, and public data.

A student's R may fetch from this path and no other. So it is answered here in full, before any
route whose own pattern could match the rest of it.
"""

import asyncio
import gzip
import json
from collections.abc import Callable
from functools import cache, partial
from hashlib import blake2s
from pathlib import Path, PurePosixPath
from threading import Condition

from cachetools import cached
from starlette.datastructures import Headers
from starlette.responses import FileResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from oddsmith.basics import limits
from oddsmith.r.browser_program import browser_program
from oddsmith.r.cache import PACKED, Cache, is_there
from oddsmith.r.first_start import is_installing
from oddsmith.r.repository import index_text

ROOT = "_oddsmith/r/"
WEB = Path(__file__).parent / "web"
TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".wasm": "application/wasm",
}
# frame.js narrows 'self' to ROOT, since only the browser knows the whole of that path.
POLICY = "default-src 'none'; script-src 'self' 'unsafe-eval'; connect-src 'self'; worker-src blob:"
# Every such address holds a version or a digest.
FOR_GOOD = {
    "Cache-Control": "public, immutable, max-age=31536000",
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": POLICY,
}
GZIPPED = FOR_GOOD | {"Content-Encoding": "gzip"}
# For everyone together. It fills a gigabit network, and leaves the processor to the reruns.
BYTES_A_SECOND = 120 * limits.MEGABYTE
# A class asks for thousands of small files in a burst, and each costs the same work as a large one.
REQUESTS_A_SECOND = 400
INSTALLING = "The server is still fetching R. It will start here by itself, in a minute or so."
ABSENT = "R is not on this server until whoever started Oddsmith runs `oddsmith install-r`."

_published: dict[str, Callable[[], bytes]] = {}


class _LargeFile(FileResponse):
    # Each piece is read in a thread, which must then compete with the reruns for its turn.
    chunk_size = limits.MEGABYTE // 2


def publish(name: str, content: Callable[[], bytes]) -> str:
    """Gives an address, from the app's own, that anyone can fetch. Never use it for an upload."""
    _published.setdefault(name, content)
    return ROOT + name


@cache
def modules_address() -> str:
    """The folder of our own modules, from the app's address."""
    files = {file.name: file.read_bytes() for file in sorted(WEB.iterdir())}
    files["session.R"] = browser_program().encode()
    folder = f"own-{blake2s(b''.join(files.values()) + POLICY.encode(), digest_size=6).hexdigest()}"
    for name in files:
        publish(f"{folder}/{name}", partial(files.__getitem__, name))
    return f"{ROOT}{folder}/"


# When a class asks at once, one compresses it and the rest wait.
@cached({}, condition=Condition())
def _gzipped(name: str) -> bytes:
    return gzip.compress(_published[name](), 6)


def _status() -> Response:
    installed = Cache.chosen()
    folders = {"webr": installed.webr, "editor": installed.editor}
    status = {name: f"{folder.name}/" for name, folder in folders.items() if is_there(folder)} | {
        "isInstalling": is_installing(),
        "withoutR": INSTALLING if is_installing() else ABSENT,
        "packages": installed.packages.relative_to(installed.root).as_posix(),
        "index": index_text(installed.packages),
        "mostCharacters": limits.MAX_R_OUTPUT,
        "mostPlots": limits.MAX_R_PLOTS,
        "replaySeconds": limits.R_REPLAY_SECONDS,
    }
    return Response(json.dumps(status), 200, {"Cache-Control": "no-store"}, "application/json")


def _installed_file(name: str) -> Path | None:
    installed = Cache.chosen()
    try:
        file = (installed.root / name).resolve()
        folders = (installed.webr, installed.editor, installed.packages)
        is_ours = any(file.is_relative_to(folder.resolve()) for folder in folders)
        return file if is_ours and file.is_file() else None
    except (OSError, ValueError):
        return None


def _response(name: str, takes_gzip: bool) -> Response:
    modules_address()
    kind = TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
    if name == "status":
        return _status()
    if name in _published:
        if takes_gzip:
            return Response(_gzipped(name), 200, GZIPPED, kind)
        return Response(_published[name](), 200, FOR_GOOD, kind)
    if takes_gzip and (file := _installed_file(name + PACKED)):
        return _LargeFile(file, 200, GZIPPED, kind, stat_result=file.stat())
    if file := _installed_file(name):
        return _LargeFile(file, 200, FOR_GOOD, kind, stat_result=file.stat())
    return Response(status_code=404)


class RFiles:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._turn = asyncio.Lock()

    async def _wait_turn(self, seconds: float) -> None:
        async with self._turn:
            await asyncio.sleep(seconds)

    async def _paced(self, send: Send, message: Message) -> None:
        if len(body := message.get("body", b"")) >= _LargeFile.chunk_size:
            await self._wait_turn(len(body) / BYTES_A_SECOND)
        await send(message)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        _, is_ours, name = scope.get("path", "").partition(f"/{ROOT}")
        if not is_ours:
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        elif scope["method"] not in ("GET", "HEAD"):
            await Response(status_code=405)(scope, receive, send)
        else:
            await self._wait_turn(1 / REQUESTS_A_SECOND)
            takes_gzip = "gzip" in Headers(scope=scope).get("accept-encoding", "")
            response = await asyncio.to_thread(_response, name, takes_gzip)
            await response(scope, receive, partial(self._paced, send))
