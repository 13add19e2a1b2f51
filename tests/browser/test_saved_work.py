import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.serving import oddsmith_server
from oddsmith.course.grading import pose
from tests.browser.driving import (
    answer,
    download,
    drag_to,
    expect_code,
    follow_link,
    own_code,
    press,
    question,
    reconnecting,
    reload,
    settle,
    stored_work,
    threshold,
    upload,
    visit,
)
from tests.course.handing_in import doubled_rats
from tests.lessons.studying import lesson, scope_of

pytestmark = pytest.mark.browser
VERSION_1 = Path(__file__).parents[1] / "reference" / "work_version_1.json"


def tries(page):
    return [entry.text for entry in stored_work(page) if entry.kind == "answer"]


def wait_until_stored(page, text):
    page.wait_for_function("text => JSON.stringify({...localStorage}).includes(text)", arg=text)


def test_work_survives_a_closed_tab_and_a_server_restart(page):
    with oddsmith_server() as server:
        visit(page, f"{server.url}/pre-class?step=q3")
        press(page, "Try other numbers")
        answer(page, "-0.203")
        # The box keeps the focus, as it does when a tab is closed in mid-thought.
        own_code(page).press_sequentially("predict(m)")
        wait_until_stored(page, "predict(m)")
        own_code(page).press_sequentially(" # more")
        wait_until_stored(page, "predict(m) # more")
        reopened = page.context.new_page()
        page.close()
        server.stop()
        server.start()
        visit(reopened, f"{server.url}/pre-class?step=q3")
        expect(question(reopened)).to_contain_text("at 7 miles")
        expect(question(reopened)).to_contain_text("Correct")
        expect_code(reopened, "predict(m) # more")

        with reconnecting(reopened):
            server.stop()
            server.start()
        expect(answer(reopened, "0")).to_contain_text("does not stop at 0")
        expect_code(reopened, "predict(m) # more")


def test_two_tabs_lose_nothing(app, page):
    other = page.context.new_page()
    visit(page, f"{app}/pre-class?step=q1")
    visit(other, f"{app}/pre-class?step=q7")
    answer(page, "16")
    answer(other, "43.9")
    own_code(page).fill("hist(x)")
    wait_until_stored(page, "hist(x)")
    for tab in (page, other):
        expect(tab.get_by_text("2 of 14 answered")).to_be_visible()
    visit(other, f"{app}/pre-class?step=q1")
    own_code(other).fill("hist(x); hist(y)")
    expect_code(page, "hist(x); hist(y)")
    expect(question(other)).to_contain_text("Correct")


def test_a_browser_that_will_not_store_says_so_and_offers_the_file(app, page):
    page.add_init_script(
        """const store = Storage.prototype.setItem
        Storage.prototype.setItem = function (key, value) {
          if (key.startsWith('oddsmith')) throw new DOMException('full', 'QuotaExceededError')
          store.call(this, key, value)
        }"""
    )
    visit(page, f"{app}/pre-class?step=q1")
    expect(page.get_by_text("will not store your work")).to_be_visible()
    expect(answer(page, "16")).to_contain_text("Correct")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my work to a file").click()
    assert '"text": "16"' in download.value.path().read_text()


def test_what_cannot_be_read_is_left_alone(app, page):
    foreign = {"oddsmith.work.2.a": '{"new": true}', "oddsmith.work.1.b": "{damaged"}
    visit(page, f"{app}/glossary")
    page.evaluate("entries => Object.assign(localStorage, entries)", foreign)
    visit(page, f"{app}/pre-class?step=q1")
    expect(answer(page, "16")).to_contain_text("Correct")
    assert foreign.items() <= page.evaluate("({...localStorage})").items()


def test_code_and_a_try_are_stored_with_no_server(network, page):
    visit(page, f"{network.url}/pre-class?step=q1")
    own_code(page).press_sequentially("hist(")
    with network.cut(page, restart=True):
        # Slowly, for Streamlit waits a few seconds before it complains of the connection.
        page.keyboard.type("distance)", delay=800)
        expect(page.get_by_text("No connection")).to_be_visible()
        expect(page.get_by_text("Saved in this browser.", exact=True)).to_be_visible()
        question(page).get_by_role("textbox").fill("16")
        page.keyboard.press("Enter")
        assert tries(page) == ["16"] and "hist(distance)" in str(stored_work(page))
    expect(question(page)).to_contain_text("Correct")
    expect_code(page, "hist(distance)")
    expect(page.get_by_text("No connection")).to_have_count(0)


def test_a_try_and_a_half_typed_answer_outlast_a_tab_closed_at_once(network, page):
    visit(page, f"{network.url}/pre-class?step=q1")
    box = question(page).get_by_role("textbox")
    box.press_sequentially("84\n")
    box.fill("1")
    reopened = page.context.new_page()
    page.close()
    visit(reopened, f"{network.url}/pre-class?step=q1")
    expect(question(reopened)).to_contain_text("That is the bar at 0")
    expect(question(reopened).get_by_role("textbox")).to_have_value("1")


def test_typing_in_two_tabs_a_moment_apart_keeps_both(network, page):
    other = page.context.new_page()
    for tab in (page, other):
        visit(tab, f"{network.url}/pre-class?step=q1")
        own_code(tab).click()
    page.keyboard.type("first()")
    page.wait_for_timeout(300)
    other.keyboard.type("second()")
    for tab in (page, other):
        expect_code(tab, "first()\n\nsecond()")
    own_code(page).fill("both()")
    reload(other)
    expect_code(other, "both()")


def test_typing_on_while_the_server_answers_loses_no_key(network, page):
    visit(page, f"{network.url}/pre-class?step=q1")
    own_code(page).click()
    for pause in (950, 1000, 1050, 1100, 1150):
        page.keyboard.type("abcdefghij", delay=20)
        page.wait_for_timeout(pause)
    expect_code(page, "abcdefghij" * 5)
    (entry,) = stored_work(page)
    # Only the versions that the server saw need be remembered, not one for each key.
    assert entry.text == "abcdefghij" * 5 and len(entry.replaces) <= 6


def test_a_double_click_is_one_try_and_nonsense_is_none(network, page):
    visit(page, f"{network.url}/pre-class?step=q1")
    for entry in ("84", "lots", "16"):
        question(page).get_by_role("textbox").fill(entry)
        question(page).get_by_role("button", name="Check").dblclick(delay=60)
        settle(page)
    assert tries(page) == ["84", "16"]
    visit(page, f"{network.url}/practice?skill=costs")
    question(page).get_by_role("button", name="Check").dblclick(delay=150)
    settle(page)
    assert tries(page) == ["84", "16", "0.5"]


def test_controls_and_the_step_come_back(network, page):
    visit(page, f"{network.url}/pre-class?step=q2")
    press(page, "Fit the line")
    reload(page)
    expect(page.get_by_role("rowheader", name="distance")).to_be_visible()
    visit(page, f"{network.url}/pre-class?step=q13")
    at = drag_to(page, 0.3)
    network.interrupt(page)
    visit(page, f"{network.url}/pre-class")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Q13")
    assert threshold(page) == at


def test_an_original_is_kept_and_answers_that_are_still_right_stay_right(network, page):
    step = lesson("pre-class").step("q2")
    options = pose(step.questions[1], scope_of("pre-class", "q2")).options
    visit(page, f"{network.url}/pre-class?step=q1")
    answer(page, "16")
    press(page, "Next")
    answer(page, "-10.9", "slope")
    answer(page, list(options).index("causal"), "meaning")
    page.get_by_text("Simulated data: Rats").click()
    # Each row twice: the slope is the same, and the count is not.
    upload(page, ("mine.csv", doubled_rats()[0]))
    for _ in range(2):
        expect(page.get_by_text("Data: mine.csv. Kept in this browser")).to_be_visible()
        expect(question(page, "slope")).to_contain_text("Correct")
        expect(question(page, "slope").get_by_role("textbox")).to_have_value("-10.9")
        expect(question(page, "meaning")).to_contain_text(f"answer, “{options['causal']}”, was")
        reload(page)
    press(page, "Previous")
    expect(question(page)).to_contain_text("Your earlier answer, 16, was given on other data")
    expect(answer(page, "32")).to_contain_text("Correct")
    network.interrupt(page, restart=True)
    reload(page)
    expect(question(page).get_by_role("textbox")).to_have_value("32")
    page.get_by_text("Data: mine.csv").click()
    press(page, "Forget it, and go back to the stand-in")
    expect(question(page).get_by_role("textbox")).to_have_value("16")
    expect(question(page)).to_contain_text("Correct")


@pytest.mark.parametrize("way", ["storage", "file"])
def test_work_in_the_first_format_opens_whole_and_a_copy_is_asked_for(app, page, way):
    entries = json.loads(VERSION_1.read_text())["entries"]
    visit(page, f"{app}/my-work")
    if way == "file":
        upload(page, VERSION_1)
    else:
        stored = {f"oddsmith.work.1.{entry['id']}": json.dumps(entry) for entry in entries}
        page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    visit(page, f"{app}/pre-class?step=q3")
    expect(question(page)).to_contain_text("Correct")
    expect(question(page).get_by_role("textbox")).to_have_value("-0,094")
    expect_code(page, "predict(linear_model)")
    page.get_by_text("Your notes").click()
    expect(page.get_by_role("textbox", name="Notes")).to_have_value("Below 0 at 6 miles.")
    old = {"id": "old", "at": "2020-01-01T00:00:00+00:00", "kind": "note", "text": "x"}
    page.evaluate("text => localStorage.setItem('oddsmith.work.1.old', text)", json.dumps(old))
    visit(page, f"{app}/my-work")
    saved = json.loads(download(page, "Save a copy now")[1])["entries"]
    assert {entry["id"]: entry for entry in saved} == {e["id"]: e for e in [*entries, old]}
    follow_link(page, "Home")
    expect(page.get_by_text("only in this browser")).to_have_count(0)
