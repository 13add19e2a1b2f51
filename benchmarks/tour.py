"""Every lesson step and every part of the workbench, each timed once in Chromium."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from playwright.sync_api import FilePayload, Locator, Page

from benchmarks.browsing import READING_MS, chromium, timed_page
from benchmarks.contenders import Oddsmith
from benchmarks.customers import PREDICTORS, SIZES, customers, every_format
from benchmarks.measuring import DATA_FLAGS, print_table, spread
from benchmarks.serving import oddsmith_server
from oddsmith.course.library import library

Timings = Iterator[tuple[str, float]]
SLOWEST = 5


def _settle(page: Page) -> None:
    Oddsmith().wait(page)


def _rerun(page: Page, action: Callable[[], object], has_arrived: str = "true") -> float:
    page.evaluate(f"stopwatch.rerun(() => {has_arrived})")
    action()
    took = page.evaluate("stopwatch.result")
    _settle(page)
    return took


def _click(page: Page, control: Locator) -> float:
    control.hover()
    return _rerun(page, control.click)


def _lesson(page: Page, url: str, name: str) -> Iterator[tuple[str, str, float]]:
    first, *rest = library().lessons[name].steps
    page.goto(f"{url}/{name}?step={first.id}")
    button = page.get_by_role("button", name="Next", exact=True)
    button.wait_for()
    page.wait_for_timeout(READING_MS)
    for step in rest:
        yield "next step", step.id, _click(page, button)
        if (skip := page.get_by_role("button", name="Skip the guess")).count():
            yield "reveal what a guess hides", step.id, _click(page, skip.first)
        if (slider := page.get_by_test_id("stSliderThumbValue")).count():
            track = page.get_by_test_id("stSlider").first.bounding_box()
            handle = slider.first.locator("..")
            handle.hover()
            place = handle.bounding_box()
            assert track
            assert place
            is_left = place["x"] < track["x"] + track["width"] / 2
            page.mouse.down()
            page.mouse.move(track["x"] + track["width"] * (0.8 if is_left else 0.2), place["y"])
            yield "let go of a slider", step.id, _rerun(page, page.mouse.up)


def _download_buttons(page: Page) -> list[Locator]:
    buttons = page.get_by_role("tabpanel").locator("button.od-button").all()
    assert buttons, "The last tab has nothing to download."
    return buttons


def _workbench(page: Page, url: str, rows: int) -> Timings:
    page.goto(f"{url}/workbench")
    page.wait_for_selector(Oddsmith.matrix)
    for index, (name, raw) in enumerate(every_format(customers(rows)).items()):
        file = FilePayload(name=f"customers-{index}", mimeType="text/plain", buffer=raw)
        choose = partial(page.locator("input[type=file]").set_input_files, file)
        is_in_use = f"document.querySelector('[aria-label=Data]').value === '{file['name']}'"
        yield f"upload {name}", _rerun(page, choose, is_in_use)
    for column in PREDICTORS:
        Oddsmith().offer(page, column)
        yield f"add {column}", _rerun(page, partial(page.keyboard.press, "Enter"))
    page.keyboard.press("Escape")
    for index, tab in enumerate(page.get_by_role("tab").all_inner_texts()):
        yield tab, _click(page, page.get_by_role("tab", name=tab, exact=True))
        page.wait_for_timeout(READING_MS * (index == 0))
        sections = (
            page.get_by_role("tabpanel").get_by_test_id("stButtonGroup").first.locator("button")
        )
        for section in sections.all()[1:]:
            yield f"{tab}: {section.inner_text()}", _click(page, section)
    for button in _download_buttons(page):
        start = time.perf_counter()
        with page.expect_download() as download:
            button.click()
        download.value.path()
        yield f"download {download.value.suggested_filename}", 1000 * (time.perf_counter() - start)
    yield "score on a test split", _click(page, page.get_by_text("Score on a test split"))


def lessons() -> None:
    times: dict[str, dict[str, float]] = {}
    with oddsmith_server(*DATA_FLAGS) as server, chromium() as browser:
        for name in library().lessons:
            with timed_page(browser) as page:
                for action, step, took in _lesson(page, server.url, name):
                    times.setdefault(action, {})[f"{name}/{step}"] = took
    rows = []
    for action, steps in times.items():
        slowest = sorted(steps, key=steps.__getitem__, reverse=True)[:SLOWEST]
        named = ", ".join(f"{step} {steps[step]:,.0f}" for step in slowest)
        rows.append([action, str(len(steps)), spread(list(steps.values())), named])
    print_table("Every lesson, in Chromium", ["ms", "count", "median (p95)", "slowest"], rows)


def workbench() -> None:
    times: dict[str, list[str]] = {}
    with oddsmith_server() as server, chromium() as browser:
        for rows in SIZES:
            with timed_page(browser) as page:
                for label, took in _workbench(page, server.url, rows):
                    times.setdefault(label, []).append(f"{took:,.0f}")
    headers = ["one run, ms", *(f"{rows:,} rows" for rows in SIZES)]
    print_table("The workbench, in Chromium", headers, [[k, *v] for k, v in times.items()])


def run() -> None:
    lessons()
    workbench()
