"""What students do in class. Each activity yields one action at a time, for ever."""

import random
from collections.abc import Awaitable, Callable, Iterator, Mapping
from itertools import cycle
from urllib.parse import urlencode

from benchmarks.client import Client, Element
from benchmarks.measuring import NOT_PREDICTORS
from oddsmith.course.library import library

Actions = Iterator[Awaitable[None]]
Activity = Callable[[Client, random.Random], Actions]
MOST_PREDICTORS = 10
CHECKS = ("Check", "Lock in my guess")
OTHER_TABS = ["Data", "Fit and tests", "Diagnostics", "Classification", "Predictions", "Report"]
TABS = ["Coefficients"] * 3 + [*OTHER_TABS, "Code"]


def _work_on_the_screen(client: Client, chance: random.Random) -> Actions:
    for slider in client.find("slider")[:1]:
        value = chance.choice([slider.proto.min, slider.proto.max])
        yield client.change("move a control", slider, double_array_value={"data": [value]})
    for _ in range(2):
        buttons = [each for each in client.parts("button") if each.data["label"] in CHECKS]
        if checks := client.parts("answer") + buttons:
            yield _answer(client, chance, chance.choice(checks))


async def _answer(client: Client, chance: random.Random, check: Element) -> None:
    if check.data["part"] == "button":
        await client.press("answer", check)
        return
    # The page ignores a try that repeats the last.
    options = check.data["options"] or [f"{number / 100:.2f}" for number in range(100)]
    text = chance.choice([option for option in options if option != check.data["last"]["text"]])
    if check.data["options"]:
        # Streamlit draws the options, so picking one is a rerun of its own.
        (radio,) = [each for each in client.find("radio") if each.path[:-1] == check.path[:-1]]
        label = radio.proto.options[options.index(text)]
        await client.change("pick an option", radio, string_value=label)
    await client.answer("answer", check, text)


def _open_tab(client: Client, action: str, name: str) -> Awaitable[None]:
    return client.change(action, client.find("tabs", "kept")[0], string_value=name)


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
        threshold = {panel.data["keptAs"]: chance.randrange(1001) / 1000}
        yield client.store("release the threshold", threshold)
        yield _open_tab(client, "open a tab", chance.choice(TABS))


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
            yield _open_tab(client, f"{name}: code", "Code")

    return activity


def one_link(client: Client, chance: random.Random) -> Actions:
    """The instructor shares a model that is new to the server, and goes through its tabs."""
    link = urlencode({"predictors": ["Age", "Class", "Seat comfort", "Cleanliness"]}, doseq=True)
    yield client.open("open a page", "workbench", link)
    for tab in cycle(["Diagnostics", "Code", "Fit and tests", "Classification"]):
        yield _open_tab(client, "open a tab", tab)
