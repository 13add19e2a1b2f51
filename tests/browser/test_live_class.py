"""A whole class in Chromium, on plain http. tests/live has the rules in detail."""

import csv
import io
import json
from contextlib import closing
from secrets import token_hex

import psutil
import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from benchmarks.cluster import cluster
from benchmarks.serving import RedisServer, oddsmith_server
from oddsmith.course.code_checks import Check
from oddsmith.course.screens import screen_of
from oddsmith.live.facts import stamped
from oddsmith.live.keys import Seal, code_of
from oddsmith.live.room import OPENED
from tests.browser import coding
from tests.browser.driving import (
    answer,
    choose,
    chosen,
    download,
    drag_to,
    expect_code,
    press,
    question,
    scrolls_sideways,
    settle,
    slider,
    stored_work,
    threshold,
    visit,
)
from tests.browser.live_class import LiveClass, button, poll, send, status, vote
from tests.browser.projector import PROJECTOR
from tests.browser.projector import faults as misfits
from tests.browser.test_access import faults  # noqa: F401
from tests.conftest import program
from tests.lessons.studying import lesson

pytestmark = pytest.mark.browser

# It asks for the probability at log-odds of 1.54. In R, plogis(1.54) is 0.823 and exp(1.54) 4.66.
STEP, TITLE = "odds-to-probability", "From log-odds back to probability"


def at(step, block="answer"):
    return step, screen_of(lesson("pre-class").step(step), block).number


@pytest.fixture(scope="module")
def classroom_browser(browser):
    with closing(coding.on_plain_http(browser)) as plain:
        yield plain


@pytest.fixture
def open_class(classroom_browser):
    opened = []

    def open_at(url, routes=()):
        opened.append(LiveClass(classroom_browser, url.replace("127.0.0.1", "class.test"), routes))
        return opened[-1]

    yield open_at
    for live in opened:
        live.close()
        assert live.errors == []


def hold_a_class(live, mishap):
    """`mishap` is called in the middle of a vote, with something to do while it lasts."""
    projector = live.projector
    live.start("odds")
    assert not projector.evaluate("isSecureContext")
    expect(projector.get_by_role("img", name="QR code")).to_be_visible()
    ann, bo, cy = live.join(), live.join(), live.device()
    live.go_to(*at(STEP))
    for phone in (ann, bo):
        expect(phone.locator("h1")).to_have_text(TITLE)
    vote(ann, "4.66")
    vote(bo, "1.54")

    cy.goto(live.home)
    cy.get_by_role("link", name="Join a live class").click()
    cy.get_by_role("textbox").fill(f"{live.code[:3]} {live.code[3:]} ".lower())
    button(cy, "Join").click()
    send(cy, "no idea")
    expect(status(cy)).to_contain_text("Type one number")
    # A change of mind is not a second try in her own work.
    vote(cy, "0.5")
    cy.reload()
    expect(poll(cy).get_by_role("textbox")).to_have_value("0.5")
    vote(cy, "1.54")
    live.has_answered(3)
    expect(live.results).to_be_empty()
    expect(ann.locator("[data-verdict]")).to_be_empty()
    live.press("Reveal")
    expect(live.results).to_contain_text("2 gave the log-odds")
    expect(poll(ann)).to_contain_text("Those are the odds")

    button(projector, "Ask again").dblclick()
    expect(poll(ann)).to_contain_text("Round 2")
    vote(ann, "0.82")
    live.has_answered(1)
    mishap([ann, bo, cy], lambda: send(bo, "82%"))
    live.has_answered(2)
    projector.reload()
    ann.reload()
    expect(poll(ann).get_by_role("textbox")).to_have_value("0.82")
    vote(cy, "1.54")
    live.has_answered(3)
    live.press("Reveal")
    expect(live.results).to_contain_text("0 → 2 got it right")
    expect(poll(bo)).to_contain_text("Correct")

    live.go_to(*at("luck", "splits"))
    live.press("Watch them arrive")
    expect(live.results).to_contain_text("Nobody has taken part")
    for phone in (ann, bo, cy):
        expect(poll(phone)).not_to_contain_text("log-odds")
        poll(phone).get_by_role("button").click()
    live.has_answered(3)
    expect(live.results.get_by_role("img", name="3 splits")).to_be_visible()
    assert not ann.locator(".od-crowd").count()
    live.press("Reveal")
    expect(poll(ann).locator(".odc-own")).to_be_visible()
    expect(live.results).not_to_contain_text("Simulated room")
    assert misfits(projector) == []

    live.press("End")
    _, content = download(projector, "End and download the summary")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [(r["round"], r["students"]) for r in rows if r["id"] == "log_odds"] == [
        ("1", "2"),
        ("2", "1"),
    ]
    assert rows[-1]["out_of"] == "3"
    expect(button(projector, "Start a live class")).to_be_visible()
    for phone in (ann, bo, cy):
        expect(phone.locator("h1")).to_have_text("This live class has ended.")
    expect(bo.get_by_role("textbox", name="The code")).to_have_value("")
    assert not projector.evaluate(
        "Object.keys(localStorage).filter(k => k.includes('.live.')).length"
    )
    assert [entry.text for entry in stored_work(cy)] == ["1.54"]
    visit(ann, f"{live.home}/pre-class?step={STEP}")
    expect(question(ann)).to_contain_text("Correct")


def test_a_whole_class_with_a_restart(open_class):
    with oddsmith_server() as server:

        def restart(phones, meanwhile):
            server.stop()
            meanwhile()
            server.start()

        hold_a_class(open_class(server.url), restart)
        assert "Traceback" not in server.log, server.log


def visitors(copy):
    connections = psutil.Process(copy.process.pid).net_connections()
    return {c.raddr for c in connections if c.status == "ESTABLISHED" and c.laddr.port == copy.port}


def routes_to(url, copies):
    """For each copy, a value of the cookie that makes nginx choose it."""
    found = {}
    for route in map(str, range(60)):
        cookie = {"Cookie": f"oddsmith_route={route}"}
        before = list(map(visitors, copies))
        with connect(f"ws{url[4:]}/_oddsmith/live/line", additional_headers=cookie, proxy=None):
            found |= {c: route for c, old in zip(copies, before, strict=True) if visitors(c) - old}
        if len(found) == len(copies):
            break
    return [found[copy] for copy in copies]


def test_a_whole_class_on_two_copies_as_one_stops_and_redis_does_too(open_class):
    nginx = program("nginx", "/usr/sbin/nginx")
    with (
        RedisServer(program("redis-server")) as redis,
        cluster(nginx, "--redis", redis.url) as (url, copies),
    ):
        live = open_class(url, routes_to(url, copies))

        def stop_each(phones, meanwhile):
            assert all(map(visitors, copies))
            # The projector's copy, and the second phone's.
            copies[0].stop()
            meanwhile()
            live.has_answered(2)

            redis.stop()
            for page in (live.projector, *phones):
                expect(page.get_by_text("cannot reach Redis")).to_be_visible()
            reader = live.device()
            visit(reader, f"{live.home}/pre-class?step=q1")
            expect(answer(reader, "16")).to_contain_text("Correct")
            redis.start()
            for page in (live.projector, *phones):
                expect(page.get_by_text("cannot reach Redis")).to_be_hidden()

        hold_a_class(live, stop_each)
        assert not any("Traceback" in copy.log for copy in copies), [c.log for c in copies]


def test_own_pace_pause_and_back_to_following(app, open_class, faults):  # noqa: F811
    live = open_class(app)
    live.start(*at(STEP))
    phone = live.join()
    found = faults(phone) + faults(live.projector)
    live.press("Own pace")
    live.projector.get_by_role(
        "checkbox", name=lesson("pre-class").step("coefficients").label
    ).check()
    live.press("Start")
    expect(phone.get_by_role("complementary", name="Live class")).to_contain_text("own pace")
    expect(answer(phone, "1.54")).to_contain_text("still the log-odds")
    cells = live.projector.get_by_role("row", name=TITLE).get_by_role("cell")
    expect(cells).to_have_text(["1", "1", "0"])
    found += faults(phone) + faults(live.projector)
    answer(phone, "0.82")
    press(phone, "Next")
    expect(cells).to_have_text(["0", "0", "1"])
    expect(phone.get_by_text("last step for now")).to_be_visible()
    visit(phone, f"{live.home}/pre-class?step=q1")
    expect(phone.locator("h1")).to_have_text(TITLE)
    assert not scrolls_sideways(phone)

    live.press("Pause")
    expect(phone.get_by_role("dialog", name="Paused")).to_be_visible()
    for _ in range(3):
        phone.keyboard.press("Escape")
    expect(phone.get_by_role("dialog", name="Paused")).to_be_visible()
    live.press("Have everyone follow me")
    phone.wait_for_url("**/join?room=*")
    expect(phone.get_by_role("dialog", name="Paused")).to_be_visible()
    live.press("Resume")
    live.press("Reveal")
    expect(live.results).to_contain_text("1 gave the log-odds")
    expect(poll(phone)).to_contain_text("still the log-odds")
    assert found + faults(phone) + faults(live.projector) == []

    for name in ("Own pace", "Check all", "Start"):
        live.press(name)
    last = live.projector.get_by_role("row", name=lesson("pre-class").steps[-1].label)
    expect(last).to_be_in_viewport(ratio=0.9)


def test_a_sent_model_leaves_a_students_own_workbench_alone(app, open_class):
    live = open_class(app)
    phone, projector = live.device(), live.projector
    visit(phone, f"{live.home}/workbench?data=attrition&predictors=Age&threshold=0.7")
    live.start(STEP)
    live.join(phone)
    visit(projector, f"{live.home}/workbench?data=attrition&predictors=MonthlyIncome&threshold=0.2")
    live.press("Send to the class")
    expect(phone.locator("main")).to_contain_text("MonthlyIncome")
    assert threshold(phone) == 0.2
    drag_to(projector, 0.3)
    projector.locator(".od-live-host [data-look=primary]:visible").click()
    expect(slider(phone)).to_have_attribute("aria-valuenow", str(sent := threshold(projector)))
    phone.get_by_role("link", name="Explore a copy").click()
    expect(phone.get_by_text("Your own workbench is untouched")).to_be_visible()
    settle(phone)
    assert (chosen(phone, "Predictors"), threshold(phone)) == (["MonthlyIncome"], sent)
    choose(phone, "Predictors", "OverTime")
    drag_to(phone, 0.4)
    projector.get_by_role("link", name="Slides").click()
    expect(phone.locator("h1")).to_have_text(TITLE)
    button(phone, "Leave").click()
    expect(projector.get_by_text("0 joined")).to_be_visible()
    visit(phone, f"{live.home}/workbench")
    expect(slider(phone)).to_have_attribute("aria-valuenow", "0.7")
    assert chosen(phone, "Predictors") == ["Age"]


def test_two_presenter_tabs_and_a_phone_that_sleeps(app, open_class):
    live = open_class(app)
    live.start(*at(STEP))
    phone, first = live.join(), live.projector
    vote(phone, "1.54")
    live.projector = live.tab(first.context)
    live.projector.goto(f"{live.home}/pre-class?present=1&step=q1")
    expect(live.projector.locator("[data-room]")).to_have_text(live.code)
    expect(phone.locator("h1")).to_contain_text("Q1.")
    button(first, "Bring the class here").click()
    expect(poll(phone).get_by_role("textbox")).to_have_value("1.54")
    phone.goto("about:blank")
    live.press("End")
    download(live.projector, "End and download the summary")
    expect(button(first, "Start a live class")).to_be_visible()
    phone.go_back()
    expect(phone.locator("h1")).to_have_text("This live class has ended.")


def test_a_class_that_was_never_ended_offers_its_summary(app, open_class):
    live = open_class(app)
    live.start(*at(STEP))
    phone, projector = live.join(), live.projector
    vote(phone, "1.54")
    projector.wait_for_function("Object.keys(localStorage).some(key => key.includes('.votes '))")
    secret = projector.evaluate("JSON.parse(localStorage['oddsmith.live.host']).secret")
    backups = projector.evaluate("Object.entries(localStorage).filter(([k]) => /backup/.test(k))")
    # The same class, as if it had been started in 1970 and its server had long forgotten it.
    old = token_hex(16)
    facts = {**Seal.of(secret).opened(dict(backups).values()), OPENED: stamped(0)}
    later = live.device(PROJECTOR)
    later.goto(f"{live.home}/join")
    stored = {"host": json.dumps({"secret": old, "code": code_of(old)})}
    stored["backup.all"] = Seal.of(old).sealed(facts)
    for name, text in stored.items():
        later.evaluate("([k, v]) => localStorage.setItem(k, v)", [f"oddsmith.live.{name}", text])
    later.goto(f"{live.home}/pre-class?present=1")
    expect(later.get_by_text("reached its time limit")).to_be_visible()
    later.reload()
    expect(button(later, "Start a live class")).to_be_visible()
    assert '"log_odds",1.54,1,1' in download(later, "Download its summary")[1].decode()
    expect(later.get_by_text("reached its time limit")).to_be_hidden()


def test_a_phone_draws_the_chart_and_its_controls_are_its_own(app, open_class):
    live = open_class(app)
    live.start("q13")
    phone = live.join()
    expect(phone.locator("[data-figure] .main-svg").first).to_be_visible()
    live.go_to(*at("q13"))
    expect(phone.locator(".scope")).to_contain_text("seed 123")
    phone.get_by_label("Seed").fill("7")
    poll(phone).get_by_role("textbox").fill("0.9")
    expect(phone.locator(".scope")).to_contain_text("seed 7")
    expect(live.projector.locator(".scope")).to_contain_text("seed 123")
    live.projector.get_by_role("spinbutton", name="Seed").fill("5")
    live.projector.keyboard.press("Enter")
    expect(phone.get_by_label("Seed")).to_have_value("5")
    expect(poll(phone).get_by_role("textbox")).to_have_value("0.9")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_a_coding_task_is_a_poll_and_the_code_is_the_students_own(app, open_class):
    coding.installed_r()
    live = open_class(app)
    live.start(*at("q2", "code"))
    phone, code = live.join(), "summary(lm(distance ~ rats, data = airbnb.data)) # rude"
    live.press("Close")
    coding.start(phone, code, "Check my code")
    expect(status(phone)).to_contain_text("Sent.", timeout=coding.PATIENCE_MS)
    live.has_answered(1)
    assert not phone.locator("[data-r-verdict]").count()
    assert [(entry.kind, entry.text) for entry in stored_work(phone)] == [("code", code)]
    live.press("Reveal")
    expect(phone.locator('[data-r-verdict="wrong"]')).to_be_visible()
    expect(live.results).to_contain_text("1 reversed the formula")
    assert "rude" not in live.projector.content()

    # She can mend it afterwards. The vote stands, and each check is saved once.
    wrong, code = code, "linear_model <- lm(rats ~ distance, airbnb.data); summary(linear_model)"
    coding.start(phone, code, "Check my code")
    expect(phone.locator('[data-r-verdict="right"]')).to_be_visible(timeout=coding.PATIENCE_MS)
    expect(live.results).to_contain_text("1 reversed the formula")
    phone.reload()
    expect(poll(phone)).to_contain_text("reversed the formula")
    checks = [Check.in_entry(entry) for entry in stored_work(phone) if entry.kind == "check"]
    assert sorted((c.right, c.is_about(code if c.right else wrong)) for c in checks) == [
        (False, True),
        (True, True),
    ]
    visit(phone, f"{live.home}/pre-class?step=q2")
    expect_code(phone, code)
    expect(phone.locator('[data-r-verdict="right"]')).to_be_visible()
