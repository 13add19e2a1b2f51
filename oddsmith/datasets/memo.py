"""A cache bounded by the memory that its contents take."""

import dataclasses
import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from cachetools import LRUCache, cached

from oddsmith.stats.comparison import Comparison

Value = TypeVar("Value")


class Memo:
    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self._cache: LRUCache[Hashable, Any] = LRUCache(most_bytes, getsizeof=weight)
        once = cached(self._cache, key=lambda key, make: key, condition=threading.Condition())
        self._get = once(lambda key, make: make())

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """When a class asks for the same thing at once, it is made once and the rest wait.

        A value larger than the whole cache is not kept, and is made again next time.
        """
        return self._get(key, make)

    @property
    def bytes_used(self) -> float:
        return self._cache.currsize


def weight(value: object) -> int:
    """Roughly the bytes that a cached value keeps alive."""
    match value:
        case str() | bytes():
            return 50 + len(value)
        case np.ndarray():
            return 100 + value.nbytes
        case pd.DataFrame():
            return int(value.memory_usage().sum())
        case Comparison():
            # The table is the data set's own, and is not counted again.
            sample, terms = value.sample, len(value.linear.basis.centre)
            rows = max(len(sample.table), len(sample.rows))
            pool = None if sample.pool.rows is sample.rows else sample.pool
            return (
                20_000 + 30 * rows + weight((pool, sample.counts, sample.shuffles)) + 40 * terms**2
            )
        case object(most_bytes=int(most_bytes)):
            return most_bytes
        case dict():
            return 200 + sum(map(weight, value.values()))
        case list() | tuple() if value and isinstance(value[0], int | float):
            return 32 * len(value)
        case list() | tuple():
            return 60 + sum(map(weight, value))
        case _ if dataclasses.is_dataclass(value):
            return weight(vars(value))
    return 32
