import gc
import re
import threading
import weakref
from functools import partial
from types import SimpleNamespace

import pytest
from cachetools import TTLCache

from oddsmith import InputError
from oddsmith.datasets import upload_cache as module
from oddsmith.datasets.upload_cache import FILE_ID, OVERHEAD_BYTES, UploadCache

# Three of these fit in ROOM, with their overhead. Four do not.
SIZE, ROOM = 30_000, 100_000
IDLE = 100


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(module, "TTLCache", partial(TTLCache, timer=lambda: clock.now))
    return clock


@pytest.fixture
def cache(clock):
    return UploadCache(ROOM, IDLE)


def made(cache, ids, what="joined", make=lambda *contents: b"".join(contents)):
    """The result, and whether it had to be made."""
    fetched = []

    def fetch():
        fetched.append(ids)
        return [name.encode() for name in ids]

    return cache.made_from(ids, what, fetch, make), bool(fetched)


def test_a_file_is_found_only_by_its_own_random_id(cache):
    one, other = cache.add(b"same"), cache.add(b"same")
    assert one != other and re.fullmatch(FILE_ID, one)
    assert cache.contents([one, "0" * 32]) == {one: b"same"}


def test_the_least_recently_used_file_makes_way(cache):
    for name in "abc":
        cache.add(bytes(SIZE), name)
    cache.contents(["a"])
    cache.add(bytes(SIZE), "d")
    assert list(cache.contents(list("abcd"))) == ["a", "c", "d"]
    assert 3 * SIZE <= cache.bytes_used <= ROOM


def test_files_and_results_share_one_bound(cache):
    for name in "abc":
        cache.add(bytes(SIZE), name)
    made(cache, ("c",), make=lambda _: bytes(2 * SIZE))
    assert list(cache.contents(list("abc"))) == ["c"]
    for name in "def":
        cache.add(bytes(SIZE), name)
    assert made(cache, ("c",)) == (b"c", True)


def test_empty_files_cannot_pile_up(cache):
    ids = [cache.add(b"") for _ in range(1000)]
    assert 0 < len(cache.contents(ids)) <= ROOM // OVERHEAD_BYTES


def test_a_result_larger_than_the_cache_is_kept_alone(cache):
    cache.add(b"small", "a")
    assert made(cache, ("b",), make=lambda _: bytes(2 * ROOM)) == (bytes(2 * ROOM), True)
    assert made(cache, ("b",)) == (bytes(2 * ROOM), False)
    assert cache.contents(["a"]) == {}


def test_only_what_lies_idle_expires(cache, clock):
    cache.add(b"1", "used")
    cache.add(b"2", "idle")
    made(cache, ("used",))
    made(cache, ("idle",))
    clock.now = IDLE - 1
    cache.contents(["used"])
    made(cache, ("used",))
    clock.now = IDLE + 1
    assert cache.contents(["used", "idle"]) == {"used": b"1"}
    assert made(cache, ("used",)) == (b"used", False)
    assert made(cache, ("idle",)) == (b"idle", True)


def test_tidying_frees_what_expired_with_no_visitor_to_ask_for_it(cache, clock):
    result = weakref.ref(made(cache, ("a",), make=lambda _: {1})[0])
    clock.now = IDLE + 1
    assert result() == {1}
    cache.drop_idle()
    assert result() is None and cache.bytes_used == 0


def test_dropping_a_file_drops_all_that_was_made_from_it(cache):
    cache.add(b"1", "a")
    cache.add(b"2", "b")
    sources = [("a",), ("b", "a"), ("b",)]
    for ids in sources:
        made(cache, ids)
    cache.drop(name for name in ("a", "unknown"))
    assert cache.contents(["a", "b"]) == {"b": b"2"}
    assert [made(cache, ids) for ids in sources] == [(b"a", True), (b"ba", True), (b"b", False)]
    cache.drop(["a", "b"])
    assert cache.bytes_used == 0


@pytest.mark.parametrize("first", [b"first", b""])
def test_what_an_id_holds_never_changes(cache, first):
    assert cache.add(first, "a") == cache.add(b"second", "a") == "a"
    assert cache.contents(["a"]) == {"a": first}


def test_a_result_is_made_once_for_each_question(cache):
    assert made(cache, ("a",), "nothing", lambda _: None) == (None, True)
    assert made(cache, ("a",), "nothing") == (None, False)
    assert made(cache, ("a",), "upper", bytes.upper) == (b"A", True)


def test_a_refusal_is_remembered_without_keeping_the_file_alive(cache):
    tables = []

    def refuse(raw):
        table = set(raw)
        tables.append(weakref.ref(table))
        raise InputError("This is a PDF.")

    for _ in range(2):
        with pytest.raises(InputError, match="This is a PDF"):
            made(cache, ("a",), make=refuse)
    gc.collect()
    assert [table() for table in tables] == [None]


def test_a_file_that_did_not_arrive_is_not_remembered_as_refused(cache):
    def fetch():
        raise InputError("It did not arrive.")

    with pytest.raises(InputError, match="did not arrive"):
        cache.made_from(("a",), "joined", fetch, bytes)
    assert made(cache, ("a",)) == (b"a", True)


def test_a_fault_of_ours_is_not_remembered_either(cache):
    with pytest.raises(ZeroDivisionError):
        made(cache, ("a",), make=lambda _: 1 / 0)
    assert made(cache, ("a",)) == (b"a", True)


def test_waiting_ends_when_any_one_file_arrives(cache):
    assert cache.contents(["a", "b"], 0.01) == {}
    threading.Timer(0.05, cache.add, (b"2", "b")).start()
    assert cache.contents(["a", "b"], 30) == {"b": b"2"}
