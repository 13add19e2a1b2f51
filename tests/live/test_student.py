"""What students are shown, and what is made of their work at their own pace."""

import json
from urllib.parse import urlencode

import pytest

from oddsmith.course.code_checks import Check
from oddsmith.course.grading import pose
from oddsmith.course.library import library
from oddsmith.course.progress import Entry
from oddsmith.course.scope import Scope
from oddsmith.course.screens import screens
from oddsmith.live.asking import asking
from oddsmith.live.phone_screen import phone_screen
from oddsmith.live.places import poll_at
from oddsmith.live.plan import Place
from oddsmith.live.store import MemoryStore
from tests.live.classroom import hubs, seated

STEP = "odds-to-probability"


def answer(text, step=STEP, **changes):
    found = library().lessons["pre-class"].step(step)
    where = {"lesson": "pre-class", "step": step, "question": found.questions[0].id}
    where["basis"] = pose(found.questions[0], Scope(found)).basis
    return Entry.new("answer", text, **where | changes).to_json()


@pytest.mark.parametrize("lesson", ["pre-class", "gems", "spam", "attrition", "passing"])
def test_every_screen_is_drawn_and_every_question_is_a_poll(lesson):
    for step in library().lessons[lesson].steps:
        asked = []
        for screen in screens(step):
            place = Place(lesson, step.id, screen=screen.number)
            pieces = phone_screen(place, withheld=False)["pieces"]
            prose = "".join(
                p["html"] for p in pieces if "od-parts" not in p.get("html", "od-parts")
            )
            assert "\\frac" not in prose and "$$" not in prose and "**" not in prose
            if poll := poll_at(place):
                form = asking(poll).form
                asked.append(poll.block)
                offered = [p.get("sets") or p.get("control", {}).get("name") for p in pieces]
                assert not form.get("control") or form["control"] in offered
        assert sorted(asked) == sorted(
            b.id for b in (*step.questions, *step.tasks, *step.experiments)
        )


async def test_a_student_can_move_a_control_for_herself_until_the_instructor_does():
    def shows(text):
        return lambda views: text in json.dumps(views["screen"])

    async with hubs(MemoryStore()) as copies:
        her, (phone, other) = await seated(copies, 2)
        # The log-odds are 2.80 − 2.51 × the distance.
        await phone.ask("try", screen=phone.views["screen"]["id"], controls={"at": 2})
        await phone.sees(shows("2.22"))
        assert not shows("2.22")(other.views)
        await other.vote("0.82")
        await her.move(STEP, controls={"at": 1})
        for each in (phone, other):
            await each.sees(shows("0.29"))
        await her.sees_poll(answered=1)


async def test_withheld_solutions_stay_withheld(monkeypatch):
    monkeypatch.setenv("ODDSMITH_SOLUTIONS_FROM", "2999-01-01")
    async with hubs(MemoryStore()) as copies:
        her, (phone,) = await seated(copies, 1)
        await phone.vote("4.66")
        assert "withheld" in (await her.reveal())["why"]
        assert (await phone.sees_poll(shown="answer"))["mine"]["outcome"] == "wrong"
        assert "gave the odds" in (await her.ask("summary"))["summary"]
        # The last screen is the code.
        await her.move(STEP, screen=99)
        await phone.sees(lambda views: views["screen"]["page"].endswith("99"))
        for kept_back in ("0.823", "plogis", "got it right"):
            assert kept_back not in json.dumps([her.heard, phone.heard])


async def test_at_their_own_pace_she_sees_who_is_where_and_first_tries_are_votes():
    async with hubs(MemoryStore()) as copies:
        her, (stuck, done, elsewhere) = await seated(copies, 3)
        await her.ask("own pace", lesson="pre-class", steps=["coefficients", STEP, "no such"])
        await stuck.sees(lambda views: views["room"]["steps"] == [STEP, "coefficients"])
        slip = answer("1.54")
        await stuck.ask("work", step=STEP, first=[slip], latest=[slip])
        await done.ask("work", step=STEP, first=[slip], latest=[slip])
        await done.ask("work", step="coefficients", first=[answer("0.82")], latest=[answer("0.82")])
        others = [answer("1.54", basis="other data"), answer("3", "q1")]
        await elsewhere.ask("work", step="q1", first=others, latest=others)
        counts = [(1, 1, 1), (1, 0, 0)]
        await her.sees(lambda v: [(r["here"], r["stuck"], r["done"]) for r in v["board"]] == counts)
        await her.sees_poll(answered=2)
        assert "2,2" in (await her.ask("summary"))["summary"].split("gave the log-odds")[1][:40]
        await stuck.ask("leave")
        await her.sees(
            lambda views: (views["room"]["joined"], views["board"][0]["stuck"]) == (2, 0)
        )


async def test_a_forged_check_of_code_cannot_put_words_on_the_projector():
    async with hubs(MemoryStore()) as copies:
        her, (phone,) = await seated(copies, 1, "q2", "code")
        where = phone.views["poll"]["form"]["where"]
        await her.ask("own pace", lesson="pre-class", steps=["q2"])
        check = Check.of("1", False, "rude_words", "rude words").entry(**where).to_json()
        await phone.ask("work", step="q2", first=[check], latest=[check])
        await her.sees_poll(answered=1)
        assert "another way" in (await her.reveal())["picture"]
        await her.ask("summary")
        assert "rude" not in json.dumps(her.heard).lower()


async def test_only_a_model_of_bundled_data_can_be_sent():
    async with hubs(MemoryStore()) as copies:
        her, (phone,) = await seated(copies, 1)
        assert "bundled" in (await her.ask("bench", query="data=upload:mine.csv"))["refusal"]
        model = {"data": "attrition", "predictors": "Age", "threshold": 0.2}
        await her.ask("bench", query=urlencode(model))
        await phone.sees(lambda views: views["room"]["mode"] == "bench")
        assert phone.views["screen"]["pieces"][-1]["start"] == 0.2
        assert phone.views["poll"] is None
