import asyncio
import os
import sys
import tempfile
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from starlette.applications import Starlette

from oddsmith.basics.limits import MAX_BYTES
from oddsmith.datasets.upload_cache import UploadCache
from oddsmith.ui import routes
from tests.event_loop import run_async

ID = "0123456789abcdef" * 2
FILES = "/_oddsmith/files/"
MEGABYTE = bytes(1024 * 1024)
LARGEST = [MEGABYTE] * (MAX_BYTES // len(MEGABYTE))
HANG_UP, SILENCE = object(), object()


@pytest.fixture(autouse=True)
def cache(monkeypatch):
    cache = UploadCache(4 * MAX_BYTES)
    monkeypatch.setattr(routes, "upload_cache", lambda: cache)
    monkeypatch.setattr(routes, "_arrivals", routes._Arrivals(MAX_BYTES))
    return cache


async def exchange(method, path=FILES + ID, chunks=(), length=None):
    """`unread` counts the chunks that the server never asked for."""
    waiting, sent = list(chunks), []

    async def receive():
        chunk = waiting.pop(0) if waiting else b""
        await asyncio.sleep(30 if chunk is SILENCE else 0)
        if chunk is HANG_UP:
            return {"type": "http.disconnect"}
        return {"type": "http.request", "body": chunk, "more_body": bool(waiting)}

    async def send(message):
        sent.append(message)

    headers = [] if length is None else [(b"content-length", b"%d" % length)]
    scope = {"type": "http", "method": method, "path": path, "headers": headers}
    await Starlette(routes=routes.ROUTES)(scope | {"query_string": b""}, receive, send)
    start, end = sent
    return SimpleNamespace(
        status=start["status"],
        headers=dict(start["headers"]),
        body=end["body"],
        unread=len(waiting),
    )


def run(work):
    return run_async(asyncio.wait_for(work, 60))


def ask(*request, **settings):
    return run(exchange(*request, **settings))


@pytest.mark.parametrize("prefix", ["", "/oddsmith", "/courses/stats_1"])
def test_a_file_goes_up_comes_down_and_is_deleted_under_any_prefix(prefix):
    path = prefix + FILES + ID
    assert ask("GET", path).status == 404
    assert ask("PUT", path, [b"a,b\n", b"1,2\n"], 8).status == 204
    reply = ask("GET", path)
    assert (reply.status, reply.body) == (200, b"a,b\n1,2\n")
    assert ask("DELETE", path).status == 204
    assert ask("GET", path).status == 404


def test_a_file_is_never_shown_as_a_page_or_cached():
    ask("PUT", chunks=[b"<html><script>alert(1)</script>"])
    assert {
        b"content-type": b"application/octet-stream",
        b"content-disposition": b"attachment",
        b"x-content-type-options": b"nosniff",
        b"cache-control": b"no-store",
    }.items() <= ask("GET").headers.items()


def test_an_empty_file_is_a_file():
    assert ask("PUT", length=0).status == 204
    reply = ask("GET")
    assert (reply.status, reply.body) == (200, b"")


def test_a_second_upload_cannot_change_a_file():
    ask("PUT", chunks=[b"first"])
    ask("PUT", chunks=[b"second"])
    assert ask("GET").body == b"first"


@pytest.mark.parametrize("length", [MAX_BYTES, None])
def test_the_largest_file_is_taken(cache, length):
    assert ask("PUT", chunks=LARGEST, length=length).status == 204
    assert len(cache.contents([ID])[ID]) == MAX_BYTES


def test_a_length_over_the_limit_is_refused_unread(cache):
    reply = ask("PUT", chunks=[*LARGEST, b"x"], length=MAX_BYTES + 1)
    assert (reply.status, reply.unread, cache.bytes_used) == (413, len(LARGEST) + 1, 0)


@pytest.mark.parametrize(("length", "allowed"), [(None, LARGEST), (3, [b"abc"])], ids=["none", "3"])
def test_reading_stops_at_the_first_byte_too_many(cache, length, allowed):
    reply = ask("PUT", chunks=[*allowed, b"x", b"never", b"read"], length=length)
    assert (reply.status, reply.unread, cache.bytes_used) == (413, 2, 0)


@pytest.mark.parametrize(
    ("end", "status"), [(HANG_UP, 408), (SILENCE, 408), (bytes(MAX_BYTES), 413)], ids=lambda _: ""
)
def test_a_failed_upload_leaves_nothing_and_gives_its_room_back(monkeypatch, cache, end, status):
    with monkeypatch.context() as patch:
        patch.setattr(routes, "SILENCE_SECONDS", 0.05 if end is SILENCE else 30)
        assert ask("PUT", chunks=[b"half", end]).status == status
    assert cache.bytes_used == 0
    assert ask("PUT", chunks=[b"whole"]).status == 204


@pytest.mark.parametrize(("length", "order"), [(None, "ab"), (9, "ba")])
def test_an_upload_waits_its_turn_only_if_there_is_no_room(length, order):
    finished = []

    async def put(name, chunks):
        assert (await exchange("PUT", FILES + name * 32, chunks, length)).status == 204
        finished.append(name)

    async def both():
        await asyncio.gather(put("a", [b"x"] * 9), put("b", [b"x" * 9]))

    run(both())
    assert "".join(finished) == order


@pytest.mark.parametrize("method", ["GET", "PUT", "DELETE"])
@pytest.mark.parametrize("bad", [ID[1:], ID + "0", ID.upper(), ID + "\n0", "g" * 32, "..", "a/b"])
def test_a_malformed_id_reaches_nothing(cache, method, bad):
    cache.add(b"kept", bad)
    reply = ask(method, FILES + bad, [b"other"])
    assert (reply.status, reply.unread) == (404, 1) and b"kept" not in reply.body
    assert cache.contents([bad]) == {bad: b"kept"}


def test_a_form_cannot_post_a_file(cache):
    assert ask("POST", chunks=[b"x"]).status == 405 and cache.bytes_used == 0


@contextmanager
def files_written():
    written, is_watching = [], True

    def note(event, arguments):
        if is_watching and event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
            written.append(arguments[0])

    # An audit hook cannot be removed.
    sys.addaudithook(note)
    try:
        yield written
    finally:
        is_watching = False


def test_the_largest_file_never_touches_the_disk(monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    with files_written() as written:
        assert ask("PUT", chunks=LARGEST, length=MAX_BYTES).status == 204
        assert len(ask("GET").body) == MAX_BYTES
        assert written == []
        # This is how Starlette holds a form's files, and it must be noticed.
        with tempfile.SpooledTemporaryFile(1) as spooled:
            spooled.write(b"spilled")
        assert written
