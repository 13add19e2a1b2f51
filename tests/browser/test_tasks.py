"""Coding tasks in a lesson, and the buttons that run a whole script."""

import pytest
from playwright.sync_api import expect

from benchmarks.serving import oddsmith_server
from oddsmith import read_table
from oddsmith.course.library import library
from oddsmith.course.r_session import data_files
from oddsmith.course.scope import Scope
from oddsmith.course.tasks import pose_task
from oddsmith.datasets.catalog import catalog, served
from tests.browser.coding import (
    PATIENCE_MS,
    check,
    finished,
    installed_r,
    on_plain_http,
    run,
    start,
    stop,
)
from tests.browser.driving import (
    LAPTOP,
    PHONE,
    choose,
    download,
    expect_code,
    follow_link,
    own_code,
    press,
    reload,
    scrolls_sideways,
    settle,
    tab,
    upload,
    visit,
)

pytestmark = [pytest.mark.browser, pytest.mark.r]


@pytest.fixture(autouse=True)
def webr():
    installed_r()


def go_to(page, step):
    """Without loading the page again, and past any guess that stands before the task."""
    choose(page, "Go to a step", step.label)
    while page.get_by_role("button", name="Skip the guess").count():
        press(page, "Skip the guess")


def test_q1_to_q14_are_solved_on_plain_http_and_the_hand_in_runs_in_rscript(
    app, browser, run_r, tmp_path
):
    lesson = library().lessons["pre-class"]
    assert [step.number for step in lesson.numbered if step.task] == list(range(1, 15))
    with on_plain_http(browser) as classroom:
        page, asked = classroom.new_page(**LAPTOP), []
        page.set_default_timeout(PATIENCE_MS)
        page.context.on("request", lambda request: asked.append(request.url))
        visit(page, home := app.replace("127.0.0.1", "class.test"))
        visit(page, f"{home}/pre-class")
        assert not page.evaluate("isSecureContext")
        assert not [address for address in asked if "/_oddsmith/r/" in address]

        # R loads while the student reads.
        with page.expect_request("**/frame.html"):
            go_to(page, lesson.numbered[0])
        for step in lesson.numbered:
            go_to(page, step)
            verdict = check(page, pose_task(step.task, Scope(step)).solution)
            assert verdict.get_attribute("data-r-verdict") == "right", verdict.inner_text()
        follow_link(page, "My work")
        start(page, None, "Test my script")
        expect(page.locator("[data-r-test]")).to_contain_text(
            "start to finish", timeout=PATIENCE_MS
        )
        page.get_by_role("textbox", name="First name").fill("Sample")
        page.get_by_role("textbox", name="Last name").fill("Student")
        _, script = download(page, "Download my hand-in")

    assert len([address for address in asked if address.endswith("frame.html")]) == 1
    assert all(home in address for address in asked if not address.startswith("data:"))
    for file in data_files(lesson, served):
        (tmp_path / file.name).write_bytes(file.content())
    assert "Pr(>|z|)" in run_r(script.decode(), tmp_path)


def test_a_student_on_a_phone_errs_gets_help_stops_a_loop_and_comes_back(network, new_page):
    page = new_page(**PHONE)
    steps = {step.number: step for step in library().lessons["pre-class"].numbered}
    visit(page, f"{network.url}/pre-class?step=q1")
    verdict = check(page, "mine <- 41\nhsit(distance)")
    expect(verdict).to_have_attribute("data-r-verdict", "wrong")
    expect(page.locator("[data-r-output]")).to_contain_text("did you mean hist?")
    for stage in ("a hint", "the code with blanks", "the solution"):
        expect(page.get_by_text("hist(airbnb.data$distance)")).to_have_count(0)
        press(page, f"Show {stage}")
    expect(page.get_by_text("hist(airbnb.data$distance)")).to_be_visible()

    right = "mine <- 41\nwith(airbnb.data, {hist(rats); hist(distance)})"
    expect(check(page, right)).to_have_attribute("data-r-verdict", "right")
    assert not scrolls_sideways(page)
    own_code(page).fill(f"{right}\nmine")
    expect(page.locator("[data-r-verdict]")).to_have_count(0)
    own_code(page).fill(right)
    reload(page)
    expect(page.locator("[data-r-verdict=right]")).to_be_visible()

    go_to(page, steps[3])
    # Q2, which makes this model, was skipped.
    assert run(page, "cat(mine + 1, class(linear_model))") == "42 lm"
    with network.cut(page):
        assert run(page, "nrow(airbnb.data)") == "[1] 100"
    start(page, "cat('looping\\n'); while (TRUE) {}")
    expect(page.locator("[data-r-output]")).to_contain_text("looping")
    stop(page)
    expect_code(page, "cat('looping\\n'); while (TRUE) {}")
    assert run(page, "mine") == "[1] 41"


def test_a_student_who_does_not_wait_keeps_the_check_and_the_way_back(network, page):
    visit(page, here := f"{network.url}/pre-class?step=q10")
    run(page, "1")
    start(page, "Sys.sleep(2); hist(data$Flight.Distance)", "Check my code")
    press(page, "Next")
    page.wait_for_function("Object.values(localStorage).some(x => x.includes('\"check\"'))")
    visit(page, here)
    expect(page.locator("[data-r-verdict=right]")).to_be_visible()

    own_code(page).fill("# typed just now")
    page.get_by_role("link", name="My work").first.click(delay=60)
    expect(page.get_by_role("heading", name="Hand in")).to_be_visible()
    settle(page)
    assert page.url.endswith("/my-work")
    page.go_back()
    expect_code(page, "# typed just now")


def test_r_gets_an_uploaded_original_and_the_workbenchs_own_file(app, page, run_r, tmp_path):
    rats = read_table(catalog()["rats"].path)[:60]
    visit(page, f"{app}/pre-class?step=q1")
    assert run(page, "nrow(airbnb.data)") == "[1] 100"
    page.get_by_text("Simulated data: Rats").click()
    settle(page)
    with_semicolons = rats.to_csv(sep=";", decimal=",", index=False).encode()
    upload(page, ("mine.csv", with_semicolons))
    expect(page.locator("[data-r-output]")).not_to_contain_text("100")
    code = 'cat(nrow(airbnb.data), round(sum(read.csv("airbnb_logistic.csv")$distance)))'
    assert run(page, code) == f"60 {rats.distance.sum():.0f}"

    follow_link(page, "Workbench")
    upload(page, ("mine.csv", with_semicolons))
    choose(page, "Predictors", "distance")
    tab(page, "Code")
    start(page, None)
    (tmp_path / "mine.csv").write_bytes(with_semicolons)
    fit = 'cat(signif(AIC(glm(rats ~ distance, binomial, read.csv2("mine.csv"))), 5))'
    expect(finished(page)).to_contain_text(f"AIC: {run_r(fit, tmp_path)}")


def test_without_r_code_is_still_saved_and_a_withheld_solution_is_never_sent(page, tmp_path):
    sent = []
    page.on("websocket", lambda socket: socket.on("framereceived", sent.append))
    flags = "--solutions-from", "2999-01-01"
    with oddsmith_server(*flags, environment={"ODDSMITH_CACHE": str(tmp_path)}) as server:
        visit(page, f"{server.url}/pre-class?step=q1")
        assert "oddsmith install-r" in run(page, "hist(x)")
        reload(page)
        expect(own_code(page)).to_have_value("hist(x)")
        press(page, "Show a hint")
        press(page, "Show the code with blanks")
        expect(page.get_by_role("button", name="Show the solution")).to_have_count(0)
        assert any(b"hist(airbnb.data$___)" in frame for frame in sent)
        assert not any(b"hist(airbnb.data$distance)" in frame for frame in sent)
        assert "Traceback" not in server.log
