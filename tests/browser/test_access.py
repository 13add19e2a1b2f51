"""Every screen under axe-core, in both themes, and at phone width."""

import os
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.grading import hand_ins
from tests.browser.coding import check, installed_r
from tests.browser.driving import (
    PHONE,
    answer,
    choose,
    press,
    question,
    reload,
    scrolls_sideways,
    settle,
    upload,
    visit,
)
from tests.browser.test_preparing import COUNTS, expand
from tests.course.handing_in import zipped
from tests.lessons.studying import lesson

pytestmark = pytest.mark.browser

AXE = Path(sys.prefix) / "node_modules" / "axe-core" / "axe.min.js"
PAGES = ["", "workbench", "practice", "my-work", "glossary", "gradebook"]
LESSONS = ["pre-class", "gems", "spam", "attrition", "passing"]
# Streamlit's own menu, at phone width, wraps its list items in divs. docs/students.md says so.
STREAMLITS = {"list", "listitem"}
FIND = """async theirs => {
  const { violations } = await axe.run({ resultTypes: ['violations'], elementRef: true })
  const isOurs = (rule, node) =>
    !(theirs.includes(rule.id) && node.element.closest('[data-testid="stSidebarNavItems"]'))
  return violations
    .filter(rule => ['serious', 'critical'].includes(rule.impact))
    .flatMap(rule => rule.nodes.filter(node => isOurs(rule, node)))
    .map(node => [location.href, node.html.slice(0, 200), node.failureSummary])
}"""


@pytest.fixture(scope="module")
def faults():
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "axe-core is not installed: see .ci/run"
        )

    def find(page):
        if not page.evaluate("'axe' in window"):
            page.add_script_tag(path=AXE)
        return page.evaluate(FIND, list(STREAMLITS))

    return find


@pytest.mark.parametrize(
    "look", [{}, {"color_scheme": "dark", **PHONE}], ids=["laptop", "dark phone"]
)
def test_the_pages(app, new_page, faults, look):
    page, found = new_page(**look), []
    for address in PAGES:
        visit(page, f"{app}/{address}")
        found += faults(page)
        assert not scrolls_sideways(page), address
    visit(page, f"{app}/workbench?data=attrition")
    for tab in page.get_by_role("tab").all():
        tab.dispatch_event("click")
        settle(page)
        found += faults(page)
        assert not scrolls_sideways(page), tab.inner_text()
    visit(page, f"{app}/pre-class?step=q1")
    for entry in ("?", "84", "16"):
        answer(page, entry)
        found += faults(page)
    assert found == []


def test_the_editor_with_its_output_and_verdicts(app, page, faults):
    installed_r()
    visit(page, f"{app}/pre-class?step=q1")
    plots, found = 'hist(airbnb.data$rats, 9); hist(airbnb.data$distance, main = "a") # both', []
    for scheme, code in (("light", f"{plots}\nhsit(TRUE)"), ("dark", f"{plots}\nlog(-1)")):
        page.emulate_media(color_scheme=scheme)
        reload(page)
        check(page, code)
        found += faults(page)
    assert found == []


@pytest.mark.parametrize("name", LESSONS)
def test_every_step_on_a_phone(app, new_page, faults, name):
    theme = ["light", "dark"][LESSONS.index(name) % 2]
    page, found = new_page(color_scheme=theme, **PHONE), []
    visit(page, f"{app}/{name}")
    for step in lesson(name).steps:
        expect(page.get_by_role("heading", level=1)).to_have_text(step.label)
        settle(page)
        while (skip := page.get_by_role("button", name="Skip the guess")).count():
            skip.first.tap()
            settle(page)
        expect(page.get_by_text("Something went wrong")).to_have_count(0)
        assert not scrolls_sideways(page), step.id
        found += faults(page)
        if step is not lesson(name).steps[-1]:
            page.get_by_role("button", name="Next", exact=True).tap()
    assert found == []


def test_a_step_by_keyboard_alone(app, page):
    def tab_to(target):
        for _ in range(60):
            page.keyboard.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return
        pytest.fail("the keyboard never got there")

    visit(page, f"{app}/pre-class?step=q1")
    tab_to(question(page).get_by_role("textbox"))
    page.keyboard.type("16\n")
    expect(question(page)).to_contain_text("Correct")
    onward = page.get_by_role("button", name="Next", exact=True)
    tab_to(onward)
    expect(onward).to_have_css("outline-style", "solid")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Q2")
    expect(page.get_by_role("heading", level=1)).to_be_focused()


def test_the_gradebook(app, new_page, faults):
    page, found = new_page(**PHONE), []
    visit(page, f"{app}/gradebook")
    upload(page, ("submissions.zip", zipped(dict(hand_ins(3)))))
    for tab in page.get_by_role("tab").all():
        tab.dispatch_event("click")
        settle(page)
        found += faults(page)
        assert not scrolls_sideways(page), tab.inner_text()
    assert found == []


def test_the_controls_that_prepare_a_table(app, page, faults):
    visit(page, f"{app}/workbench")
    upload(page, ("counts.csv", COUNTS))
    found = faults(page)
    press(page, "Yes, count by Freq")
    choose(page, "Predictors", "group")
    for label in ("Prepare the data", "Transforms and interactions"):
        expand(page, label)
    choose(page, "Name or merge the levels of", "group")
    choose(page, "Keep rows by", "group")
    assert found + faults(page) == []
