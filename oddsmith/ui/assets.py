"""Serves Streamlit's own scripts compressed. A class on one network feels every megabyte."""

import asyncio
import gzip
import mimetypes
from functools import cache
from pathlib import Path

import streamlit
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

ROOT = Path(streamlit.__file__).parent / "static"
ASSETS = {
    path.relative_to(ROOT).as_posix(): path
    for pattern in ("static/js/*.js", "static/css/*.css")
    for path in ROOT.glob(pattern)
}


def _named(*stems: str) -> list[str]:
    return [name for stem in stems for name in ASSETS if f"/{stem}." in name]


# Streamlit loads these on first use. They are in the order in which a lesson needs them.
NEEDED_LATER = _named(
    "Slider",
    "TextInput",
    "Radio",
    "NumberInput",
    "rehype-katex",
    "PlotlyChart",
    "StreamlitSyntaxHighlighter",
)
# Every student needs these, so they are compressed before the first one asks.
FIRST_VISIT = [*_named("index"), *NEEDED_LATER]
# Should any text ever slip through as an image, the browser will not fetch it from another site.
NO_OTHER_SITES = "img-src 'self' data: blob:; font-src 'self' data:; media-src 'self' blob:"


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(ASSETS[name].read_bytes(), 6)


class CompressedAssets:
    """Compresses each file once, where Starlette's middleware would do it for every student."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        name = "/".join(scope["path"].split("/")[-3:])
        if name in ASSETS and "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            headers = {
                "Content-Encoding": "gzip",
                "Vary": "Accept-Encoding",
                # The name holds a hash of the content.
                "Cache-Control": "public, immutable, max-age=31536000",
            }
            body = await asyncio.to_thread(compressed, name)
            await Response(body, 200, headers, mimetypes.guess_type(name)[0])(scope, receive, send)
            return

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Content-Security-Policy", NO_OTHER_SITES)
            await send(message)

        await self.app(scope, receive, send_with_policy)
