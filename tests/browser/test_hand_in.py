"""From a student's answers to the instructor's gradebook. The rats stand-in has 84 zeros in 100."""

import json
import random

import pytest
from playwright.sync_api import expect

from oddsmith.datasets.catalog import catalog
from tests.browser.driving import (
    answer,
    choose,
    download,
    follow_link,
    press,
    reload,
    settle,
    stored_files,
    stored_work,
    upload,
    visit,
)
from tests.course.handing_in import answered, doubled_rats, hand_in, typed, zipped
from tests.lessons.studying import lesson

pytestmark = pytest.mark.browser


def write(page, label, text):
    box = page.get_by_role("textbox", name=label)
    box.fill(text)
    box.blur()
    settle(page)


def test_a_hand_in_goes_through_the_gradebook(app, page, new_page):
    visit(page, f"{app}/pre-class?step=q1")
    answer(page, "84")
    answer(page, "16")
    visit(page, f"{app}/my-work?lesson=pre-class")
    expect(page.get_by_text("Still unanswered: 13 of 14 questions")).to_be_visible()
    follow_link(page, "Q3.")
    write(page, "Your R code", "# Q4 comes next\n0.56 - 0.109 * 6")
    follow_link(page, "My work")
    press(page, "Download my hand-in")
    expect(page.get_by_text("Your first and last name are needed first")).to_be_visible()
    write(page, "First name", "Sample")
    write(page, "Last name", "Student")
    name, raw = download(page, "Download my hand-in")
    assert name == "sample_student_03.txt"
    assert raw.startswith(b"rm(list = ls())\n")

    instructor = new_page()
    visit(instructor, f"{app}/gradebook")
    files = {
        f"studentsample_LATE_11_21_{name}": raw,
        "<b>**byhand**_12_22_work.R": typed(7),
        "inword_13_23_work.docx": b"PK",
    }
    upload(instructor, ("submissions.zip", zipped(files)))
    expect(instructor.get_by_role("row", name="inword")).to_contain_text("Word document")
    # 2 of 14, less a quarter.
    expect(instructor.get_by_role("row", name="Sample Student")).to_contain_text("10.7%")
    choose(instructor, "Late students", "<b>**byhand**")
    expect(instructor.get_by_role("row", name="<b>**byhand**")).to_contain_text("37.5%")
    instructor.get_by_role("spinbutton", name="Points possible").fill("14")
    assert download(instructor, "Download for Canvas")[1].decode().splitlines()[1:] == [
        "Points Possible,,,,,14",
        "<b>**byhand**,12,,,,5.25",
        "Sample Student,11,,,,1.50",
    ]
    instructor.get_by_role("tab", name="What the class got wrong").click()
    result = instructor.locator(".st-key-result-q1-answer")
    expect(result).to_contain_text("0% right at the first try (0 of 1); 1 right in the end")
    expect(result).to_contain_text("That is the bar at 0")
    visit(page, f"{app}/gradebook")
    expect(page.get_by_text("10.7%")).to_have_count(0)


def test_work_is_saved_cleared_and_restored_and_a_bad_file_changes_nothing(app, page):
    visit(page, f"{app}/pre-class?step=q1")
    answer(page, "16")
    page.get_by_text("Your notes").click()
    write(page, "Notes, for you alone", "**odds** are not probabilities")
    page.get_by_text("Simulated data: Rats").click()
    settle(page)
    upload(page, ("my_own_upload.csv", catalog()["rats"].path.read_bytes()))
    expect(page.get_by_text("Data: my_own_upload.csv")).to_be_visible()
    follow_link(page, "My work")
    write(page, "First name", "Sample")
    note = page.get_by_text("**odds** are not probabilities")
    expect(note).to_be_visible()
    before = stored_work(page)
    saved = download(page, "Save my work to a file")

    newer = json.dumps(json.loads(saved[1]) | {"version": 99}).encode()
    for raw, reason in [(saved[1][:-9], "damaged"), (newer, "newer Oddsmith")]:
        upload(page, ("work.json", raw))
        expect(page.get_by_text(reason)).to_be_visible()
    press(page, "Clear my work…")
    press(page, "Keep my work")
    assert stored_work(page) == before

    press(page, "Clear my work…")
    page.get_by_role("button", name="Yes, clear it all").click()
    expect(page.get_by_text("has been cleared")).to_be_visible()
    assert stored_work(page) == []
    expect(note).to_have_count(0)
    expect(page.get_by_role("textbox", name="First name")).to_have_value("")
    follow_link(page, "Pre-class questions")
    expect(page.get_by_text("0 of 14 answered").first).to_be_visible()
    choose(page, "Go to a step", "Q1. Look at the data")
    expect(page.get_by_text("Simulated data: Rats")).to_be_visible()
    expect(page.get_by_role("textbox", name="Your answer")).to_have_value("")

    follow_link(page, "My work")
    expect(page.get_by_text("has been cleared")).to_have_count(0)
    upload(page, saved)
    expect(page.get_by_text("Restored 1 answer, 2 pieces of writing and 1 file.")).to_be_visible()
    assert stored_work(page) == before
    page.evaluate("localStorage.setItem('oddsmith.work.1.broken', '{')")
    visit(page, f"{app}/my-work")
    expect(page.get_by_text("1 saved item that cannot be read")).to_be_visible()
    expect(note).to_be_visible()
    expect(page.get_by_text("1 of 14 answered")).to_be_visible()


def test_answers_given_on_an_original_are_regraded_once_the_instructor_adds_it(app, page):
    raw, sources = doubled_rats()
    text = hand_in(answered("q1", "32", sources=sources))
    visit(page, f"{app}/gradebook")
    upload(page, ("sample_student_03.txt", text.encode()))
    page.get_by_role("tab", name="What the class got wrong").click()
    expect(page.get_by_text("1 answer could not be regraded")).to_be_visible()
    upload(page, ("airbnb_logistic.csv", raw), 1)
    expect(page.get_by_text("100% right at the first try")).to_be_visible()
    press(page, "Forget these files")
    expect(page.get_by_text("sample student")).to_have_count(0)


def test_a_gradebook_is_added_to_and_lasts_as_long_as_its_tab(network, page):
    def grades():
        rows = page.get_by_role("row").filter(has_text=" of ").all_inner_texts()
        return {row.split()[0]: row.split()[1] for row in rows}

    visit(page, f"{network.url}/gradebook")
    files = {"first_LATE_11_21_a.txt": typed(5), "second_12_22_a.txt": typed(10)}
    upload(page, ("submissions.zip", zipped(files)))
    choose(page, "Lesson", lesson("gems").title)
    page.get_by_role("button", name="Remove first").click()
    settle(page)
    follow_link(page, "Glossary")
    follow_link(page, "Gradebook")
    upload(page, ("third_LATE_13_23_a.txt", typed(4)))
    # The gems lesson has ten questions. Only the third student is still late.
    expected = {"first": "50.0%", "second": "100.0%", "third": "30.0%"}
    assert grades() == expected
    network.interrupt(page, restart=True)
    assert grades() == expected
    reload(page)
    assert grades() == expected
    page.get_by_text("3 files so far").click()
    settle(page)
    choose(page, "Leave these out", "second_12_22_a.txt")
    assert list(grades()) == ["first", "third"]

    assert stored_files(page) == 0 and "third" not in page.evaluate("JSON.stringify(localStorage)")
    other = page.context.new_page()
    visit(other, f"{network.url}/gradebook")
    expect(other.get_by_text("third")).to_have_count(0)


def test_a_download_too_large_for_the_tab_lasts_through_a_restart_and_is_asked_for_again(
    network, page
):
    files = {"first_11_21_a.txt": typed(7), "scan_12_22_a.pdf": random.Random(1).randbytes(3 << 20)}
    visit(page, f"{network.url}/gradebook")
    upload(page, ("submissions.zip", zipped(files)))
    expect(page.get_by_text("until you close or reload this tab")).to_be_visible()
    network.interrupt(page, restart=True)
    expect(page.get_by_role("row", name="first")).to_contain_text("50.0%")
    reload(page)
    network.interrupt(page, restart=True)
    expect(page.get_by_role("row", name="submissions.zip")).to_contain_text("Add it again")
    upload(page, ("submissions.zip", zipped(files)))
    expect(page.get_by_role("row", name="first")).to_contain_text("50.0%")
    expect(page.get_by_text("Add it again")).to_have_count(0)
