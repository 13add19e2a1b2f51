"""Timing, and tables of results."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from oddsmith.datasets.catalog import catalog

SHARED = Path(__file__).resolve().parents[2] / "shared"
ORIGINAL = SHARED / "course-data" / catalog()["airline"].original
# Every app is given the same file: the original if it is there, or else the stand-in.
AIRLINE = ORIGINAL if ORIGINAL.exists() else catalog()["airline"].path
DATA_FLAGS = ("--data", ORIGINAL.parent) if ORIGINAL.exists() else ()
NOT_PREDICTORS = ("X", "id", "satisfaction")


def milliseconds(work: Callable[[], object], repeats: int = 1) -> list[float]:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return times


@contextmanager
def longest_stall() -> Iterator[Callable[[], float]]:
    """The most milliseconds for which another thread could not run while the block did."""
    is_over, beats = threading.Event(), [time.perf_counter()]

    def beat() -> None:
        while not is_over.wait(0.002):
            beats.append(time.perf_counter())

    (other := threading.Thread(target=beat)).start()
    try:
        yield lambda: 1000 * float(np.diff(beats).max())
    finally:
        is_over.set()
        beats.append(time.perf_counter())
        other.join()


def median(times: Sequence[float]) -> float:
    return float(np.median(times))


def spread(times: Sequence[float]) -> str:
    """The median, with the 95th percentile in brackets."""
    places = int(median(times) < 20) if times else 0
    return f"{median(times):,.{places}f} ({np.percentile(times, 95):,.{places}f})" if times else "–"


def print_table(title: str, headers: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    lines = [headers, ["---"] * len(headers), *rows]
    print(f"\n## {title}\n", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)
