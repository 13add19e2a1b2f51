"""Drives Debian's Firefox and WebKitGTK, which Playwright cannot, through Selenium."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

from selenium import webdriver
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.support.wait import WebDriverWait

from tests.conftest import program

PATIENCE_SECONDS = 60
SLIDER = '[role=slider][aria-label="Threshold"]'

_FIND = """
const [selector, text] = arguments
const within = root => [...root.querySelectorAll('*')].flatMap(element =>
  element.shadowRoot ? [element, ...within(element.shadowRoot)] : [element])
return within(document).filter(element =>
  element.matches(selector) && (text === null || element.innerText?.trim() === text))
"""
_IS_IDLE = """
const app = document.querySelector('[data-testid="stApp"]')
return app?.dataset.testScriptState === 'notRunning' && !app.querySelector('[data-stale="true"]')
"""


@contextmanager
def _virtual_screen():
    """Gives the name of a display, which Xvfb prints once it is ready."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


def _firefox(proxy, environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.proxy = proxy
    # Firefox would otherwise go around a proxy that refuses it, and look names up itself.
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.proxy.allow_bypass", False)
    options.set_preference("network.dns.disabled", True)
    driver = program("geckodriver", f"{sys.prefix}/gecko/bin/geckodriver")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver, env=environment))


def _webkit(proxy, environment):
    options = webdriver.WebKitGTKOptions()
    options.proxy = proxy
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(options, service)


BROWSERS = {"firefox": _firefox, "webkit": _webkit}


@contextmanager
def launched(name, home):
    """A browser with a new profile in `home`, which can reach only 127.0.0.1."""
    with ExitStack() as stack:
        # A port that is held but not listened on is a proxy that refuses everything.
        dead_end = stack.enter_context(socket.socket())
        dead_end.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{dead_end.getsockname()[1]}"
        proxy = Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "DISPLAY": stack.enter_context(_virtual_screen()),
        }
        driver = stack.enter_context(BROWSERS[name](proxy, environment))
        driver.set_window_size(1366, 900)
        yield Window(driver)


class Window:
    """What a student does and sees. Elements are found inside open shadow roots too."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, message=""):
        redrawn = (StaleElementReferenceException, ElementClickInterceptedException)
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, redrawn)
        return wait.until(lambda _: condition(), message)

    def all(self, selector, text=None):
        return self.driver.execute_script(_FIND, selector, text)

    def find(self, selector, text=None):
        return self.until(lambda: self.all(selector, text), f"no {selector} reads {text}")[0]

    def settle(self):
        self.until(lambda: self.driver.execute_script(_IS_IDLE), "the app is still running")

    def visit(self, url):
        self.driver.get(url)
        self.find("h1")

    def reload(self):
        self.driver.refresh()
        self.find("h1")

    def shows(self, words):
        text = "return document.body.innerText"
        return self.until(lambda: words in self.driver.execute_script(text), f"no “{words}”")

    def centered(self, selector, text=None):
        self.settle()
        element = self.find(selector, text)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def click(self, selector, text=None):
        self.until(lambda: self.centered(selector, text).click() or True, f"{selector} is covered")

    def upload(self, path):
        self.settle()
        self.find("input[type=file]").send_keys(str(path))

    def choose(self, label, option):
        box = f'[role=combobox][aria-label*="{label}"]'
        self.click(box)
        self.find(box).send_keys(option)
        self.click("[role=option]", option)
        self.find(box).send_keys(webdriver.Keys.ESCAPE)

    def answer(self, entry):
        box = 'input[aria-label="Your answer"]'
        self.click(box)
        self.find(box).send_keys(entry)
        self.click("button", "Check")

    def pointer(self):
        return webdriver.ActionChains(self.driver, duration=50)

    def threshold(self):
        return float(self.find(SLIDER).get_dom_attribute("aria-valuenow") or "nan")

    def counts(self, model):
        cells = self.all(f'[data-model="{model}"] [data-cell]')
        return {
            cell.get_dom_attribute("data-cell"): int(cell.get_property("textContent") or -1)
            for cell in cells
        }
