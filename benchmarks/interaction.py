"""Oddsmith, Shiny and plain Streamlit in Chromium, one after another, on the same data."""

import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Browser, Page

import oddsmith
from benchmarks.browsing import READING_MS, chromium, timed_page
from benchmarks.contenders import FIRST_PREDICTOR, Oddsmith, PlainStreamlit, Shiny, streamlit_server
from benchmarks.measuring import AIRLINE, NOT_PREDICTORS, median, print_table, spread
from oddsmith.course.library import library

SAMPLES = 10
VISITS = 5
Results = dict[str, list[float]]
POINTER, SECOND, LAST = "pointer move to matrix", "add a 2nd predictor", "add a 22nd predictor"
VISIT, MEGABYTES = "first visit", "first visit, MB"
EMPTY_PAGE = """import streamlit as st
st.session_state["runs"] = st.session_state.get("runs", 0) + 1
st.title(st.session_state["runs"])
st.button("Next")
"""


def _first_visit(page: Page, url: str, drawn: str) -> tuple[float, float]:
    """Milliseconds and megabytes, websocket included, with an empty cache."""
    sizes: list[float] = []
    network = page.context.new_cdp_session(page)
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: sizes.append(len(f))))
    network.send("Network.enable")
    page.goto(url, wait_until="commit")
    took = page.evaluate(f"stopwatch.until(() => {drawn})")
    page.wait_for_timeout(1000)
    return took, sum(sizes) / 1e6


def _visits(browser: Browser, url: str, drawn: str, results: Results) -> None:
    for visit in range(VISITS + 1):
        with timed_page(browser) as page:
            took, megabytes = _first_visit(page, url, drawn)
        # The first of all warms the server.
        results[VISIT] += [took] * (visit > 0)
        results[MEGABYTES] += [megabytes] * (visit > 0)


def _add(app: PlainStreamlit, page: Page, column: str) -> float:
    app.offer(page, column)
    app.wait(page)
    page.evaluate("term => stopwatch.refit(term)", app.spelled(column))
    page.keyboard.press("Enter")
    took = page.evaluate("stopwatch.result")
    app.wait(page)
    return took


def _drag(app: PlainStreamlit, page: Page, results: Results, label: str = POINTER) -> None:
    page.mouse.click(5, 300)
    app.wait(page)
    app.handle(page).scroll_into_view_if_needed()
    for turn in range(2 if app.is_live else SAMPLES):
        box = app.handle(page).bounding_box()
        assert box
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.evaluate(f"stopwatch.{'drag' if app.is_live else 'change'}({app.matrix!r})")
        page.mouse.move(x + (-1) ** turn * 200, y, steps=100 if app.is_live else 4)
        if app.is_live:
            record = page.evaluate(
                "(record => (stopwatch.dragged = null, record))(stopwatch.dragged)"
            )
            results[label] += record["delays"]
            results[f"{label}: frames a second"].append(1000 / np.diff(record["frames"]).mean())
        page.mouse.up()
        if not app.is_live:
            results[label].append(page.evaluate("stopwatch.result"))
        app.wait(page)


def _measure(app: PlainStreamlit, browser: Browser, url: str) -> Results:
    results: Results = defaultdict(list)
    term = app.spelled(FIRST_PREDICTOR)
    drawn = f"stopwatch.plots().length >= 2 && stopwatch.tablesWith({term!r}) >= 2"
    _visits(browser, url, f"{drawn} && stopwatch.text({app.matrix!r}).match(/\\d/)", results)
    table = oddsmith.read_table(AIRLINE)
    others = [name for name in table if name not in (*NOT_PREDICTORS, FIRST_PREDICTOR)]
    numbers = [name for name in others if table[name].dtype.kind in "if"][-SAMPLES:]
    with timed_page(browser) as page:
        _first_visit(page, url, drawn)
        app.select(page, url, [FIRST_PREDICTOR])
        # Every model is new to the server, so that no app answers from its cache.
        for column in numbers:
            results[SECOND].append(_add(app, page, column))
            app.remove(page, column)
            app.wait(page)
        app.select(page, url, [FIRST_PREDICTOR, *others])
        app.wait(page)
        for column in numbers:
            app.remove(page, column)
            app.wait(page)
            results[LAST].append(_add(app, page, column))
        _drag(app, page, results)
    return results


def _press(page: Page, name: str, changes: str) -> float:
    button = page.get_by_role("button", name=name, exact=True).first
    button.hover()
    page.evaluate("changes => stopwatch.change(changes)", changes)
    button.click()
    took = page.evaluate("stopwatch.result")
    Oddsmith().wait(page)
    return took


def _ours_alone(browser: Browser, url: str, results: Results) -> None:
    app = Oddsmith()
    with timed_page(browser) as page:
        page.goto(f"{url}/pre-class")
        page.wait_for_timeout(READING_MS)
        for _ in library().lessons["pre-class"].steps[1:]:
            results["next lesson step"].append(_press(page, "Next", "h1"))
        page.goto(f"{url}/pre-class?step=q3")
        for entry in ["0", "-0.094"] * (SAMPLES // 2):
            page.get_by_role("textbox", name="Your answer").fill(entry)
            results["check an answer"].append(_press(page, "Check", '[data-testid="stAlert"]'))
        page.goto(f"{url}/workbench")
        large = pd.concat([oddsmith.read_table(AIRLINE)] * 10).to_csv(index=False).encode()
        file = page.locator("input[type=file]")
        file.set_input_files({"name": "large.csv", "mimeType": "text/csv", "buffer": large})
        page.get_by_text("pick one or more predictors").wait_for()
        for column in ("Age", "Flight Distance", FIRST_PREDICTOR):
            results["add a predictor, ten times the rows"].append(_add(app, page, column))
        _drag(app, page, results, "pointer move, ten times the rows")


def _floor(browser: Browser) -> Results:
    results: Results = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        (script := Path(folder) / "empty.py").write_text(EMPTY_PAGE)
        with streamlit_server(script) as server:
            _visits(browser, server.url, "stopwatch.text('.stButton')", results)
            with timed_page(browser) as page:
                page.goto(server.url)
                results["next lesson step"] = [_press(page, "Next", "h1") for _ in range(SAMPLES)]
    return results


def run(apps: tuple[PlainStreamlit, ...] = (Oddsmith(), Shiny(), PlainStreamlit())) -> None:
    found: dict[str, Results] = defaultdict(dict)
    with chromium() as browser:
        for app in apps:
            if not (server := app.server()):
                print(f"{app.name} is absent, so it is skipped.")
                continue
            with server:
                found[app.name] = _measure(app, browser, server.url + app.address)
                if isinstance(app, Oddsmith):
                    _ours_alone(browser, server.url, found[app.name])
        found["empty Streamlit page"] = _floor(browser)
    rivals = [Shiny.name, PlainStreamlit.name]
    names = list(found)
    rows = []
    for measure, ours in found[Oddsmith.name].items():
        theirs = [found[name].get(measure, []) for name in rivals]
        ratios = [f"{median(times) / median(ours):.1f}×" if times else "–" for times in theirs]
        rows.append([measure, *(spread(found[name].get(measure, [])) for name in names), *ratios])
    headers = ["median (p95), ms", *names, *(f"against {name}" for name in rivals)]
    print_table(f"In Chromium, on {AIRLINE.name}", headers, rows)
