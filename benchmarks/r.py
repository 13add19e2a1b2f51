"""R in the browser against bare webR, and a class at work while everyone fetches R."""

import asyncio
import shutil
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import requests
from playwright.sync_api import sync_playwright

from benchmarks.classroom import ARRIVAL_SECONDS, CLASS, hold_class
from benchmarks.client import Tally
from benchmarks.measuring import median, print_table, spread
from benchmarks.serving import Server, oddsmith_server
from oddsmith.course.library import library
from oddsmith.course.r_session import data_files, setup_lines
from oddsmith.datasets.catalog import served
from oddsmith.r.cache import Cache
from oddsmith.ui.r.serving import ROOT
from oddsmith.ui.r.sessions import session_json

CODE = """model <- glm(rats ~ distance, family = "binomial", data = airbnb.data)
summary(model)
hist(airbnb.data$distance)"""
READING_MS = 5000
LATER_RUNS = 5


def time_runs(url: str, visits: int) -> list[str]:
    """Gives the addresses that a student fetches for R."""
    lesson, step = library().lessons["pre-class"], f"{url}/pre-class?step=q1"
    session = session_json(data_files(lesson, served), "\n".join(setup_lines(lesson, served)))
    bare = session | {"baseUrl": f"{url}/{ROOT}{Cache.chosen().webr.name}/", "code": CODE}
    times: dict[str, list[float]] = defaultdict(list)
    asked: list[str] = []
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as profile,
        # A private window's cache is too small to keep R.
        playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium")
        ) as context,
    ):
        context.add_init_script(path=Path(__file__).with_name("r_stopwatch.js"))
        context.on("request", lambda request: asked.append(request.url))
        page = context.new_page()
        page.goto(step)
        page.get_by_role("textbox", name="Your R code").fill(CODE)
        ours, theirs = "pause => rStopwatch.ours(pause)", "given => rStopwatch.bare(given)"
        page.evaluate(ours, 0)
        addresses = [address for address in dict.fromkeys(asked) if ROOT in address]
        for _ in range(visits):
            page.goto(step)
            times["first"].append(page.evaluate(ours, 0))
            times["later"] += [page.evaluate(ours, 0) for _ in range(LATER_RUNS)]
            page.goto(step)
            times["after reading"].append(page.evaluate(ours, READING_MS))
            page.goto(f"{url}/_stcore/health")
            times["bare first"].append(page.evaluate(theirs, bare))
            times["bare later"] += [page.evaluate(theirs, bare) for _ in range(LATER_RUNS)]
    ratio = median(times["first"]) / median(times["bare first"])
    excess = median(times["later"]) - median(times["bare later"])
    rows = [
        ("first Run, pressed at once", "first", "bare first", f"within 1.2×: {ratio:.2f}×"),
        ("first Run, after five seconds' reading", "after reading", "", ""),
        ("later Runs", "later", "bare later", f"within 100: {excess:+.0f}"),
    ]
    print_table(
        "R from a warm cache",
        ["ms", "Oddsmith", "bare webR", "target"],
        [[name, spread(times[one]), spread(times[other]), aim] for name, one, other, aim in rows],
    )
    return addresses


def _fetch_once(addresses: list[str]) -> int:
    with requests.Session() as http:
        http.trust_env, size = False, 0
        for address in addresses:
            with http.get(address, stream=True, timeout=120) as reply:
                reply.raise_for_status()
                size += sum(map(len, reply.raw.stream(2**20, decode_content=False)))
    return size


def _fetch_together(addresses: list[str], students: int) -> int:
    with ThreadPoolExecutor(students) as pool:
        return sum(pool.map(_fetch_once, [addresses] * students))


async def _class_fetching(
    server: Server, addresses: list[str], size: int, seconds: int
) -> tuple[Tally, float, float, int]:
    # In a process of its own, so that the simulated students are not what it slows.
    with ProcessPoolExecutor(1, get_context("spawn")) as other:
        await asyncio.wrap_future(other.submit(_fetch_together, addresses, 1))
        working = asyncio.create_task(hold_class(server.url, [server], size, seconds))
        await asyncio.sleep(ARRIVAL_SECONDS + (seconds - ARRIVAL_SECONDS) / 2)
        start = time.monotonic()
        sent = await asyncio.wrap_future(other.submit(_fetch_together, addresses, size))
        end = time.monotonic()
    return (await working)[0], start, end, sent


def time_class(server: Server, addresses: list[str], size: int, seconds: int) -> None:
    tally, start, end, sent = asyncio.run(_class_fetching(server, addresses, size, seconds))
    arrived = min(at for at, _, _ in tally.reruns) + ARRIVAL_SECONDS
    groups: dict[str, list[float]] = {"before and after": [], "while R is fetched": []}
    for at, took, _ in tally.reruns:
        is_during = at + took / 1000 > start and at < end
        groups["while R is fetched" if is_during else "before and after"] += [took] * (at > arrived)
    rows = [[name, f"{len(times):,}", spread(times)] for name, times in groups.items()]
    print_table(f"{size} students at work all fetch R", ["ms", "reruns", "median (p95)"], rows)
    print(f"\nEach fetched {sent / size / 1e6:.1f} MB, and all had it in {end - start:.1f} s.")
    print(f"Errors: {len(tally.errors)}", *tally.errors[:5], sep="\n", flush=True)


def run(visits: int = 5, size: int = CLASS, seconds: int = 70) -> None:
    if not Cache.chosen().holds():
        print("R is not installed, so its part is skipped. Run `oddsmith install-r`.")
        return
    with oddsmith_server() as server:
        time_class(server, time_runs(server.url, visits), size, seconds)
