import inspect

import pytest
from redis import Redis

from benchmarks.serving import RedisServer
from oddsmith.live.redis_store import RedisStore
from oddsmith.live.store import MemoryStore
from tests.conftest import program
from tests.event_loop import run_async


def pytest_pyfunc_call(pyfuncitem):
    """Runs an async test in a loop of its own."""
    if not inspect.iscoroutinefunction(test := pyfuncitem.obj):
        return None
    run_async(
        test(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters})
    )
    return True


@pytest.fixture(scope="session")
def redis():
    with RedisServer(program("redis-server")) as server:
        yield server


@pytest.fixture(params=["one copy in memory", "two copies on Redis"])
def stores(request):
    """Gives a function that starts the server afresh, with nothing in its stores."""
    if "memory" in request.param:
        return lambda: [MemoryStore()]
    url = request.getfixturevalue("redis").url

    def emptied():
        with Redis.from_url(url) as client:
            client.flushall()
        return [RedisStore(url), RedisStore(url)]

    return emptied
