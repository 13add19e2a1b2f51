"""The rules of a room, on both stores.

The usual question asks for the probability at log-odds of 1.54: plogis(1.54) is 0.823 in R, and
exp(1.54) is 4.66.
"""

import asyncio
import csv
import io
import json
import re
import time

import pytest

from benchmarks.serving import RedisServer
from oddsmith.basics import limits
from oddsmith.live.facts import stamped
from oddsmith.live.keys import Seal
from oddsmith.live.redis_store import RedisStore
from oddsmith.live.store import MemoryStore
from tests.conftest import program
from tests.live.classroom import hubs, instructor, seated, student


def rows(text):
    return csv.DictReader(io.StringIO(text.lstrip("\ufeff")))


async def summary(her):
    """The counts that are not 0, by round and by what was given."""
    found = rows((await her.ask("summary"))["summary"])
    counts = {
        (int(row["round"]), row["id"] or row["result"]): int(row["students"]) for row in found
    }
    return {key: count for key, count in counts.items() if count}


async def test_one_device_is_one_vote_and_a_change_replaces_it(stores):
    async with hubs(*stores()) as copies:
        her, (first, second) = await seated(copies, 2)
        other_tab = student(
            f" {her.code[:3].lower()} {her.code[3:]}", device=first.greeting["device"]
        )
        assert not await other_tab.connect(copies[0])
        for phone, entry in [(first, "4.66"), (second, "1.54"), (other_tab, "0.823")]:
            assert not await phone.vote(entry)
        await first.sees_poll(mine={"entry": "0.823"})
        await her.sees_poll(answered=2)
        assert her.views["room"]["joined"] == 2
        assert await summary(her) == {(1, "got it right"): 1, (1, "log_odds"): 1}


async def test_nothing_is_given_away_before_the_reveal(stores):
    async with hubs(*stores()) as copies:
        her, (right, wrong, percent) = await seated(copies, 3)
        # 82.3 is right but for its sign, and to say so would be a verdict.
        for phone, entry in [(right, "0.82"), (wrong, "4.66"), (percent, "82.3")]:
            assert not await phone.vote(entry)
        assert "one number" in await wrong.vote("<b>rude</b>")
        await her.sees_poll(answered=3)
        for browser in (her, right, wrong, percent):
            for secret in ("0.823", "Correct", "Those are the odds", "picture", "rude"):
                assert secret not in json.dumps(browser.heard)
        assert "4.66" not in json.dumps(her.heard)
        assert her.greeting["secret"] not in json.dumps([her.heard, right.heard])

        await her.reveal("votes")
        shown = await wrong.sees_poll(shown="votes")
        assert shown["mine"] == {"entry": "4.66"}
        assert "got it right" not in shown["picture"] and not shown["why"]
        assert "gave the odds" in (await her.reveal())["picture"]
        assert "Those are the odds" in (await wrong.sees_poll(shown="answer"))["mine"]["verdict"]
        assert (await right.sees_poll(shown="answer"))["mine"]["outcome"] == "right"


async def test_no_vote_counts_while_paused_after_the_reveal_or_for_another_round(stores):
    async with hubs(*stores()) as copies:
        her, (phone, late) = await seated(copies, 2)
        await phone.vote("1.54")
        await her.ask("pause", paused=True)
        assert "paused" in await late.vote("0.82")
        await her.ask("pause", paused=False)
        await her.reveal()
        assert "closed" in await late.vote("0.82")
        assert "closed" in await phone.vote("0.82")
        for _ in "a double click":
            await her.about_poll("ask again", round=1)
        await phone.sees_poll(round=2, mine=None, shown="")
        assert "last round" in await late.vote("0.82", round=1)
        assert not await phone.vote("0.82")
        await her.sees_poll(round=2, answered=1)
        assert await summary(her) == {(1, "log_odds"): 1, (2, "got it right"): 1}


async def test_votes_that_race_the_reveal_are_counted_just_if_they_were_accepted(stores):
    async with hubs(*stores()) as copies:
        her, phones = await seated(copies, 30)
        early, late = (
            [phone.vote("0.82") for phone in half] for half in (phones[:15], phones[15:])
        )
        refusals = await asyncio.gather(*early, her.about_poll("reveal", shown="answer"), *late)
        await her.sees_poll(shown="answer", answered=refusals.count(None) - 1)


async def test_seats_are_all_different_and_an_experiment_keeps_them(stores):
    async with hubs(*stores()) as copies:
        _, phones = await seated(copies, 12, "luck", "splits")
        await asyncio.gather(*(phone.vote("") for phone in phones))
        for phone in phones:
            await phone.sees(lambda views: views["poll"]["mine"])
        results = [phone.views["poll"]["mine"]["own"] for phone in phones]
        assert len(set(results)) == 12
        await phones[0].connect(copies[0])
        assert phones[0].views["poll"]["mine"]["own"] == results[0]


async def test_asking_again_draws_afresh_and_recalls_the_last_round():
    async with hubs(MemoryStore()) as copies:
        her, phones = await seated(copies, 3, "luck", "splits")
        told, pictures = [], []
        for number in (1, 2):
            for phone in phones:
                await phone.sees_poll(round=number)
                await phone.vote("")
                await phone.sees(lambda views: views["poll"]["mine"])
                told += re.findall(r"seed (\d+)", phone.views["poll"]["mine"]["own"])
            pictures.append((await her.reveal())["picture"])
            await her.about_poll("ask again")
            await her.sees_poll(round=number + 1)
        assert len(set(told)) == 6
        assert ["Last round" in picture for picture in pictures] == [False, True]
        assert sorted(row["seed"] for row in rows((await her.ask("summary"))["summary"])) == sorted(
            told
        )


async def test_a_pick_has_no_cost_until_the_reveal():
    async with hubs(MemoryStore()) as copies:
        her, (phone,) = await seated(copies, 1)
        await her.move("two-cutoffs", "thresholds", "passing")
        await phone.sees_poll(id=her.views["poll"]["id"])
        await phone.vote("0.5")
        assert await her.about_poll("reveal", shown="arrivals")
        assert "from 0.50 to 0.50" in (await her.reveal("votes"))["picture"]
        await phone.sees_poll(shown="votes", mine={"entry": "0.5"})
        for kept_back in ("Cheapest", "which cost", "came within"):
            assert kept_back not in json.dumps([her.heard, phone.heard])
        assert "Cheapest" in (await her.reveal())["picture"]
        assert "which cost" in (await phone.sees_poll(shown="answer"))["mine"]["picture"]


async def test_the_code_alone_cannot_steer_and_rooms_are_apart(stores):
    async with hubs(*stores()) as copies:
        her, (phone,) = await seated(copies, 1)
        other, (outsider,) = await seated(copies, 1)
        assert await instructor(code=her.code).connect(copies[-1]) == "refused"
        for command in ("end", "summary", "follow"):
            assert "refusal" in await phone.ask(command)
        assert await phone.about_poll("reveal", shown="answer")
        await outsider.vote("0.82")
        await other.sees_poll(answered=1)
        await other.reveal()
        # What one room sealed is nothing in another.
        phone.kept |= outsider.kept | other.kept
        await phone.connect(copies[0])
        assert await summary(her) == {}
        assert not await phone.vote("0.82")


async def test_facts_that_an_instructor_forges_stop_no_other_room(redis):
    async with hubs(RedisStore(redis.url), RedisStore(redis.url)) as copies:
        her, (phone,) = await seated(copies, 1)
        forger, (hers,) = await seated(copies, 1)
        forger.kept["forged"] = Seal.of(forger.greeting["secret"]).sealed({"votes|": stamped(1)})
        await forger.connect(copies[0])
        assert await hers.is_turned_away() == "refused"
        await her.reveal()
        await phone.sees_poll(shown="answer")


async def test_a_restart_brings_back_the_rounds_the_votes_and_nothing_else(stores):
    async with hubs(*stores()) as copies:
        her, (awake, asleep, sly) = await seated(copies, 3)
        await asleep.vote("4.66")
        await sly.vote("0.82")
        withdrawn = dict(sly.kept)
        await sly.vote("1.54")
        await her.sees_poll(answered=2)
        await her.reveal()
        await her.about_poll("ask again")
        # She is handed the whole room as she connects, and every second after that.
        her.kept.clear()
        await her.connect(copies[0])
        await her.sees(lambda _: any(name.startswith("votes") for name in her.kept))
        her.hang_up()
        await awake.sees_poll(round=2)
        await awake.vote("0.82")
        for phone in (awake, asleep, sly):
            phone.hang_up()
    async with hubs(*stores()) as copies:
        assert await awake.connect(copies[-1]) == "absent"
        assert await instructor(code=her.code).connect(copies[-1]) == "refused"
        assert not await her.connect(copies[0])
        sly.kept = withdrawn | {"forged": "0" * 100, "odd": 5}
        for phone in (awake, sly):
            assert not await phone.connect(copies[-1])
        await her.sees_poll(round=2, answered=1)
        assert await summary(her) == {(1, "odds"): 1, (1, "log_odds"): 1, (2, "got it right"): 1}
        assert her.views["room"]["joined"] == 3


async def test_an_ended_room_is_gone_and_no_phone_brings_it_back(stores):
    started = stores()
    async with hubs(*started) as copies:
        her, (awake, asleep) = await seated(copies, 2)
        await asleep.vote("0.82")
        asleep.hang_up()
        await her.ask("end")
        assert await awake.is_turned_away() == "ended"
        assert [await each.connect(copies[-1]) for each in (asleep, her)] == ["ended"] * 2
        assert list(await started[0].read(her.code)) == ["room|"]
    async with hubs(*stores()) as copies:
        assert await asleep.connect(copies[0]) == "absent"


async def test_rooms_and_students_are_limited(stores, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROOMS", 2)
    monkeypatch.setattr(limits, "MAX_ROOM_STUDENTS", 2)
    async with hubs(*stores()) as copies:
        her, phones = await seated(copies, 2)
        third = student(her.code)
        assert await third.connect(copies[0]) == "refused"
        assert "holds 2 students" in third.views["away"]["text"]
        assert not await phones[0].connect(copies[0])
        assert [await instructor().connect(copies[-1]) for _ in range(2)] == [None, "refused"]
        await her.ask("end")
        assert not await instructor().connect(copies[-1])


async def test_guessing_opening_and_tapping_are_limited(monkeypatch):
    for rate, most in {"WRONG_CODE": 2, "ROOM_OPENING": 1, "STUDENT_MESSAGE": 3}.items():
        monkeypatch.setattr(limits, f"{rate}_RATE", (most, 600))
    async with hubs(MemoryStore()) as (hub,):
        her, (phone,) = await seated([hub], 1)
        assert await instructor().connect(hub) == "refused"
        assert not await instructor(address="elsewhere").connect(hub)
        assert await student("not a code").connect(hub) == "refused"
        tries = ["BBBBBB", "BBBBBB", "CCCCCC", "DDDDDD", her.code]
        assert [await student(c).connect(hub) for c in tries] == ["absent"] * 3 + ["wait"] * 2
        assert not await phone.connect(hub)
        assert not await student(her.code, address="elsewhere").connect(hub)
        assert [bool(await phone.vote("1")) for _ in range(4)] == [False] * 3 + [True]


async def test_a_room_does_not_outlive_its_hours_even_in_a_restart(monkeypatch):
    async with hubs(MemoryStore()) as copies:
        her, _ = await seated(copies, 0)
    monkeypatch.setattr(limits, "MAX_ROOM_SECONDS", 0)
    async with hubs(MemoryStore()) as (hub,):
        assert await her.connect(hub) == "ended"
        assert "summary" not in her.views


@pytest.mark.parametrize("is_connected", [True, False])
async def test_a_class_that_runs_out_of_time_leaves_its_summary(monkeypatch, is_connected):
    async with hubs(MemoryStore()) as (hub,):
        her, (phone,) = await seated([hub], 1)
        await phone.vote("1.54")
        await her.sees(lambda _: any(name.startswith("votes") for name in her.kept))
        later = time.time() + limits.MAX_ROOM_SECONDS + 1
        monkeypatch.setattr(time, "time", lambda: later)
        await (her.ask("ping") if is_connected else her.connect(hub))
        assert await her.is_turned_away() == "ended"
        assert [row["id"] for row in rows(her.views["summary"]) if row["students"] == "1"] == [
            "log_odds"
        ]
        await phone.ask("ping")
        assert await phone.is_turned_away() == "ended" and "summary" not in phone.views


async def test_a_room_that_is_full_of_answers_refuses_more_and_keeps_the_rest(monkeypatch):
    async with hubs(MemoryStore()) as copies:
        her, (first, second) = await seated(copies, 2)
        await first.vote("1.54")
        monkeypatch.setattr(limits, "MAX_ROOM_BYTES", 100)
        assert "as many answers" in await second.vote("0.82")
        assert await summary(her) == {(1, "log_odds"): 1}


async def test_redis_down_is_explained_at_the_start_and_midway_and_the_room_returns(capsys):
    redis = RedisServer(program("redis-server"))

    async def is_let_in(browser):
        async with asyncio.timeout(60):
            while await browser.connect(hub):
                await asyncio.sleep(0.1)

    async with hubs(RedisStore(redis.url)) as (hub,):
        her = instructor()
        assert await her.connect(hub) == "wait"
        assert "cannot reach Redis" in her.views["away"]["text"]
        with redis:
            await is_let_in(her)
            await her.move("odds-to-probability")
            await is_let_in(phone := student(her.code))
            await phone.vote("1.54")
        assert [await each.is_turned_away() for each in (her, phone)] == ["wait"] * 2
        with redis:
            await is_let_in(her)
            await is_let_in(phone)
            await her.sees_poll(answered=1)
    log = capsys.readouterr().err
    assert log.count("Redis cannot be reached") == log.count("Redis is back") == 2


@pytest.mark.parametrize("junk", [None, -1, 10**18, "x" * 70, "", [], [None], {}, {"": []}, 1.5])
async def test_a_message_that_makes_no_sense_harms_nothing(junk):
    async with hubs(MemoryStore()) as copies:
        her, (phone,) = await seated(copies, 1)
        await phone.ask("try", screen=her.views["room"]["place"], controls={"at": junk})
        await phone.ask("work", step="", first=junk, latest=junk)
        await phone.ask("editor", entries=junk)
        assert await phone.vote(junk)
        for name in ("lesson", "step", "variant", "screen", "picture", "controls"):
            await her.move("q1", **{name: junk})
        assert "refusal" in await her.ask("own pace", lesson="pre-class", steps=junk)
        assert "refusal" in await her.ask("bench", query=junk)
        await her.move("odds-to-probability")
        await phone.sees_poll(id=her.views["poll"]["id"])
        assert not await phone.vote("0.82")
        assert await instructor(secret=junk).connect(copies[0]) == "refused"
        assert await student(junk).connect(copies[0]) == "refused"
