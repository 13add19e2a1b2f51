"""What students do in class. Each activity yields one action at a time, for ever."""

import json
import random
from collections.abc import Awaitable, Callable, Iterator, Mapping
from itertools import cycle
from urllib.parse import urlencode

from benchmarks.client import Client
from benchmarks.measuring import NOT_PREDICTORS
from oddsmith.course.library import library

Actions = Iterator[Awaitable[None]]
Activity = Callable[[Client, random.Random], Actions]
MOST_PREDICTORS = 10
TABS = ["Coefficients"] * 3 + ["Meaning", "Judge", "Rows", "Checks", "What if", "Data", "Code"]


def _work_on_the_screen(client: Client, chance: random.Random) -> Actions:
    for slider in client.find("slider")[:1]:
        value = chance.choice([slider.proto.min, slider.proto.max])
        yield client.change("move a control", slider, double_array_value={"data": [value]})
    for _ in range(2):
        for box in client.find("text_input", "Your answer"):
            client.set(box, string_value=f"{chance.random():.2f}")
        for choice in client.find("radio", "Your answer"):
            client.set(choice, string_value=chance.choice(choice.proto.options))
        if checks := client.find("button", "Check") + client.find("button", "guess"):
            yield client.press("answer", chance.choice(checks))


def lesson(client: Client, chance: random.Random) -> Actions:
    while True:
        name = chance.choice(["pre-class"] * 4 + list(library().lessons))
        steps = library().lessons[name].steps
        start = chance.randrange(len(steps) // 2)
        yield client.open("open a page", name, f"step={steps[start].id}")
        for _ in steps[start + 1 :]:
            yield from _work_on_the_screen(client, chance)
            yield client.press("next step", client.find("button", "Next")[0])


def practice(client: Client, chance: random.Random) -> Actions:
    yield client.open("open a page", "practice")
    while True:
        yield from _work_on_the_screen(client, chance)
        yield client.press("next problem", client.find("button", "Next problem")[0])


def _explore(client: Client, chance: random.Random, chosen: list[str]) -> Actions:
    while True:
        (menu,) = client.find("multiselect", "Predictors")
        others = [name for name in menu.proto.options if name not in (*chosen, *NOT_PREDICTORS)]
        chosen = [*chosen[: 1 if len(chosen) >= MOST_PREDICTORS else None], chance.choice(others)]
        yield client.change("refit", menu, string_array_value={"data": chosen})
        (panel,) = client.find("bidi_component", "threshold")
        settled = {"token": json.loads(panel.proto.json)["token"], "step": chance.randrange(1001)}
        yield client.change(
            "release the threshold", panel, json_value=json.dumps({"settled": settled})
        )
        (tabs,) = client.find("tabs", "bench-tabs")
        yield client.change("open a tab", tabs, string_value=chance.choice(TABS))


def workbench(client: Client, chance: random.Random) -> Actions:
    yield client.open("open a page", "workbench")
    yield from _explore(client, chance, ["Online boarding"])


def own_file(make: Callable[[random.Random], bytes]) -> Activity:
    def activity(client: Client, chance: random.Random) -> Actions:
        yield client.open("open a page", "workbench")
        yield client.upload("upload", "mine.csv", make(chance))
        yield from _explore(client, chance, [])

    return activity


def at_the_limits(files: Mapping[str, tuple[bytes, list[str]]]) -> Activity:
    """Uploads each file in turn, fits the given predictors and asks for the code."""

    def activity(client: Client, chance: random.Random) -> Actions:
        yield client.open("open a page", "workbench")
        for name, (raw, chosen) in cycle(files.items()):
            yield client.upload(f"{name}: upload", name, raw)
            (menu,) = client.find("multiselect", "Predictors")
            yield client.change(f"{name}: fit", menu, string_array_value={"data": chosen})
            (tabs,) = client.find("tabs", "bench-tabs")
            yield client.change(f"{name}: code", tabs, string_value="Code")

    return activity


def one_link(client: Client, chance: random.Random) -> Actions:
    """The instructor shares a model that is new to the server, and goes through its tabs."""
    link = urlencode({"predictors": ["Age", "Class", "Seat comfort", "Cleanliness"]}, doseq=True)
    yield client.open("open a page", "workbench", link)
    for tab in cycle(["Checks", "Code", "Meaning", "Judge"]):
        (tabs,) = client.find("tabs", "bench-tabs")
        yield client.change("open a tab", tabs, string_value=tab)
