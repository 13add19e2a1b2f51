"""A student on her own takes part in an experiment."""

import pytest
from playwright.sync_api import expect

from oddsmith.course.screens import screen_of
from tests.browser import projector
from tests.browser.driving import PHONE, press, reload, scrolls_sideways, settle, visit
from tests.browser.test_access import faults  # noqa: F401
from tests.lessons.studying import lesson

pytestmark = pytest.mark.browser


def test_her_draw_is_kept_until_she_draws_again(app, new_page, faults):  # noqa: F811
    page = new_page(color_scheme="dark", **PHONE)
    visit(page, f"{app}/passing?step=odds-ratio")
    press(page, "Skip the guess")
    expect(page.locator(".od-crowd")).to_have_count(0)
    press(page, "Draw my sample")
    expect(page.locator(".od-crowd")).to_contain_text("Simulated room.")
    first = page.locator(".odc-own").inner_text()
    reload(page)
    expect(page.locator(".odc-own")).to_have_text(first)
    press(page, "Draw again")
    expect(page.locator(".odc-own")).not_to_have_text(first)
    seed = page.locator(".odc-own").inner_text().partition("seed ")[2].partition(")")[0]
    page.get_by_text("Show the R and Python code for my result").click()
    expect(page.get_by_text(f"set.seed({seed})")).to_be_visible()
    assert not scrolls_sideways(page)
    assert faults(page) == []


def test_the_curve_is_hidden_until_she_picks(app, page, faults):  # noqa: F811
    visit(page, f"{app}/passing?step=two-cutoffs")
    press(page, "Skip the guess")
    page.get_by_role("slider", name="Your threshold").press("ArrowRight")
    settle(page)
    expect(page.locator(".od-crowd")).to_have_count(0)
    press(page, "Lock in my pick")
    expect(page.locator(".odc-own")).to_contain_text("Your pick, 0.51,")
    assert faults(page) == []


def test_a_simulated_room_fits_the_projector(app, new_page):
    page = new_page(**projector.PROJECTOR)
    for name in ("pre-class", "attrition", "passing"):
        for step in lesson(name).steps:
            for block in step.experiments:
                screen = screen_of(step, block.id).number
                visit(page, f"{app}/{name}?step={step.id}&present=1&screen={screen}")
                page.locator(f".st-key-experiment-ask-{block.id} .stButton button").click()
                expect(page.locator(".od-crowd")).to_be_visible()
                assert projector.faults(page) == [], step.id
