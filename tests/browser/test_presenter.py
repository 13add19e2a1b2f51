import re

import pytest
from playwright.sync_api import expect

from benchmarks.serving import oddsmith_server
from oddsmith.course.content import ExperimentBlock, Question, Task
from oddsmith.course.library import library
from oddsmith.course.screens import screen_of, screens, stops
from tests.browser.driving import answer, drag_to, press, question, reload, settle, threshold, visit
from tests.browser.projector import PROJECTOR, arrive, drawn, faults

LESSONS = library().lessons
PRE_CLASS = LESSONS["pre-class"]


@pytest.fixture
def projector(new_page):
    return new_page(**PROJECTOR)


def open_at(page, app, step, screen=1, lesson="pre-class"):
    visit(page, f"{app}/{lesson}?step={step}&present=1&screen={screen}")


def asking(step, question_id="answer", lesson="pre-class"):
    return screen_of(LESSONS[lesson].step(step), question_id).number


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_screen_fits_with_its_buttons_pressed_and_its_answer_shown(app, projector, lesson):
    visit(projector, f"{app}/{lesson}?present=1")
    stage, found = projector.locator(".st-key-slide-stage"), {}
    for step, screen in stops(LESSONS[lesson], withheld=False):
        arrive(projector, step.id, screen.number)
        wrong = faults(projector)
        if (button := stage.locator(".stColumn button[kind=primary]")).count():
            button.click()
            drawn(projector, ".stColumn button[kind=secondary]")
        if isinstance(screen.focus, Question):
            stage.get_by_role("button", name="Show the answer").click()
            drawn(projector, ".st-key-slide-right .stAlert")
        elif isinstance(screen.focus, ExperimentBlock):
            stage.locator("button[kind=primary]").click()
            drawn(projector, ".od-crowd")
        elif isinstance(screen.focus, Task):
            for offer in ("a hint", "the code with blanks", "the solution"):
                stage.get_by_role("button", name=f"Show {offer}").click()
            expect(stage.get_by_role("button", name=re.compile("^Show"))).to_have_count(0)
            drawn(projector, ".st-key-slide-task .stCode")
        if wrong := wrong + faults(projector):
            found[step.id, screen.number] = wrong
        projector.keyboard.press("PageDown")
    assert found == {}
    expect(projector.get_by_role("button", name="Next")).to_be_disabled()


def test_the_hardest_screens_fit_other_projectors_and_the_check_can_fail(app, projector):
    for step, screen in (("q13", 1), ("q14", 2)):
        open_at(projector, app, step, screen)
        for width, height in ((1920, 1080), (1024, 768), (1366, 650)):
            projector.set_viewport_size({"width": width, "height": height})
            settle(projector)
            assert faults(projector) == []
    projector.add_style_tag(content=".st-key-slide-stage { max-height: 8rem }")
    assert any("scrolls down" in fault for fault in faults(projector))


def test_keys_move_whatever_was_touched(app, projector):
    page, number = projector, asking("q13")
    open_at(page, app, "q13", number)

    def there_and_back(forward, back):
        page.keyboard.press(back)
        arrive(page, "q13", number - 1)
        page.keyboard.press(forward)
        arrive(page, "q13", number)

    dragged = drag_to(page, 0.3)
    there_and_back("ArrowRight", "ArrowLeft")
    assert threshold(page) == dragged
    slider = page.get_by_role("slider", name="Percent kept for testing")
    slider.press("Shift+ArrowRight")
    settle(page)
    moved = slider.input_value()
    assert moved != "20"
    there_and_back("ArrowDown", "ArrowUp")
    expect(slider).to_have_value(moved)

    box = question(page).get_by_role("textbox")
    box.press_sequentially("95")
    box.press("ArrowLeft")
    box.press_sequentially("0.")
    expect(box).to_have_value("90.5")
    there_and_back("PageDown", "PageUp")
    expect(box).to_have_value("90.5")
    box.fill("95%")
    box.press("Enter")
    expect(question(page)).to_contain_text("Correct")
    there_and_back("ArrowRight", "ArrowLeft")

    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    there_and_back("PageDown", "PageUp")
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.get_by_label("Go to a step").select_option("q6")
    arrive(page, "q6", 1)
    page.get_by_role("combobox", name="The level that becomes 1").click()
    page.get_by_role("option", name="satisfied", exact=True).click()
    page.keyboard.press("ArrowRight")
    arrive(page, "q6", 2)
    question(page).get_by_role("radiogroup").locator("label").first.click()
    page.keyboard.press("ArrowLeft")
    arrive(page, "q6", 1)
    expect(page.locator(".od-table tbody tr").first).to_have_text(re.compile("dissatisfied0"))


def test_quick_presses_each_count_and_stop_at_the_ends(app, projector):
    page, every = projector, stops(PRE_CLASS, withheld=False)
    visit(page, f"{app}/pre-class?present=1")
    for key in ["PageUp"] * 3 + ["PageDown"] * 9 + ["ArrowLeft"] * 2:
        page.keyboard.press(key)
    step, screen = every[7]
    arrive(page, step.id, screen.number)
    reload(page)
    arrive(page, step.id, screen.number)

    open_at(page, app, PRE_CLASS.steps[-1].id, 999)
    for key in ["PageDown"] * 3 + ["PageUp"]:
        page.keyboard.press(key)
    step, screen = every[-2]
    arrive(page, step.id, screen.number)

    press(page, "Stop presenting")
    page.keyboard.press("PageUp")
    settle(page)
    assert page.url.endswith(f"?step={step.id}")
    press(page, "Present")
    arrive(page, step.id, 1)


def test_the_presenters_own_work_and_notes_are_not_projected(app, projector):
    page, step = projector, PRE_CLASS.step("q1")
    visit(page, f"{app}/pre-class?step=q1")
    answer(page, "16")
    page.get_by_text(re.compile("^Your .*notes$")).click()
    page.get_by_role("textbox", name="Notes, for you alone").fill("a private thought")
    press(page, "Present")
    expect(page.get_by_role("link", name="Workbench")).to_be_hidden()
    for screen in screens(step):
        arrive(page, "q1", screen.number)
        for private in ("a private thought", "Correct", step.notes.ask.source[:30], "on the board"):
            assert private not in page.content()
        page.keyboard.press("PageDown")

    open_at(page, app, "q1", asking("q1"))
    expect(question(page).get_by_role("textbox")).to_have_value("")
    press(page, "Show the answer")
    expect(question(page)).to_contain_text("Answer: 16")
    answer(page, "84")
    expect(question(page)).to_contain_text("Not yet")
    expect(question(page)).not_to_contain_text("Answer: 16")


def test_the_plan_opens_beside_the_projector_follows_it_and_prints(app, projector):
    visit(projector, f"{app}/pre-class?step=q1")
    with projector.context.expect_page() as opened:
        projector.get_by_role("link", name="Instructor's plan").click()
    plan = opened.value
    expect(plan.locator(".st-key-plan-step-q1")).to_contain_text("Write 16 of 100 on the board")
    expect(plan.locator(".st-key-plan-step-luck")).to_contain_text("Expect.")
    press(projector, "Present")
    projector.get_by_label("Go to a step").select_option("q9")
    expect(plan.locator("[aria-current=step]")).to_contain_text("Q9.")
    expect(plan.get_by_role("heading", name="Q9.")).to_be_in_viewport()
    assert 3 <= len(re.findall(rb"/Type /Page\b", plan.pdf())) <= 10
    plan.emulate_media(media="print")
    expect(plan.get_by_role("button", name="Print the plan")).to_be_hidden()


def test_withheld_solutions_are_off_the_screens_and_the_plan_needs_its_key(projector):
    flags = "--show", "gems", "--solutions-from", "2999-01-01", "--plan-key", "crème"
    with oddsmith_server(*flags) as server:
        page = projector
        open_at(page, server.url, "outcome", 99, "gems")
        assert page.locator(".stCode").count() == 0
        open_at(page, server.url, "outcome", asking("outcome", lesson="gems"), "gems")
        expect(page.get_by_role("button", name="Hint")).to_be_visible()
        expect(page.get_by_role("button", name="Show the answer")).to_have_count(0)

        visit(page, f"{server.url}/gems?plan=1")
        for key, is_shown in (("creme", False), ("crème", True)):
            page.get_by_role("textbox", name="Plan key").fill(key)
            page.keyboard.press("Enter")
            settle(page)
            text = page.locator(".stMain").inner_text()
            assert "Ask." in text
            assert ("Expect." in text, "Answer:" in text) == (is_shown, is_shown)
