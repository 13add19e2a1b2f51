"""Sums, means and quantiles of rows that each stand for several, as if they were written out.

`counts` is None where each row stands for itself, which numpy's `weights=` also takes.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

Counts: TypeAlias = np.ndarray | None


def pick(counts: Counts, rows: Any) -> Counts:
    """The counts of some rows, given by position, mask or slice."""
    return None if counts is None else counts[rows]


def size(values: np.ndarray, counts: Counts) -> int:
    """How many rows the values stand for."""
    return len(values) if counts is None else int(counts.sum())


def how_many(chosen: np.ndarray, counts: Counts) -> int:
    """How many rows a mask stands for."""
    return int(np.count_nonzero(chosen) if counts is None else counts[chosen].sum())


def times(values: np.ndarray, counts: Counts) -> np.ndarray:
    """Each row's value, or row of a matrix, multiplied by its count."""
    return values if counts is None else (values.T * counts).T


def tally(codes: np.ndarray, counts: Counts, length: int = 0) -> np.ndarray:
    """How many rows have each code."""
    return np.bincount(codes, counts, length).astype(np.int64, copy=False)


def mean(values: np.ndarray, counts: Counts) -> float:
    return float(np.average(values, weights=counts)) if len(values) else np.nan


def variance(values: np.ndarray, counts: Counts) -> float:
    """As R's var(), which divides by one less than the number of rows."""
    rows = size(values, counts)
    squares = times((values - mean(values, counts)) ** 2, counts).sum()
    return float(squares / (rows - 1)) if rows > 1 else np.nan


def owners(places: np.ndarray, counts: Counts) -> np.ndarray:
    """Which row stands for each of these places among the written-out rows."""
    return places if counts is None else counts.cumsum().searchsorted(places, side="right")


def ranked(values: np.ndarray, counts: Counts, ranks: np.ndarray) -> np.ndarray:
    """The values at these places, from 0, were the written-out rows sorted."""
    if counts is None:
        return np.sort(values)[ranks]
    order = np.argsort(values)
    return values[order[owners(ranks, counts[order])]]


def quantiles(values: np.ndarray, counts: Counts, shares: Sequence[float]) -> np.ndarray:
    """R's default quantiles."""
    if counts is None:
        return np.quantile(values, shares)
    places = np.asarray(shares) * (size(values, counts) - 1)
    low, high = ranked(values, counts, np.array([np.floor(places), np.ceil(places)], np.int64))
    return low + (high - low) * (places % 1)


def median(values: np.ndarray, counts: Counts) -> float:
    return float(np.median(values) if counts is None else quantiles(values, counts, [0.5])[0])
