"""What is downloaded or shared is what was on screen, even straight after typing."""

import csv
import io
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.serving import oddsmith_server
from oddsmith.cli import main
from tests.browser.coding import on_plain_http
from tests.browser.driving import (
    LAPTOP,
    PHONE,
    choose,
    code_in,
    counts,
    download,
    own_code,
    press,
    question,
    reload,
    settle,
    shared_link,
    slider,
    tab,
    upload,
    visit,
)
from tests.course.handing_in import typed
from tests.gradebook.canvas_stand_in import Assignment, Course, Student

pytestmark = pytest.mark.browser


def type_into(page, role, name, text):
    box = page.get_by_role(role, name=name)
    box.click()
    box.press("Control+a")
    page.keyboard.type(text)


def test_the_canvas_sheet_has_the_points_and_the_penalty_just_typed(network, page):
    visit(page, f"{network.url}/gradebook")
    upload(page, ("studentsample_LATE_11_21_work.txt", typed(7)))
    page.get_by_role("button", name="Download for Canvas").click()
    expect(page.get_by_text("Not yet: see below")).to_be_visible()
    expect(page.get_by_text("Type the points")).to_be_visible()
    type_into(page, "textbox", "exact name in Canvas", "Week 3")
    penalty = 25
    for box, value in [("Points", 100), ("penalty", 0), ("Points", 20), ("penalty", 50)] * 2:
        type_into(page, "spinbutton", box, str(value))
        if box == "Points":
            points = value
        else:
            penalty = value
        course = Course([Student(11, "Sample", "Student")], [Assignment(7, "Week 3", points)])
        course.upload(download(page, "Download for Canvas")[1])
        assert course.assignment("Week 3").share(11) == pytest.approx(0.5 * (1 - penalty / 100))
    type_into(page, "spinbutton", "penalty", "150")
    page.get_by_role("button", name="Download for Canvas").click()
    expect(page.get_by_text("Correct “Late penalty (%)” first")).to_be_visible()


@pytest.mark.parametrize("look", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_script_the_csv_and_the_link_have_the_threshold_just_set(network, new_page, look):
    page = new_page(**look)
    visit(page, f"{network.url}/workbench?data=rats")
    tab(page, "Code")
    for typed_value in ("0.21", "0.34"):
        type_into(page, "textbox", "Exact value", typed_value)
        assert f">= {typed_value}" in download(page, "R script")[1].decode()
    type_into(page, "textbox", "Exact value", "0.17")
    rows = csv.DictReader(io.StringIO(download(page, "Predictions (CSV)")[1].decode("utf-8-sig")))
    cells = counts(page, "logistic")
    assert [row["Logistic call at 0.17"] for row in rows].count("1") == cells["tp"] + cells["fp"]
    type_into(page, "textbox", "Exact value", "0.43")
    assert "threshold=0.43" in shared_link(page)
    slider(page).press("ArrowRight")
    assert "threshold=0.431" in shared_link(page)
    page.get_by_text("Score on a test split").click()
    type_into(page, "spinbutton", "Seed", "7")
    assert "set.seed(7)" in download(page, "R script")[1].decode()


def test_a_download_asked_for_with_no_connection_comes_when_it_is_back(network, page):
    visit(page, f"{network.url}/workbench?data=rats")
    tab(page, "Code")
    with page.expect_download() as started, network.cut(page):
        type_into(page, "textbox", "Exact value", "0.27")
        page.get_by_role("button", name="R script").click()
    assert ">= 0.27" in started.value.path().read_text(encoding="utf-8")


def test_the_hand_in_has_the_code_and_the_name_just_typed(network, page):
    visit(page, f"{network.url}/pre-class?step=q1")
    own_code(page).press_sequentially("table(airbnb$rats)")
    page.get_by_role("link", name="My work").click()
    type_into(page, "textbox", "First name", "Sample")
    type_into(page, "textbox", "Last name", "Student")
    name, raw = download(page, "Download my hand-in")
    assert name == "sample_student_03.txt" and b"table(airbnb$rats)" in raw


@pytest.mark.parametrize("look", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_steps_link_has_its_numbers_and_controls_and_its_code_is_in_view(network, new_page, look):
    page, student = new_page(**look), new_page()
    visit(page, f"{network.url}/pre-class?step=q3")
    press(page, "Try other numbers")
    type_into(page, "spinbutton", "Second distance", "10")
    link = shared_link(page)
    press(page, "Share")
    expect(page.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    assert page.get_by_role("img", name="QR code").bounding_box()["height"] > 250
    visit(student, link)
    expect(question(student)).to_contain_text("at 7 miles")
    expect(student.get_by_role("spinbutton", name="Second distance")).to_have_value("10")
    type_into(student, "spinbutton", "Second distance", "9\n")
    settle(student)
    reload(student)
    expect(student.get_by_role("spinbutton", name="Second distance")).to_have_value("9")


def test_a_lesson_whose_name_ends_in_anothers_is_shared_by_its_own(page, tmp_path):
    assert main(["new", str(tmp_path / "my-gems")]) == 0
    with oddsmith_server("--lessons", tmp_path, "--prefix", "stats") as server:
        visit(page, f"{server.url}/stats/my-gems?step=predict")
        link = urlsplit(shared_link(page))
    assert (link.path, parse_qs(link.query)["step"]) == ("/stats/my-gems", ["predict"])


def test_copy_buttons_work_on_plain_http(network, browser):
    with on_plain_http(browser) as classroom:
        page = classroom.new_page(**LAPTOP)
        visit(page, f"http://class.test:{network.port}/pre-class?step=q1")
        assert not page.evaluate("isSecureContext")

        def pasted():
            own_code(page).fill("")
            own_code(page).press("Control+v")
            return code_in(page).strip()

        press(page, "Share")
        press(page, "Copy the link")
        press(page, "Close")
        assert pasted().startswith(f"http://class.test:{network.port}/pre-class?step=q1")
        page.get_by_text("Show the R and Python code").click()
        page.locator("code.language-r").hover()
        page.get_by_role("button", name="Copy to clipboard").first.click()
        assert pasted() == page.locator("code.language-r").inner_text().strip()


def test_the_predictors_box_keeps_its_size_under_the_mouse(network, page):
    visit(page, f"{network.url}/workbench?data=attrition&predictors=Age")
    box = page.get_by_test_id("stMultiSelect")
    for name in ("OverTime", "Gender", "JobLevel", "DailyRate", "Education", "YearsAtCompany"):
        choose(page, "Predictors", name)
        focused = box.bounding_box()["height"]
        page.evaluate("document.activeElement.blur()")
        assert box.bounding_box()["height"] == focused
