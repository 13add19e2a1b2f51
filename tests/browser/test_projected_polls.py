"""Every bundled poll fits the projector at its fullest: asked twice, with every mistake made."""

import json
from contextlib import closing

import pytest

from oddsmith.course.content import Question, Task
from oddsmith.course.screens import stops
from oddsmith.live.asking import asking
from oddsmith.live.places import Askable, poll_at
from oddsmith.live.plan import Place, frozen
from tests.browser.live_class import LiveClass, button
from tests.browser.projector import arrive, drawn, faults
from tests.lessons.studying import lesson

pytestmark = pytest.mark.browser

STUDENTS = 200


def ballots(asked, block):
    if isinstance(block, Question):
        posed = asked.posed
        values = [posed.answer, *(mistake.value for mistake in posed.mistakes)]
        return list(posed.options) or [*(f"{100 * value}%" for value in values), "1e9"]
    if isinstance(block, Task):
        made = {example.mistake for example in block.examples} - {"missing"}
        return [frozen(["", True, ""]), *(frozen(["", False, name]) for name in sorted(made))]
    return [f"{step / 20:.2f}" for step in range(21)] if asked.experiment.is_pick else [""]


def fullest(name, step, screen):
    """The poll's id, and what its projector is sent after the second round."""
    asked = asking(poll_at(Place(name, step.id, 0, screen.number)))
    given = ballots(asked, screen.focus)
    votes = tuple((seat, given[seat % len(given)]) for seat in range(1, STUDENTS + 1))
    view = {"round": 2, "shown": "answer", "answered": STUDENTS}
    return asked.poll.id, view | asked.results((votes, votes), True, False)


def with_results(views):
    """Stands in for the votes, which would take 200 phones a second for each poll."""

    def route(socket):
        def relay(text):
            message = json.loads(text)
            if poll := message.get("poll"):
                poll |= views.get(poll["id"], {})
            socket.send(json.dumps(message))

        socket.connect_to_server().on_message(relay)

    return route


@pytest.mark.parametrize("name", ["pre-class", "gems", "spam", "attrition", "passing"])
def test_every_revealed_poll_fits(app, browser, name):
    every = stops(lesson(name), withheld=False)
    polls = [(step, screen) for step, screen in every if isinstance(screen.focus, Askable)]
    views, found = dict(fullest(name, *poll) for poll in polls), {}
    with closing(LiveClass(browser, app)) as room:
        page = room.projector
        page.route_web_socket("**/live/line", with_results(views))
        page.goto(f"{app}/{name}?present=1")
        button(page, "Start a live class").wait_for()
        stage = page.locator(".st-key-slide-stage").bounding_box()
        room.start(every[0][0].id, lesson=name)
        button(page, "Close").click()
        # So the other screens fit as they do without a class.
        assert page.locator(".st-key-slide-stage").bounding_box() == stage
        for stop, (step, screen) in enumerate(every):
            if stop:
                page.keyboard.press("PageDown")
            if not isinstance(screen.focus, Askable):
                continue
            arrive(page, step.id, screen.number)
            drawn(page, f".st-key-screen-{step.id}-{screen.number} .od-crowd")
            found[step.id, screen.number] = faults(page)
            if button(page, "Explain").is_visible():
                button(page, "Explain").dispatch_event("click")
                found[step.id, screen.number, "explained"] = faults(page)
        assert room.errors == []
    assert {where: each for where, each in found.items() if each} == {}
