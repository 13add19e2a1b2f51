"""A page in Chromium that carries the stopwatch."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

# Spent on the first step of a lesson, and on the first tab that is opened.
READING_MS = 5000


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@contextmanager
def timed_page(browser: Browser) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 1366, "height": 1000}) as context:
        context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        context.set_default_timeout(40_000)
        yield context.new_page()
