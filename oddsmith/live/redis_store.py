"""Rooms in Redis or Valkey: a hash for each, and one channel for their changes."""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any

import orjson
from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis

from oddsmith.live.facts import STAMP_DIGITS, Facts
from oddsmith.live.store import StoreDownError

ROOM, OPEN_ROOMS, CHANNEL = "oddsmith:room:", "oddsmith:rooms", "oddsmith:changes"
PATIENCE_SECONDS = 5

# Every script is given the room's hash and the set of open rooms; then the change, the seconds to
# keep the room, and one argument of its own. An open room's score is the time that it expires.
_SHARED = f"""
local code, facts = unpack(cjson.decode(ARGV[1]))
local now = tonumber(redis.call('TIME')[1])
local function stamp(fact) return fact and tonumber(string.sub(fact, 1, {STAMP_DIGITS})) or -1 end
local function write()
  for name, fact in pairs(facts) do
    if stamp(fact) > stamp(redis.call('HGET', KEYS[1], name)) then
      redis.call('HSET', KEYS[1], name, fact)
    end
  end
  redis.call('EXPIRE', KEYS[1], ARGV[2])
  redis.call('ZADD', KEYS[2], now + ARGV[2], code)
  redis.call('PUBLISH', '{CHANNEL}', ARGV[1])
end
"""
_OPEN = """
if redis.call('EXISTS', KEYS[1]) == 1 then return 1 end
redis.call('ZREMRANGEBYSCORE', KEYS[2], 0, now)
if redis.call('ZCARD', KEYS[2]) >= tonumber(ARGV[3]) then return 0 end
write()
return 1
"""
_MERGE = """
local differing = {}
for name, expected in pairs(cjson.decode(ARGV[3])) do
  local found = redis.call('HGET', KEYS[1], name) or ''
  if found ~= expected then differing[name] = found end
end
if not next(differing) then write() end
return cjson.encode(differing)
"""
_CLOSE = """
redis.call('DEL', KEYS[1])
write()
redis.call('ZREM', KEYS[2], code)
"""


@contextmanager
def _reached() -> Iterator[None]:
    try:
        yield
    except (RedisError, OSError) as error:
        raise StoreDownError(str(error)) from error


class RedisStore:
    def __init__(self, url: str) -> None:
        pool = BlockingConnectionPool.from_url(
            url,
            decode_responses=True,
            socket_timeout=PATIENCE_SECONDS,
            socket_connect_timeout=PATIENCE_SECONDS,
        )
        self._redis: Any = Redis.from_pool(pool)

    async def _run(self, script: str, code: str, facts: Facts, *arguments: object) -> Any:
        keys, change = (ROOM + code, OPEN_ROOMS), orjson.dumps([code, facts])
        with _reached():
            return await self._redis.eval(_SHARED + script, len(keys), *keys, change, *arguments)

    async def read(self, code: str) -> Facts:
        with _reached():
            return await self._redis.hgetall(ROOM + code)

    async def open(self, code: str, facts: Facts, seconds: int, most_rooms: int) -> bool:
        return bool(await self._run(_OPEN, code, facts, seconds, most_rooms))

    async def merge(self, code: str, facts: Facts, expected: Facts, seconds: int) -> Facts:
        return orjson.loads(await self._run(_MERGE, code, facts, seconds, orjson.dumps(expected)))

    async def close(self, code: str, facts: Facts, seconds: int) -> None:
        await self._run(_CLOSE, code, facts, seconds)

    async def changes(self) -> AsyncIterator[tuple[str, Facts]]:
        with _reached():
            # Connections from before an outage are dead.
            await self._redis.connection_pool.disconnect()
            async with self._redis.pubsub() as channel:
                await channel.subscribe(CHANNEL)
                await channel.get_message(timeout=PATIENCE_SECONDS)
                yield "", {}
                while (message := await _next_message(channel))["type"] != "subscribe":
                    if message["type"] == "message":
                        code, facts = orjson.loads(message["data"])
                        yield code, facts
        # The library subscribes again when it reconnects, but changes may have been missed.
        raise StoreDownError("The connection was interrupted.")


async def _next_message(channel: Any) -> dict[str, Any]:
    if message := await channel.get_message(timeout=PATIENCE_SECONDS):
        return message
    await channel.ping()
    if message := await channel.get_message(timeout=PATIENCE_SECONDS):
        return message
    raise StoreDownError("It has stopped answering.")
