"""The instructor reads a student's work, changes a grade, and takes a mistake to class."""

import csv
import io
import zipfile

import pytest
from playwright.sync_api import expect

from oddsmith.course.code_checks import Check
from tests.browser.coding import PATIENCE_MS, check, installed_r, start
from tests.browser.driving import (
    answer,
    choose,
    download,
    follow_link,
    own_code,
    press,
    reload,
    settle,
    tab,
    upload,
    visit,
)
from tests.course.handing_in import LESSON, answered, checked, hand_in, typed, written

pytestmark = pytest.mark.browser

CODE = "glm(rats ~ distance, data = airbnb.data)"
WORK = [
    answered("q1", "84"),
    answered("q1", "<b>55"),
    written("q4", CODE),
    checked("q4", Check.of(CODE, False, "no_family", "Add <b>a family</b>.")),
]
ZOE = "nunezzoe_101_501_x.txt", hand_in(*WORK, name="Zoë Núñez").encode()


def sheet(page, name):
    return list(csv.reader(io.StringIO(download(page, name)[1].decode("utf-8-sig"))))


def test_an_override_is_marked_kept_exported_and_undone(app, page):
    visit(page, f"{app}/gradebook")
    upload(page, ZOE)
    upload(page, ("wubo_102_502_x.docx", b"PK"))
    row = page.get_by_role("row", name="Zoë Núñez")
    expect(row).to_contain_text("14.3%")
    page.get_by_text("Require R code for credit").click()
    expect(row).to_contain_text("7.1%")

    tab(page, "A student's work")
    expect(page.locator(".st-key-work-q1")).to_contain_text("“84” (wrong)")
    expect(page.locator(".st-key-work-q4")).to_contain_text(CODE)
    expect(page.locator(".st-key-work-q4")).to_contain_text("not passed. They were told: Add <b>")
    box = page.get_by_role("spinbutton", name="Override the grade")
    box.fill("80")
    press(page, "Next")
    expect(box).to_have_value("")
    box.fill("0")
    tab(page, "Grades")
    upload(page, ("aaa_100_500_x.txt", typed(14)))
    reminder = page.get_by_text("Not downloaded yet: 2 overrides")
    expect(reminder).to_be_visible()
    press(page, "Forget these files")
    expect(page.get_by_text("They would go too.")).to_be_visible()
    page.keyboard.press("Escape")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    reload(page)
    assert asked == ["beforeunload"]
    expect(row).to_contain_text("80.0% (overridden)")
    page.get_by_role("spinbutton", name="Points possible").fill("10")
    scores = [(line[1], line[-1]) for line in sheet(page, "Download for Canvas")[2:]]
    assert scores == [("100", "10.00"), ("101", "8.00"), ("102", "0.00")]
    plain = sheet(page, "Download as a plain CSV")
    assert plain[2][4:] == ["0.8", "Zoë Núñez", "101", "1", "0", "true", "0.071429", ""]
    expect(reminder).to_have_count(0)
    reload(page)
    assert asked == ["beforeunload"]

    tab(page, "A student's work")
    choose(page, "Student", "Zoë Núñez")
    press(page, "Undo the override, back to 7.1%")
    expect(box).to_have_value("")
    tab(page, "Grades")
    expect(row).not_to_contain_text("overridden")


def test_a_mistake_leads_to_its_screen_and_back(app, page):
    visit(page, f"{app}/gradebook")
    upload(page, ZOE)
    tab(page, "What the class got wrong")
    result = page.locator(".st-key-result-q1-answer")
    result.get_by_role("link", name="Present").click()
    settle(page)
    assert "step=q1&present=1" in page.url
    expect(page.get_by_text("How many of the 100 reviews mention rats?")).to_be_visible()
    page.go_back()
    expect(result).to_contain_text("That is the bar at 0")


def test_code_is_checked_tested_handed_in_and_reported_on(app, page, run_r, tmp_path):
    installed_r()
    visit(page, f"{app}/pre-class?step=q1")
    answer(page, "16")
    choose(page, "Go to a step", LESSON.step("q5").label)
    predict = "predict(logistic_model, data.frame(distance = c(0, 1, 6)){})"
    expect(check(page, predict.format(""))).to_have_attribute("data-r-verdict", "wrong")
    start(page, predict.format(', type = "response"'), "Check my code")
    expect(page.locator("[data-r-verdict=right]")).to_be_visible()
    choose(page, "Go to a step", LESSON.step("q10").label)
    own_code(page).fill("hsit(data$Age)")
    follow_link(page, "My work")
    expect(page.get_by_text("Answered, but with no R code yet: 1 question")).to_be_visible()
    start(page, None, "Test my script")
    expect(page.locator("[data-r-test]")).to_contain_text("stops at Q10", timeout=PATIENCE_MS)
    visit(page, f"{app}/pre-class?step=q10")
    own_code(page).fill("hist(data$Age)")
    follow_link(page, "My work")
    start(page, None, "Test my script")
    expect(page.locator("[data-r-test=passed]")).to_be_visible(timeout=PATIENCE_MS)

    page.get_by_text("Run it on your own computer").click()
    raw = download(page, "Download the script with its data")[1]
    zipfile.ZipFile(io.BytesIO(raw)).extractall(tmp_path)
    script = (tmp_path / "pre-class.txt").read_text(encoding="utf-8")
    # The logistic of 2.800, R's intercept on the stand-in.
    assert float(run_r(script, tmp_path).split()[3]) == pytest.approx(0.943, abs=0.001)

    follow_link(page, "Gradebook")
    upload(page, ("a_b_03.txt", script.encode()))
    expect(page.get_by_role("row", name="a b").get_by_role("cell").nth(3)).to_have_text("1")
    tab(page, "What the class got wrong")
    expect(page.get_by_text("1 of 1 left out type = response")).to_be_visible()
