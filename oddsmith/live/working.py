"""Keeps fits and drawing off the event loop, and does each only once for a whole room."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from typing import Any, TypeVar

Result = TypeVar("Result")

_FOR_ROOMS = ThreadPoolExecutor(4, "room")
# What one student tries has a queue of its own, so that it cannot hold up the class.
_FOR_STUDENTS = ThreadPoolExecutor(1, "student")


@lru_cache(256)
def _started(work: Callable[..., Any], *arguments: Hashable) -> Future[Any]:
    return _FOR_ROOMS.submit(work, *arguments)


async def shared(work: Callable[..., Result], *arguments: Hashable) -> Result:
    future = _started(work, *arguments)
    return future.result() if future.done() else await asyncio.shield(asyncio.wrap_future(future))


async def own(work: Callable[..., Result], *arguments: object) -> Result:
    return await asyncio.get_running_loop().run_in_executor(_FOR_STUDENTS, work, *arguments)
