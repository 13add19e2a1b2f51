"""The random draws that a lesson's [draw] table can make."""

import random
from collections.abc import Callable, Sequence
from statistics import NormalDist
from typing import Any


# Only random() is promised to give the same numbers in every version of Python.
def _uniform(generator: random.Random, low: float, high: float) -> float:
    return low + (high - low) * generator.random()


def _integer(generator: random.Random, low: int, high: int) -> int:
    return low + int((high - low + 1) * generator.random())


def _pick(generator: random.Random, items: Sequence[Any]) -> Any:
    return items[_integer(generator, 0, len(items) - 1)]


def _normal(generator: random.Random, mean: float = 0, sd: float = 1) -> float:
    return NormalDist(mean, sd).inv_cdf(generator.random())


DRAWS: dict[str, Callable[..., Any]] = {
    "uniform": _uniform,
    "integer": _integer,
    "pick": _pick,
    "normal": _normal,
}
