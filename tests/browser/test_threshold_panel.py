import runpy
import socket
import subprocess
import sys
import time
from dataclasses import asdict
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

from oddsmith.stats.classification import confusion

pytestmark = pytest.mark.browser

HARNESS = Path(__file__).with_name("threshold_harness.py")
simulated = runpy.run_path(str(HARNESS))["simulated"]


@pytest.fixture(scope="module")
def address():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"]
    command = [sys.executable, "-m", "streamlit", "run", HARNESS, *options]
    with subprocess.Popen(command, cwd=HARNESS.parents[2]) as server:
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
        server.terminate()


@pytest.fixture
def context(browser):
    """A new one for each test, since the browser keeps the threshold."""
    with browser.new_context(has_touch=True) as context:
        yield context


@pytest.fixture
def visit(context, address):
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))

    def visit(screen=(1200, 1000), **case):
        page.set_viewport_size({"width": screen[0], "height": screen[1]})
        page.goto(f"{address}/?{urlencode(case)}")
        slider = page.get_by_role("slider", name="Threshold").first
        expect(slider).to_have_attribute("aria-valuenow", "0.5", timeout=60_000)
        return page, slider

    yield visit
    page.close()
    assert not errors


def shown(page):
    return page.locator("[data-model]").evaluate_all(
        """models => Object.fromEntries(models.map(model => [model.dataset.model,
            Object.fromEntries([...model.querySelectorAll("[data-cell]")].map(
                cell => [cell.dataset.cell, Number(cell.textContent)]))]))"""
    )


def counted(threshold, rows=26_000, seed=0):
    actual, predictions = simulated(rows, seed)
    return {name: asdict(confusion(actual, p, threshold)) for name, p in predictions.items()}


def point(slider, threshold):
    box = slider.bounding_box()
    return box["x"] + threshold * box["width"], box["y"] + box["height"] / 2


def says(page, text):
    expect(page.get_by_text(text, exact=True)).to_be_visible(timeout=20_000)


def is_at(slider, value):
    expect(slider).to_have_attribute("aria-valuenow", value, timeout=20_000)


def test_mounts_in_each_new_app_test():
    for _ in range(2):
        app = AppTest.from_file(str(HARNESS), default_timeout=30).run()
        assert app.text[0].value == "settled 0.5"
        assert app.button[1].click().run().text[0].value == "settled 0.64"


def test_counts_follow_the_drag_and_python_hears_only_the_release(visit):
    page, slider = visit()
    (left, y), (right, _) = point(slider, 0), point(slider, 1)
    page.mouse.move(left, y)
    page.mouse.down()
    for move in range(1, 81):
        page.mouse.move(left + (right - left) * move / 100, y)
        assert shown(page) == counted(move / 100) != counted((move - 1) / 100)
    says(page, "run 1")
    expect(page.locator(".announcer")).to_be_empty()
    page.mouse.up()
    says(page, "settled 0.8")
    expect(page.locator(".announcer")).to_contain_text(f"{counted(0.8)['linear']['tp']} true pos")


def test_touch_drags_sideways_and_scrolls_downwards(visit):
    page, slider = visit(screen=(390, 700))
    screen = page.context.new_cdp_session(page)

    def swipe(x, y, across, down):
        for index in range(11):
            touch = {"x": x + across * index / 10, "y": y + down * index / 10}
            kind = "touchMove" if index else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [touch]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(*point(slider, 0.5), -0.3 * slider.bounding_box()["width"], 0)
    says(page, "settled 0.2")
    assert shown(page) == counted(0.2)
    x, y = point(slider, 0.8)
    swipe(x, y, 0, -150)
    is_at(slider, "0.2")
    assert point(slider, 0.8)[1] < y - 50


def test_keys_and_typed_values(visit):
    page, slider = visit()
    keys = {"ArrowRight": "0.501", "Shift+ArrowLeft": "0.491", "End": "1", "PageDown": "0.9"}
    for key, value in (keys | {"Home": "0", "ArrowDown": "0", "ArrowUp": "0.001"}).items():
        slider.press(key)
        is_at(slider, value)
    says(page, "settled 0.001")
    expect(slider).to_be_focused()
    page.evaluate("addEventListener('keydown', e => e.key == 'Shift' || (window.leaked = e.key))")
    entry = page.get_by_label("Exact value")
    for text, value in {"0.3": "0.3", ".07": "0.07", "0,29": "0.29", "64.5 %": "0.645"}.items():
        entry.fill(text)
        entry.press("Enter")
        is_at(slider, value)
        assert shown(page) == counted(float(value))
    for nonsense in ("half", "30", "-0.2", ""):
        entry.fill(nonsense)
        entry.press("Enter")
        says(page, "Type a number from 0 to 1, such as 0.3 or 30%.")
        expect(entry).to_have_value("0.645")
    entry.fill(".4")
    says(page, "settled 0.4")
    assert page.evaluate("window.leaked") is None


def test_slow_reruns_never_move_the_handle_but_python_can(visit):
    page, slider = visit(delay=0.4)
    page.mouse.click(*point(slider, 0.3))
    says(page, "settled 0.3")
    page.mouse.click(*point(slider, 0.4))
    says(page, "settled 0.4")
    is_at(slider, "0.4")
    page.get_by_role("button", name="Refit").click()
    page.mouse.move(*point(slider, 0.7))
    page.mouse.down()
    says(page, "run 4")
    expect(page.locator("[data-cell=tn]").first).to_have_text(
        str(counted(0.7, seed=1)["linear"]["tn"])
    )
    expect(slider).to_be_focused()
    page.mouse.up()
    says(page, "settled 0.7")
    page.get_by_text("Push down").click()
    says(page, "run 6")
    is_at(slider, "0.7")
    page.get_by_role("button", name="Use 0.64").click()
    is_at(slider, "0.64")
    says(page, "settled 0.64")


def test_two_panels_and_a_page_switch(visit):
    page, first = visit(two=1, rows=50, screen=(1200, 1600))
    page.get_by_role("slider").last.press("PageUp")
    says(page, "second 0.3")
    first.press("PageDown")
    says(page, "settled 0.4")
    says(page, "second 0.3")
    page.get_by_role("link", name="elsewhere").click()
    says(page, "No panel here")
    expect(first).to_have_count(0)
    page.get_by_role("link", name="panels").click()
    is_at(first, "0.4")
    first.press("PageDown")
    says(page, "settled 0.3")


def test_a_mounted_panel_goes_from_two_models_to_one_and_back(visit):
    page, slider = visit(rows=500)
    slider.evaluate("slider => (slider.isOriginal = true)")
    changes = [(["logistic"], 0.5, 0.4), (["linear", "logistic"], 0.4, 0.3)]
    for models, before, after in changes:
        page.get_by_text("Logistic alone").click()
        expect(page.locator("[data-model]")).to_have_count(len(models))
        expect(page.locator(".lanes .lane")).to_have_count(len(models))
        expect(page.locator("[data-metric=precision] td")).to_have_count(len(models))
        assert shown(page) == {name: counted(before, 500)[name] for name in models}
        slider.press("PageDown")
        says(page, f"settled {after}")
        assert shown(page) == {name: counted(after, 500)[name] for name in models}
    assert slider.evaluate("slider => slider.isOriginal")


def test_the_threshold_outlasts_a_reload(visit):
    page, slider = visit(rows=500)
    slider.press("PageUp")
    says(page, "settled 0.6")
    page.reload()
    says(page, "settled 0.6")
    is_at(slider, "0.6")
    assert shown(page) == counted(0.6, 500)


def test_hostile_names_stay_text_and_fit_a_phone(visit):
    names = {"negative": "W" * 200, "positive": "<img src=x onerror=alert(1)> **$a$**"}
    page, _ = visit(screen=(390, 800), **names)
    for name in names.values():
        expect(page.get_by_role("columnheader", name=f"Actual {name}")).to_have_count(2)
        expect(page.get_by_role("rowheader", name=f"Predicted {name}")).to_have_count(2)
    expect(page.locator(".panel img")).to_have_count(0)
    assert page.locator(".panel").evaluate("panel => panel.scrollWidth <= panel.clientWidth")


def test_lit_cells_costs_and_undefined_metrics(visit):
    page, slider = visit(rows=500, model="logistic", costs=1)
    cells = counted(0.5, 500)["logistic"]
    cost = 2.5 * cells["fp"] + 10 * cells["fn"]
    expect(page.locator("[data-metric=cost] td")).to_have_text(f"{cost:,.1f}")
    page.get_by_role("button", name="Sensitivity").focus()
    expect(page.locator("td[data-lit=numerator]")).to_contain_text("true positive")
    expect(page.locator("td[data-lit=denominator]")).to_contain_text("false negative")
    page.locator("[data-metric=precision]").hover()
    tp, fp = cells["tp"], cells["fp"]
    expect(page.locator(".working")).to_have_text(f"{tp} ÷ ({fp} + {tp}) = {tp / (fp + tp):.1%}")
    page.get_by_role("button", name="Use cheapest").click()
    swept = [counted(step / 1000, 500)["logistic"] for step in range(1001)]
    costs = [2.5 * matrix["fp"] + 10 * matrix["fn"] for matrix in swept]
    says(page, f"settled {costs.index(min(costs)) / 1000}")
    slider.press("End")
    expect(page.locator("[data-metric=precision] td")).to_have_text("undefined")
    says(page, "Precision is undefined: no row is predicted “Yes”.")


@pytest.mark.parametrize("rows", [40, 130])
def test_the_picture_agrees_with_the_counts(visit, rows):
    _, slider = visit(rows=rows)
    disagreements = slider.evaluate("""slider => {
        const root = slider.getRootNode(), found = [];
        const press = key => slider.dispatchEvent(new KeyboardEvent("keydown", { key }));
        press("Home");
        for (let step = 0; step <= 1000; step++, press("ArrowRight")) {
            for (const path of root.querySelectorAll(".lane [data-region]")) {
                const lane = path.closest(".lane"), cell = path.dataset.region;
                const count = +root.querySelector(
                    `[data-model=${lane.dataset.for}] [data-cell=${cell}]`).textContent;
                const marks = path.getAttribute("d").split("M").slice(1).map(parseFloat);
                const sided = marks.every(x => (x >= step) == cell.endsWith("p"));
                const dots = lane.matches(".dotted");
                if (!sided || (dots ? marks.length != count : !marks.length != !count))
                    found.push([step, lane.dataset.for, cell]);
            }
        }
        return found;
    }""")
    assert disagreements == []
    is_at(slider, "1")
