"""A class on the real app. The simulated students run on the same cores as the server."""

import asyncio
import random
import shutil
import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import numpy as np
import psutil

from benchmarks import students
from benchmarks.client import Client, Profile, Tally
from benchmarks.cluster import cluster
from benchmarks.largest import largest_files
from benchmarks.measuring import AIRLINE, DATA_FLAGS, print_table, spread
from benchmarks.serving import Server, oddsmith_server

CLASS = 100
ARRIVAL_SECONDS = 10
PAUSE_SECONDS = 5
# After this many actions a student closes the tab and comes back, so sessions come and go.
VISIT_ACTIONS = 60
MOST_STUDENTS = 800


@cache
def _lines() -> list[bytes]:
    return AIRLINE.read_bytes().splitlines(keepends=True)


def _some_rows(chance: random.Random) -> bytes:
    header, *rows = _lines()
    return header + b"".join(chance.sample(rows, chance.choice([500, 5000, len(rows)])))


MIX = [
    *[students.lesson] * 5,
    *[students.workbench] * 2,
    *[students.practice] * 2,
    students.own_file(_some_rows),
]


async def _attend(
    url: str, activity: students.Activity, seat: int, tally: Tally, end: float
) -> None:
    chance = random.Random(seat)
    due = time.monotonic() + chance.uniform(0, ARRIVAL_SECONDS)
    profile = Profile()
    while due < end:
        await asyncio.sleep(due - time.monotonic())
        client = Client(url, tally, profile)
        try:
            await client.arrive()
            actions = activity(client, chance)
            for _ in range(chance.randint(VISIT_ACTIONS // 2, 2 * VISIT_ACTIONS)):
                await next(actions)
                due += PAUSE_SECONDS * chance.uniform(0.5, 1.5)
                await asyncio.sleep(min(due, end) - time.monotonic())
                if max(due, time.monotonic()) >= end:
                    due = end
                    break
            await client.leave()
        except Exception as error:
            tally.errors.append(f"{client.page}?{client.query}: {error!r}")
            return


async def hold_class(
    url: str,
    servers: Sequence[Server],
    size: int,
    seconds: int,
    mix: Sequence[students.Activity] = MIX,
    guest: students.Activity | None = None,
) -> tuple[Tally, Tally, list[float]]:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(32))
    tally, guests, memory = Tally(), Tally(), []
    end = time.monotonic() + seconds
    seats = [_attend(url, mix[seat % len(mix)], seat, tally, end) for seat in range(size)]
    attending = asyncio.gather(*seats, *([_attend(url, guest, -1, guests, end)] if guest else []))
    while not attending.done():
        memory.append(sum(psutil.Process(s.process.pid).memory_info().rss for s in servers) / 1e6)
        await asyncio.wait([attending], timeout=1)
    for server in servers:
        tally.errors[:0] = [trace[:4000] for trace in server.log.split("Traceback")[1:]]
    return tally, guests, memory


def _times(tally: Tally) -> list[float]:
    return [took for _, took, _ in tally.reruns]


def _report(title: str, seconds: int, **who: Any) -> None:
    with oddsmith_server(*DATA_FLAGS) as server:
        tally, guests, memory = asyncio.run(hold_class(server.url, [server], CLASS, seconds, **who))
    groups: dict[str, list[float]] = defaultdict(list, {"every rerun": _times(tally)})
    first = min(start for start, _, _ in tally.reruns)
    for start, took, action in tally.reruns:
        groups["while everyone arrives"] += [took] * (start < first + ARRIVAL_SECONDS)
        groups[action].append(took)
    for _, took, action in guests.reruns:
        groups[f"the guest, {action}"].append(took)
    rows = [
        [name, f"{len(times):,}", spread(times), f"{max(times):,.0f}"]
        for name, times in groups.items()
    ]
    print_table(title, ["ms", "count", "median (p95)", "worst"], rows)
    peaks = ", ".join(f"{part.max():,.0f}" for part in np.array_split(memory, 10))
    print(f"\nPeak memory in each tenth of the run, MB: {peaks}")
    print(f"Files sent again: {tally.files_sent_again + guests.files_sent_again}")
    errors = tally.errors + guests.errors
    print(f"Errors: {len(errors)}", *errors[:5], sep="\n", flush=True)


def run() -> None:
    _report(f"{CLASS} students for two minutes", 120)
    guest = students.at_the_limits(largest_files())
    _report("The same, while a guest fits the largest files", 120, guest=guest)
    _report("Everyone follows one link", 30, mix=[students.one_link])
    whole_file = students.own_file(lambda _: AIRLINE.read_bytes())
    _report("Everyone uploads the airline file", 60, mix=[whole_file])


def soak() -> None:
    _report(f"{CLASS} students for 20 minutes", 1200)


def capacity() -> None:
    rows, size = [], CLASS + 50
    for copies in (1, 2):
        if copies == 2 and not (nginx := shutil.which("nginx")):
            print("nginx is not installed, so two copies are skipped.")
            continue
        # Two copies start from the size that was too much for one.
        while size < MOST_STUDENTS:
            if copies == 1:
                with oddsmith_server(*DATA_FLAGS) as server:
                    tally = asyncio.run(hold_class(server.url, [server], size, 60))[0]
            else:
                with cluster(str(nginx), *DATA_FLAGS) as (url, servers):
                    tally = asyncio.run(hold_class(url, servers, size, 60))[0]
            rows.append([str(copies), str(size), spread(_times(tally)), str(len(tally.errors))])
            if tally.errors or np.percentile(_times(tally), 95) > 1000:
                break
            size += 50
    print_table(
        "Capacity, one minute each", ["copies", "students", "median (p95), ms", "errors"], rows
    )
