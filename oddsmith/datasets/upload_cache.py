"""All that the server holds of visitors' files, bounded as a whole.

Any of it can go at any moment, since the browser has the bytes and sends them again. It is reached
by a file's random id, which only that browser knows.
"""

import threading
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from secrets import token_hex
from typing import Any, NamedTuple, TypeVar

import pyarrow as pa
from cachetools import TTLCache

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MEGABYTE, UPLOAD_IDLE_SECONDS
from oddsmith.basics.settings import Settings
from oddsmith.datasets.memo import weight

Value = TypeVar("Value")
Key = tuple[tuple[str, ...], Hashable]
FILE_ID = "[0-9a-f]{32}"
# What an entry costs beyond its content, so that empty files cannot pile up for nothing.
OVERHEAD_BYTES = 1000
# Making anything this large leaves several times as much freed memory behind.
LARGE_BYTES = 30 * MEGABYTE


def give_back_memory() -> None:
    """The C library holds on to freed memory, for each thread, until it is asked not to."""
    pa.system_memory_pool().release_unused()


class _Held(NamedTuple):
    value: Any
    size: int


class _Refusal(NamedTuple):
    """Only the message, since an error's traceback would keep the file alive."""

    message: str


class UploadCache:
    def __init__(self, most_bytes: int, idle_seconds: float = UPLOAD_IDLE_SECONDS) -> None:
        self.most_bytes = most_bytes
        self._held: TTLCache[Key, _Held] = TTLCache(
            most_bytes, idle_seconds, getsizeof=lambda held: held.size
        )
        self._changed = threading.Condition()

    def _get(self, key: Key) -> _Held | None:
        with self._changed:
            if held := self._held.get(key):
                # Storing it again is what restarts its time.
                self._held[key] = held
            return held

    def _put(self, key: Key, value: object) -> _Held:
        held = _Held(value, min(weight(value) + OVERHEAD_BYTES, self.most_bytes))
        with self._changed:
            self._held[key] = held
            self._changed.notify_all()
        return held

    def add(self, raw: bytes, file_id: str = "") -> str:
        """Gives the file's id. What an id holds never changes, since results are kept under it."""
        file_id = file_id or token_hex(16)
        if not self._get(((file_id,), None)):
            self._put(((file_id,), None), raw)
        return file_id

    def contents(self, ids: list[str], seconds: float = 0) -> dict[str, bytes]:
        """Those that are here, after waiting for any one of them."""

        def here() -> dict[str, bytes]:
            return {name: held.value for name in ids if (held := self._get(((name,), None)))}

        with self._changed:
            return self._changed.wait_for(here, seconds)

    def made_from(
        self,
        ids: tuple[str, ...],
        what: Hashable,
        fetch: Callable[[], list[bytes]],
        make: Callable[..., Value],
    ) -> Value:
        """What `make` gives, or raises, for the files' contents."""
        if not (held := self._get((ids, what))):
            contents = fetch()
            try:
                held = self._put((ids, what), make(*contents))
            except InputError as error:
                held = self._put((ids, what), _Refusal(str(error)))
            if held.size > LARGE_BYTES:
                give_back_memory()
        if isinstance(held.value, _Refusal):
            raise InputError(held.value.message)
        return held.value

    def drop(self, ids: Iterable[str]) -> None:
        """The files, and all that was made from them."""
        if gone := set(ids):
            with self._changed:
                for key in [key for key in self._held if gone.intersection(key[0])]:
                    self._held.pop(key, None)

    def drop_idle(self) -> None:
        with self._changed:
            self._held.expire()

    @property
    def bytes_used(self) -> float:
        with self._changed:
            return self._held.currsize


@cache
def upload_cache() -> UploadCache:
    return UploadCache(Settings.from_environment().upload_memory)
