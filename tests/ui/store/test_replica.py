import json
import random
from collections import Counter

import pytest

from benchmarks.tab import Tab
from oddsmith.ui.store.replica import MOST_UNCONFIRMED_CHARACTERS, Replica

CLICK = {"click": {"button": "Share", "address": "http://localhost/"}}


def news(replica, serial, **parts):
    known = {"page": "page", "session": replica.letter()["session"], "applied": 0}
    empty = {"everything": None, "changes": {}, "requests": {}, "cannotStore": False}
    return known | empty | {"serial": serial} | parts


def loaded(**items):
    replica = Replica()
    replica.hear(news(replica, 1, session=None, everything=items))
    return replica


def pending(replica):
    return {key: text for key, (_, text) in replica.letter()["changes"].items()}


def test_changes_are_repeated_until_the_browser_has_applied_them():
    replica = loaded(old="1", same="2")
    for key, text in [("new", "3"), ("old", None), ("same", "2"), ("absent", None)]:
        replica.write(key, text)
    assert replica.items == {"same": "2", "new": "3"}
    assert pending(replica) == pending(replica) == {"new": "3", "old": None}
    replica.hear(news(replica, 2, applied=1))
    assert pending(replica) == {"old": None}
    replica.hear(news(replica, 3, applied=2))
    assert pending(replica) == {} and replica.letter()["heard"] == 3


def test_what_was_applied_from_another_server_confirms_nothing():
    replica = loaded()
    replica.write("a", "1")
    replica.hear(news(replica, 2, session="the last server", applied=99))
    assert pending(replica) == {"a": "1"}


def test_the_browser_wins_where_both_change_a_key():
    replica = loaded(a="0", b="0")
    replica.write("a", "server")
    replica.write("b", "server")
    replica.hear(news(replica, 2, changes={"a": [2, "browser"], "b": [2, None]}))
    assert replica.items == {"a": "browser"} and pending(replica) == {}


def test_a_change_that_is_heard_twice_does_not_undo_a_later_one():
    replica, change = loaded(), {"a": [2, "browser"]}
    replica.hear(news(replica, 2, changes=change))
    replica.write("a", "server")
    for serial in (2, 3):
        replica.hear(news(replica, serial, changes=change))
        assert replica.items == pending(replica) == {"a": "server"}


def test_old_news_is_ignored_unless_it_is_from_a_new_page():
    replica = loaded()
    replica.hear(news(replica, 5, everything={"a": "later"}))
    replica.hear(news(replica, 4, everything={"a": "earlier"}))
    assert replica.items == {"a": "later"}
    replica.hear(news(replica, 1, page="reloaded", everything={"a": "reloaded"}))
    assert replica.items == {"a": "reloaded"} and replica.letter()["page"] == "reloaded"


def test_defaults_written_before_loading_do_not_overwrite_what_the_browser_held():
    replica = Replica()
    replica.write("threshold", "0.5")
    replica.write("tab", "first")
    assert not replica.letter()["isLoaded"]
    replica.hear(news(replica, 1, session=None, everything={"threshold": "0.3"}))
    assert replica.items == {"threshold": "0.3"} and pending(replica) == {}
    assert replica.letter()["isLoaded"]


def test_reconnecting_keeps_the_changes_that_the_browser_missed():
    replica = loaded(removed="1", gone="1")
    replica.write("missed", "2")
    replica.write("removed", None)
    replica.hear(news(replica, 2, everything={"removed": "1", "typed": "3"}))
    assert replica.items == {"missed": "2", "typed": "3"}
    assert pending(replica) == {"missed": "2", "removed": None}


def test_only_what_this_page_set_is_just_made():
    replica = loaded(old="1")
    replica.write("ours", "2")
    replica.hear(news(replica, 2, changes={"new": [2, "3"], "removed": [2, None]}))
    assert replica.just_made == {"new"}
    replica.write("new", None)
    assert replica.just_made == set()


def test_a_request_is_answered_once_and_the_reply_repeated_until_it_arrives():
    replica = loaded()
    replica.hear(news(replica, 2, requests=CLICK))
    assert replica.requests == CLICK
    replica.reply("click", note="Done.")
    replica.hear(news(replica, 3, requests=CLICK))
    assert replica.requests == {} and replica.letter()["replies"] == {"click": {"note": "Done."}}
    replica.hear(news(replica, 4))
    assert replica.letter()["replies"] == {}


def test_a_confirmation_is_asked_for_only_when_much_is_being_repeated():
    replica = loaded()
    replica.write("a", "x" * (MOST_UNCONFIRMED_CHARACTERS - 1))
    assert not replica.letter()["confirm"]
    replica.write("b", None)
    replica.write("b", "")
    assert replica.letter()["confirm"]
    replica.hear(news(replica, 2, applied=2))
    assert not replica.letter()["confirm"]


def test_the_browser_is_told_what_the_server_believes_about_its_storage():
    replica = loaded()
    for serial, cannot in [(2, True), (3, False)]:
        replica.hear(news(replica, serial, cannotStore=cannot))
        assert replica.cannot_store is replica.letter()["cannotStore"] is cannot


class Line:
    """Like a websocket, it keeps the order. But it loses and repeats messages."""

    def __init__(self):
        self.messages = []

    def send(self, message):
        self.messages.append(json.dumps(message))

    def deliver(self, receive, times=1):
        if self.messages:
            message = self.messages.pop(0)
            for _ in range(times):
                receive(json.loads(message))


class Visit:
    """A tab and a server. `run` does what `connected` does around a page."""

    def __init__(self, stored):
        self.stored, self.up, self.down = stored, Line(), Line()
        self.answered = Counter()
        self.reload()

    def reload(self):
        self.tab = Tab(self.stored, self.up.send)
        self.connect()
        self.run()

    def connect(self):
        self.replica, self.has_cookie = Replica(), bool(self.stored)
        self.up.messages.clear()
        self.down.messages.clear()

    def restart(self):
        self.connect()
        self.tab.tell(everything=True)

    def run(self, news=None, writes=()):
        if news:
            self.replica.hear(news)
        if self.has_cookie and not self.replica.is_loaded:
            return self.down.send(self.replica.letter() | {"isWaiting": True})
        for key, text in writes:
            self.replica.write(key, text)
        for name, asked in list(self.replica.requests.items()):
            self.answered[asked["button"]] += 1
            self.replica.reply(name)
        return self.down.send(self.replica.letter())

    def settle(self):
        self.run()
        for _ in range(1000):
            self.up.deliver(self.run)
            self.down.deliver(self.tab.read)
            if not (self.up.messages or self.down.messages):
                if self.tab.is_answered:
                    return
                self.tab.tell(anyway=True)
        pytest.fail("The two never stop writing to each other.")


def wander(visit, chance, mishaps=()):
    """Gives the last text that either side wrote to each key, and the buttons that were clicked."""
    last, clicks = dict(visit.stored), []
    for turn in range(150):
        side, roll = chance.choice(["browser", "server"]), chance.random()
        key = f"{chance.choice([side, 'both'])} {chance.randrange(3)}"
        text = chance.choice([None, "usual", f"{side} {turn}"])
        if roll < 0.35:
            last[key] = text
            if side == "server":
                visit.run(writes=[(key, text)])
            else:
                visit.tab.put(key, text)
                visit.tab.tell()
        elif roll < 0.4:
            clicks.append(str(turn))
            visit.tab.request(button=str(turn))
        elif roll < 0.44 and mishaps:
            chance.choice(mishaps)()
        elif side == "server":
            visit.up.deliver(visit.run, times=chance.choice([0, 1, 1, 2]))
        else:
            visit.down.deliver(visit.tab.read, times=chance.choice([0, 1, 1, 2]))
    visit.settle()
    return last, clicks


def written_by(side, items):
    return {key: text for key, text in items.items() if key.startswith(side) and text is not None}


def test_lost_repeated_and_crossed_messages_lose_no_change_and_repeat_no_click():
    for seed in range(300):
        visit = Visit({"browser 0": "kept", "server 0": "kept", "both 0": "kept"})
        visit.settle()
        reconnect = [lambda tab=visit.tab: tab.tell(everything=True)]
        last, clicks = wander(visit, random.Random(seed), reconnect)
        assert visit.replica.items == visit.stored, seed
        for side in ("browser", "server"):
            assert written_by(side, visit.stored) == written_by(side, last), seed
        assert visit.answered == Counter(clicks), seed


@pytest.mark.parametrize("stored", [{}, {"browser 0": "kept"}], ids=["newcomer", "returning"])
def test_reloads_and_restarts_lose_nothing_that_the_browser_wrote(stored):
    for seed in range(300):
        visit = Visit(dict(stored))
        last, _ = wander(visit, random.Random(seed), [visit.reload, visit.restart])
        assert visit.replica.items == visit.stored, seed
        assert written_by("browser", visit.stored) == written_by("browser", last), seed
