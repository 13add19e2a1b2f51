"""How much work one expression or passage of a lesson may do.

Work is counted, not timed, so a lesson that passes on one computer passes on all.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_CALLS, MAX_DIGITS, MAX_LENGTH, MAX_TURNS


@dataclass
class _Spent:
    turns: int = 0
    calls: int = 0


_spent: ContextVar[_Spent] = ContextVar("spent")


@contextmanager
def fresh_allowance() -> Iterator[None]:
    token = _spent.set(_Spent())
    try:
        yield
    finally:
        _spent.reset(token)


def count_turns(items: Any) -> Any:
    """Charges a loop for all its turns before it takes the first."""
    spent = _spent.get()
    spent.turns += len(items)
    if spent.turns > MAX_TURNS:
        raise InputError(f"The loops here take more than {MAX_TURNS:,} turns in all.")
    return check_size(items)


def count_call() -> None:
    spent = _spent.get()
    spent.calls += 1
    if spent.calls > MAX_CALLS:
        raise InputError(f"This calls functions more than {MAX_CALLS:,} times.")


def check_length(length: int) -> None:
    if length > MAX_LENGTH:
        raise InputError(f"This comes to more than {MAX_LENGTH:,} characters or items.")


def check_size(value: Any) -> Any:
    """Counts inside lists too, since a value made of two copies of the last soon fills memory."""
    size, waiting = 0, [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str | list | tuple | Mapping):
            size += len(item)
            check_length(size)
            if not isinstance(item, str):
                waiting += item.values() if isinstance(item, Mapping) else item
    return value


def check_digits(digits: int) -> int:
    if abs(digits) > MAX_DIGITS:
        raise InputError(f"A number can be given to at most {MAX_DIGITS} digits.")
    return digits
