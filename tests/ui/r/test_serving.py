import gzip

import pytest

from oddsmith.r.cache import Cache
from oddsmith.ui.r.serving import RFiles, modules_address, publish
from tests.event_loop import run_async


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ODDSMITH_CACHE", str(tmp_path / "cache"))
    (found := Cache.chosen()).webr.mkdir(parents=True)
    (found.webr / "R.wasm").write_bytes(b"wasm")
    (found.webr / "R.wasm.gzip").write_bytes(gzip.compress(b"wasm"))
    (found.root / "lock").write_text("private")
    (tmp_path / "secret").write_text("private")
    return found


def ask(path, method="GET", encoding="gzip", kind="http"):
    """Gives the status, headers and body, or None if the request went on to the rest of the app."""
    sent = []

    async def send(message):
        sent.append(message)

    async def rest(*_):
        pass

    headers = [(b"accept-encoding", encoding.encode())]
    scope = {"type": kind, "path": path, "method": method, "headers": headers}
    run_async(RFiles(rest)(scope | {"asgi": {"spec_version": "2.4"}}, None, send))
    if not sent:
        return None
    headers = {name.decode(): value.decode() for name, value in sent[0].get("headers", [])}
    return sent[0].get("status"), headers, b"".join(part.get("body", b"") for part in sent)


@pytest.mark.parametrize("prefix", ["", "/course/stats"])
def test_rs_files_are_compressed_and_kept_for_good(cache, prefix):
    path = f"{prefix}/_oddsmith/r/{cache.webr.name}/R.wasm"
    _, headers, body = ask(path)
    assert gzip.decompress(body) == ask(path, encoding="")[2] == b"wasm"
    assert (headers["content-type"], headers["content-encoding"]) == ("application/wasm", "gzip")
    assert "immutable" in headers["cache-control"]


def test_our_own_modules_and_published_data_are_served(cache):
    _, headers, body = ask(f"/{modules_address()}frame.html")
    assert b"frame.js" in gzip.decompress(body)
    assert "default-src 'none'" in headers["content-security-policy"]
    address = publish("data/abc", lambda: b"x,y")
    assert ask(f"/{address}", encoding="")[2] == b"x,y"


@pytest.mark.parametrize(
    "name", ["lock", "../secret", "{webr}/../../secret", "{secret}", "{webr}", "\0"]
)
def test_nothing_else_on_the_disk_is_served(cache, name):
    name = name.format(webr=cache.webr.name, secret=cache.root.parent / "secret")
    assert ask(f"/_oddsmith/r/{name}")[0] == 404


def test_no_other_route_can_be_reached_through_rs_path(cache):
    upload = f"/_oddsmith/files/{'0' * 32}"
    assert ask(upload, "PUT") is None
    assert ask(f"/_oddsmith/r{upload}", "PUT")[0] == 405
    assert ask(f"/_oddsmith/r/x{upload}")[0] == 404
    assert ask("/_oddsmith/r/_stcore/stream", kind="websocket") is not None
