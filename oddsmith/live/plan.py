"""What the instructor has decided: where the class is, and how far each poll has got."""

from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from hashlib import blake2s
from typing import Any, Literal

import orjson

# The votes alone leave the answer open, so that the room can discuss it and be asked again.
# An experiment's results can be watched on the projector while they are still arriving.
Shown = Literal["", "arrivals", "votes", "answer"]


def frozen(values: object) -> str:
    """JSON that is the same for equal values, to stand in a cache's key."""
    return orjson.dumps(values, option=orjson.OPT_SORT_KEYS).decode()


def _digest(value: Any) -> str:
    return blake2s(frozen(asdict(value)).encode(), digest_size=6).hexdigest()


@dataclass(frozen=True)
class Place:
    """The instructor's screen. `picture` is one that she has called back, or else -1."""

    lesson: str = ""
    step: str = ""
    variant: int = 0
    screen: int = 1
    picture: int = -1
    controls: str = "{}"

    @cached_property
    def id(self) -> str:
        return _digest(self)


@dataclass(frozen=True)
class Poll:
    """A question, task or experiment, as asked. None of them can rest on a control."""

    lesson: str
    step: str
    variant: int
    block: str

    @cached_property
    def id(self) -> str:
        return _digest(self)


@dataclass(frozen=True)
class Round:
    number: int = 1
    shown: Shown = ""

    @property
    def is_closed(self) -> bool:
        return self.shown in ("votes", "answer")


@dataclass(frozen=True)
class Plan:
    """With `steps`, students work through those steps of `lesson` at their own pace.

    Otherwise they see `bench`, a workbench link's query, if there is one, or else `place`.
    """

    place: Place = field(default_factory=Place)
    lesson: str = ""
    steps: tuple[str, ...] = ()
    bench: str = ""
    paused: bool = False

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Plan":
        return replace(cls(**stored), place=Place(**stored["place"]), steps=tuple(stored["steps"]))

    @property
    def mode(self) -> str:
        return "own pace" if self.steps else "bench" if self.bench else "follow"
