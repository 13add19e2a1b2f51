"""What a room is made of: named values, each stamped with its time, of which the later wins.

So changes can arrive twice or out of order, from another copy of the app or from a browser, and
everyone still ends with the same room. A name is a group and a member, such as `seat|<voter>`.
"""

import time
from collections.abc import Mapping
from typing import Any

import orjson

STAMP_DIGITS = 13
Facts = Mapping[str, str]


def named(group: str, member: str = "") -> str:
    return f"{group}|{member}"


def stamp_of(fact: str) -> int:
    """Milliseconds since 1970. The empty string stands for no fact, and comes before any."""
    return int(fact[:STAMP_DIGITS] or -1)


def stamped(value: object, after: str = "") -> str:
    """Later than the fact `after`, even if another machine's clock made that one."""
    stamp = max(int(time.time() * 1000), stamp_of(after) + 1)
    return f"{stamp:0{STAMP_DIGITS}d}{orjson.dumps(value).decode()}"


def value_of(fact: str) -> Any:
    return orjson.loads(fact[STAMP_DIGITS:])


def newer(facts: Facts, known: Facts) -> dict[str, str]:
    return {n: fact for n, fact in facts.items() if stamp_of(fact) > stamp_of(known.get(n, ""))}


def size_of(facts: Facts) -> int:
    return sum(len(name) + len(fact) for name, fact in facts.items())
