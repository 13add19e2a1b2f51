import re

import pytest
from playwright.sync_api import expect

from benchmarks.serving import oddsmith_server
from oddsmith.cli import main
from oddsmith.course.grading import pose
from tests.browser.driving import answer, press, question, shared_link, upload, visit
from tests.lessons.studying import lesson, scope_of

pytestmark = pytest.mark.browser


def heading(page):
    return page.get_by_role("heading", level=1)


def test_a_newcomer_walks_from_the_home_page_through_q14(app, page):
    visit(page, app)
    press(page, "Start: Pre-class questions")
    for step in lesson("pre-class").steps:
        expect(heading(page)).to_have_text(step.label)
        expect(heading(page)).to_be_in_viewport()
        expect(page).to_have_url(re.compile(rf"/pre-class\?step={step.id}$"))
        expect(page.get_by_text("Extra practice: counts toward the grade")).to_have_count(
            int(step.extra)
        )
        for asked in step.questions:
            posed = pose(asked, scope_of("pre-class", step.id))
            entry = list(posed.options).index(posed.answer) if posed.options else posed.answer_text
            expect(answer(page, entry, asked.id)).to_contain_text(re.compile("Correct|Good guess"))
        if step.id == "q14":
            break
        press(page, "Next")
    expect(page.get_by_text("All answered, but 14 still need R code")).to_be_visible()
    press(page, "Previous")
    expect(question(page)).to_contain_text("Correct")


def test_a_mistake_a_hint_other_numbers_and_the_code(app, page):
    visit(page, f"{app}/pre-class?step=q3")
    expect(page.get_by_text("Simulated data: Rats")).to_be_visible()
    expect(answer(page, "lots")).to_contain_text("Type one number")
    expect(page.get_by_text("0 of 14 answered")).to_be_visible()
    expect(answer(page, "0")).to_contain_text("the line does not stop at 0")
    question(page).get_by_text("Hint").click()
    expect(page.get_by_text("or type 6 into")).to_be_visible()
    expect(answer(page, "-9,4%")).to_contain_text("Correct")

    page.get_by_role("spinbutton", name="Second distance").fill("10")
    page.keyboard.press("Enter")
    expect(page.get_by_role("cell", name="−0.530 (impossible)")).to_be_visible()
    page.get_by_text("Show the R and Python code").click()
    expect(page.get_by_text("lm(rats ~ distance")).to_be_visible()
    press(page, "Try other numbers")
    expect(question(page)).to_contain_text("at 7 miles")
    expect(question(page).get_by_role("textbox")).to_have_value("")


def test_an_uploaded_original_gives_the_handouts_figures(app, page, new_page, shared):
    visit(page, f"{app}/pre-class?step=q2")
    answer(page, "-10.9", "slope")
    page.get_by_text("Simulated data: Rats").click()
    upload(page, shared / "course-data" / "sci_scores.csv")
    expect(page.get_by_text("does not look like airbnb_logistic.csv")).to_be_visible()
    upload(page, shared / "course-data" / "airbnb_logistic.csv")
    expect(page.get_by_text("Simulated data")).to_have_count(0)
    page.get_by_text("Show the R and Python code").click()
    expect(page.get_by_text("-0.49174 -0.21301 -0.02665")).to_be_visible()
    other = new_page()
    visit(other, f"{app}/pre-class?step=q2")
    expect(other.get_by_text("Simulated data: Rats")).to_be_visible()


def test_a_shared_link_opens_the_same_step_and_an_outdated_one_says_so(app, page, new_page):
    visit(page, f"{app}/pre-class?step=q5&present=1")
    student = new_page()
    visit(student, shared_link(page))
    expect(heading(student)).to_contain_text("Q5")
    expect(student.get_by_role("link", name="Workbench")).to_be_visible()
    visit(student, f"{app}/pre-class?step=gone")
    expect(student.get_by_text("a step, “gone”")).to_be_visible()


def test_an_instructors_own_lesson_from_new_to_served(page, tmp_path):
    for name in ("mine", "faulty"):
        assert main(["new", str(tmp_path / name)]) == 0
    assert main(["check", str(tmp_path)]) == 0
    (tmp_path / "faulty" / "3.md").write_text("no front matter")
    flags = ["--show", "mine,faulty,pre-class,spam"]
    flags += [f"--solutions-from={name}=2999-01-01" for name in ("pre-class", "spam", "practice")]
    with oddsmith_server("--lessons", tmp_path, *flags) as server:
        visit(page, f"{server.url}/mine?step=fit")
        expect(answer(page, 0)).to_contain_text("Correct")
        expect(page.get_by_text("Show the R and Python code")).to_be_visible()
        visit(page, f"{server.url}/faulty")
        expect(page.get_by_text("3.md, line 1")).to_be_visible()
        visit(page, f"{server.url}/pre-class?step=q1")
        expect(answer(page, "84")).to_contain_text("That is the bar at 0")
        expect(page.get_by_text(re.compile("Show the (R and Python code|answer)"))).to_have_count(0)
        expect(page.get_by_text("appear on January 1, 2999")).to_be_visible()
        visit(page, f"{server.url}/spam?step=costs")
        expect(page.get_by_role("slider", name="Threshold")).to_be_visible()
        expect(page.get_by_text("Stuck?")).to_have_count(0)
        visit(page, f"{server.url}/practice?skill=to-odds")
        expect(answer(page, "-1", "odds")).to_contain_text("Not yet")
        expect(page.get_by_text("Show the answer")).to_have_count(0)
        visit(page, server.url)
        expect(page.locator('[class*="st-key-stop-"]')).to_have_count(3)


def test_the_gems_baseline_is_not_shown_before_it_is_guessed(app, page):
    visit(page, f"{app}/gems?step=hit-rate")
    expect(page.locator('[data-metric="accuracy"]')).to_be_visible()
    expect(page.get_by_text("Always guessing")).to_be_hidden()
    visit(page, f"{app}/pre-class?step=q13")
    expect(page.get_by_text("Always guessing")).to_be_visible()
