"""What a student does with R."""

from playwright.sync_api import expect

from oddsmith.r.cache import Cache
from tests.browser.driving import own_code
from tests.conftest import lacking, program

# R starts slowly on a busy machine.
PATIENCE_MS = 90_000


def installed_r():
    if not Cache.chosen().holds():
        lacking("webR (`oddsmith install-r`)")
    return Cache.chosen()


def on_plain_http(browser):
    """A Chromium in which class.test is this machine, and so is not a secure context."""
    chromium = program("chromium", "chromium-browser", "google-chrome")
    rule = "--host-resolver-rules=MAP class.test 127.0.0.1"
    return browser.browser_type.launch(executable_path=chromium, args=[rule])


def start(page, code, button="Run"):
    if code is not None:
        own_code(page).fill(code)
    page.get_by_role("button", name=button, exact=True).click()


def finished(page):
    output = page.locator("[data-r-output]")
    expect(output).to_have_attribute("aria-busy", "false", timeout=PATIENCE_MS)
    return output


def run(page, code=None):
    """Gives the text of the output."""
    start(page, code)
    return finished(page).inner_text().strip()


def check(page, code=None):
    """Gives the verdict's box."""
    start(page, code, "Check my code")
    verdict = page.locator("[data-r-verdict]")
    verdict.wait_for(timeout=PATIENCE_MS)
    return verdict


def stop(page):
    page.get_by_role("button", name="Stop", exact=True).last.click()
    return finished(page)
