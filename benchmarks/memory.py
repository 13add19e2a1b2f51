"""The server's memory while a class uploads files that are near the size limit."""

import asyncio
import random
import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache

import numpy as np
import psutil

from benchmarks.client import Client, Profile, Tally
from benchmarks.customers import PREDICTORS, customers
from benchmarks.measuring import print_table
from benchmarks.serving import Server, oddsmith_server
from oddsmith.basics import limits
from oddsmith.ui.server import TIDYING_SECONDS

VISITORS = 20
REPLACEMENTS = 10
FILE_BYTES = 46_000_000
# Long enough for the server to tidy once, and too short for an idle upload to expire.
SETTLING_SECONDS = TIDYING_SECONDS + 5
# Everyone's file is read at once.
PATIENCE_SECONDS = 600
OUTCOME = "renewed"


@cache
def _lines() -> list[bytes]:
    table, chance = customers(limits.MAX_ROWS), np.random.default_rng(0)
    scores = {f"score {n}": chance.uniform(0, 100, len(table)).round(2) for n in range(12)}
    return table.assign(**scores).to_csv(index=False).encode().splitlines(keepends=True)


def simulated_file(seed: int) -> bytes:
    """Each seed draws other rows."""
    header, *rows = _lines()
    count = FILE_BYTES * len(rows) // sum(map(len, rows))
    return header + b"".join(random.Random(seed).sample(rows, count))


async def _upload_and_fit(client: Client, content: bytes) -> None:
    await client.upload("upload", "simulated.csv", content)
    (outcome,) = client.find("selectbox", "Outcome")
    if outcome.proto.options[outcome.proto.default] != OUTCOME:
        await client.change("pick the outcome", outcome, string_value=OUTCOME)
    (menu,) = client.find("multiselect", "Predictors")
    await client.change("fit", menu, string_array_value={"data": PREDICTORS})
    if not client.find("bidi_component", "threshold"):
        raise RuntimeError("No model was shown.")


async def _replace(client: Client) -> None:
    for seed in range(VISITORS, VISITORS + REPLACEMENTS):
        await _upload_and_fit(client, await asyncio.to_thread(simulated_file, seed))


async def _join(client: Client) -> None:
    await client.arrive()
    await client.open("open a page", "workbench")


def _megabytes(server: Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


@contextmanager
def _peak(server: Server) -> Iterator[Callable[[], float]]:
    is_over, samples = threading.Event(), [_megabytes(server)]

    def sample() -> None:
        while not is_over.wait(0.02):
            samples.append(_megabytes(server))

    (sampler := threading.Thread(target=sample)).start()
    try:
        yield lambda: max(samples)
    finally:
        is_over.set()
        sampler.join()


async def _stage(server: Server, tally: Tally, *work: Awaitable[None]) -> list[str]:
    sent, errors = tally.files_sent_again, len(tally.errors)
    with _peak(server) as peak:
        outcomes = await asyncio.gather(*work, return_exceptions=True)
        await asyncio.sleep(SETTLING_SECONDS)
        settled = _megabytes(server)
    tally.errors += [repr(error) for error in outcomes if error]
    counts = [tally.files_sent_again - sent, len(tally.errors) - errors]
    return [f"{number:,.0f}" for number in (max(peak(), settled), settled, *counts)]


async def _measure(server: Server, tally: Tally, files: list[bytes]) -> list[list[str]]:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(len(files) + 1))
    clients = [Client(server.url, tally, Profile(), PATIENCE_SECONDS) for _ in files]
    stages = {
        f"{VISITORS} visitors connect": await _stage(server, tally, *map(_join, clients)),
        "all upload and fit at once": await _stage(
            server, tally, *map(_upload_and_fit, clients, files)
        ),
        f"one replaces the upload {REPLACEMENTS} times": await _stage(
            server, tally, _replace(clients[0])
        ),
    }
    await asyncio.gather(*(client.leave() for client in clients), return_exceptions=True)
    return [[name, *numbers] for name, numbers in stages.items()]


def run() -> None:
    tally, files = Tally(), [simulated_file(seed) for seed in range(VISITORS)]
    with oddsmith_server() as server:
        rows = asyncio.run(_measure(server, tally, files))
        errors = [trace[:4000] for trace in server.log.split("Traceback")[1:]] + tally.errors
    title = f"The server's resident memory, with simulated files of {len(files[0]) / 1e6:.0f} MB"
    settled = f"{SETTLING_SECONDS} s later, MB"
    print_table(title, ["", "peak, MB", settled, "files sent again", "errors"], rows)
    print(f"\nErrors: {len(errors)}", *errors[:5], sep="\n", flush=True)
