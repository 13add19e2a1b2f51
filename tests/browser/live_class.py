"""What an instructor and her students do in a live class."""

from itertools import cycle

from playwright.sync_api import expect

from tests.browser.driving import PHONE
from tests.browser.projector import PROJECTOR, arrive


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


class LiveClass:
    """A projector and its phones, each in a browser profile of its own.

    Behind nginx, they take turns at the `routes`, which are the cookies that choose a copy.
    """

    def __init__(self, browser, home, routes=()):
        self.browser, self.home, self.routes = browser, home, cycle(routes)
        self.contexts, self.errors = [], []
        self.projector = self.device(PROJECTOR)

    def device(self, kind=PHONE):
        self.contexts.append(self.browser.new_context(**kind))
        self.contexts[-1].set_default_timeout(60_000)
        if route := next(self.routes, None):
            cookie = {"name": "oddsmith_route", "value": route, "url": f"{self.home}/"}
            self.contexts[-1].add_cookies([cookie])
        return self.tab(self.contexts[-1])

    def tab(self, context):
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        return page

    def close(self):
        for context in self.contexts:
            context.close()

    def start(self, step, screen=1, lesson="pre-class"):
        self.projector.goto(f"{self.home}/{lesson}?present=1&step={step}&screen={screen}")
        button(self.projector, "Start a live class").click()
        self.code = self.projector.locator("[data-room]").inner_text()

    def join(self, phone=None):
        phone = phone or self.device()
        phone.goto(f"{self.home}/join?room={self.code}")
        button(phone, "Leave").wait_for()
        return phone

    def press(self, name):
        button(self.projector, name).click()

    def go_to(self, step, screen):
        self.projector.get_by_role("combobox", name="Go to a step").select_option(step)
        for _ in range(screen - 1):
            self.projector.keyboard.press("PageDown")
        arrive(self.projector, step, screen)

    def has_answered(self, count):
        expect(self.projector.locator("[data-answered]")).to_have_text(str(count))

    @property
    def results(self):
        return self.projector.locator(".od-live-shown")


def poll(phone):
    return phone.get_by_role("region", name="Question")


def status(phone):
    return poll(phone).locator("> [role=status]")


def send(phone, entry):
    """Types an entry, or picks the option at a position."""
    if isinstance(entry, int):
        poll(phone).get_by_role("radio").nth(entry).check()
    else:
        poll(phone).get_by_role("textbox").fill(entry)
    poll(phone).get_by_role("button").click()


def vote(phone, entry):
    send(phone, entry)
    expect(status(phone)).to_contain_text("Sent.")
