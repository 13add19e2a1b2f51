"""Several things at once, with no wait for the server between them."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    answer,
    choose,
    chosen,
    counts,
    drag_to,
    pick_file,
    question,
    reload,
    settle,
    threshold,
    upload,
    visit,
)
from tests.browser.samples import matrix, survey
from tests.course.handing_in import typed

pytestmark = pytest.mark.browser


def settle_twice(page):
    """A change on its way to a distant server does not show as a busy page."""
    page.wait_for_timeout(500)
    settle(page)


def test_quick_picks_drags_and_tabs_all_count(network, page):
    visit(page, f"{network.url}/workbench")
    pick_file(page, ("first.csv", survey(2)))
    upload(page, ("mine.csv", survey()))
    expect(page.get_by_role("combobox", name="Data")).to_have_value("mine.csv")
    settle_twice(page)
    page.get_by_role("combobox", name="Predictors").click()
    for name in ("score", "late", "group", "hours"):
        page.get_by_role("option", name=name).click()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Remove late").click()
    settle_twice(page)
    for place in (0.2, 0.8, 0.4):
        at = drag_to(page, place)
    for name in ("Report", "Diagnostics", "Data", "Classification"):
        page.get_by_role("tab", name=name, exact=True).dispatch_event("click")
    settle_twice(page)
    for _ in range(2):
        expect(page.get_by_role("tab", selected=True)).to_have_text("Classification")
        expect(page.get_by_role("rowheader", name="Brier score")).to_be_visible()
        assert (chosen(page, "Predictors"), threshold(page)) == (["score", "group", "hours"], at)
        assert counts(page, "logistic") == matrix(survey(), ["score", "group", "hours"], at)
        reload(page)


def test_a_cost_typed_as_its_menu_closes_is_kept(network, page):
    visit(page, f"{network.url}/workbench?data=rats")
    page.get_by_role("button", name="Costs").click()
    page.get_by_text("Put a cost on each kind of error").click()
    page.get_by_role("spinbutton", name="false negative").fill("12")
    page.get_by_role("heading", name="Workbench").click()
    settle_twice(page)
    reload(page)
    page.get_by_role("button", name="Costs").click()
    expect(page.get_by_role("spinbutton", name="false negative")).to_have_value("12")


def test_check_then_next_then_back(network, page):
    visit(page, f"{network.url}/pre-class?step=q1")
    question(page).get_by_role("textbox").press_sequentially("16\n")
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Q2")
    page.wait_for_timeout(1500)
    expect(page.get_by_role("heading", level=1)).to_contain_text("Q2")
    page.go_back()
    expect(question(page)).to_contain_text("Correct")


def test_a_whole_class_of_loose_files(app, page):
    visit(page, f"{app}/gradebook")
    files = [
        {"name": f"student_{n}_1_a.txt", "mimeType": "text/plain", "buffer": typed(7)}
        for n in range(100, 400)
    ]
    page.locator("input[type=file]").set_input_files(files)
    for _ in range(2):
        expect(page.get_by_role("row").filter(has_text="7 of 14")).to_have_count(300)
        reload(page)


def test_everything_works_for_the_visit_where_storage_is_blocked(network, page):
    page.add_init_script(
        """const refuse = () => { throw new DOMException('blocked', 'SecurityError') }
        for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) {
          Object.defineProperty(window, name, { get: refuse })
        }"""
    )
    visit(page, f"{network.url}/workbench")
    upload(page, ("mine.csv", survey()))
    choose(page, "Predictors", "score")
    expect(page.get_by_text("would not store it")).to_be_visible()
    at = drag_to(page, 0.3)
    network.interrupt(page, restart=True)
    assert counts(page, "logistic") == matrix(survey(), ["score"], at)


def test_a_link_with_impossible_controls_opens_the_step(app, page):
    for controls in ('{"bins":1e300}', '{"bins":"x"}', "[1]", "{"):
        visit(page, f"{app}/pre-class?step=q1&numbers=99&controls={controls}")
        expect(page.get_by_text("Something went wrong")).to_have_count(0)
    expect(answer(page, "16")).to_contain_text("Correct")


def test_a_menu_stays_open_and_by_its_box_when_the_page_scrolls(app, page):
    visit(page, f"{app}/workbench")
    page.get_by_role("combobox", name="Predictors").click()
    option = page.get_by_role("option", name="Age", exact=True)
    box = page.get_by_test_id("stMultiSelect")
    page.wait_for_timeout(300)
    gap = option.bounding_box()["y"] - box.bounding_box()["y"]
    page.evaluate("document.querySelector('.stMain').scrollBy(0, 20)")
    page.wait_for_timeout(500)
    assert option.bounding_box()["y"] - box.bounding_box()["y"] == pytest.approx(gap, abs=2)
    option.click()
    settle(page)
    assert "Age" in chosen(page, "Predictors")
