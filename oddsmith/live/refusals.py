"""Why a browser is turned away, and the rates past which it is."""

from collections.abc import Hashable
from typing import Literal

from cachetools import TTLCache

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_ROOM_SECONDS

MOST_COUNTED = 50_000
# A browser forgets a room that has ended, stops when refused, and otherwise tries again.
Reason = Literal["ended", "refused", "absent", "wait", "again"]


class TurnedAwayError(Exception):
    """Ends a connection, where an InputError refuses one message."""

    def __init__(self, reason: Reason, text: str = "") -> None:
        super().__init__(text)
        self.reason = reason


class ExpiredError(TurnedAwayError):
    def __init__(self) -> None:
        hours = MAX_ROOM_SECONDS // 3600
        super().__init__(
            "ended", f"This live class has ended, since none lasts over {hours} hours."
        )


def ended() -> TurnedAwayError:
    return TurnedAwayError("ended", "This live class has ended.")


def store_down() -> TurnedAwayError:
    return TurnedAwayError(
        "wait",
        "Live classes are unavailable, because the server cannot reach Redis, where it keeps them. "
        "Lessons still work, and a class will go on by itself when Redis is back.",
    )


def closed() -> InputError:
    return InputError("Voting has closed, so that was not counted.")


def unreadable() -> InputError:
    return InputError("The server could not read that. Reload the page, and try again.")


class Rate:
    """Counts what each visitor does, from the first time until `seconds` have passed."""

    def __init__(self, most: int, seconds: int) -> None:
        self._most = most
        self._counted: TTLCache[Hashable, set[object]] = TTLCache(MOST_COUNTED, seconds)

    def is_spent(self, who: Hashable) -> bool:
        return len(self._counted.get(who, ())) >= self._most

    def allows(self, who: Hashable, what: object = None) -> bool:
        """Counts it, if so. The same `what` counts only once."""
        if self.is_spent(who):
            return False
        counted = self._counted.setdefault(who, set())
        counted.add(len(counted) if what is None else what)
        return True
