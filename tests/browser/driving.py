"""What a student does in the browser."""

import json
import re
from contextlib import contextmanager

from playwright.sync_api import expect

from oddsmith.course.progress import Entry

LAPTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=30_000)

_QUIET = """() => {
  const app = document.querySelector('[data-testid="stApp"]')
  const busy = !app || app.dataset.testScriptState !== 'notRunning'
    || app.dataset.testConnectionState !== 'CONNECTED'
    || document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]')
    || document.querySelector('.od-announcer')?.textContent.endsWith('…')
  if (busy || !window.quietSince) window.quietSince = performance.now()
  return performance.now() - window.quietSince > 300 && !(window.quietSince = 0)
}"""
_CODE = "box => box.value ?? [...box.children].map(line => line.textContent).join('\\n')"


def settle(page):
    """Waits until the app has been idle for a moment."""
    page.wait_for_function(_QUIET, polling=25)


@contextmanager
def reconnecting(page):
    """Around something that breaks the connection: waits until the page has run again."""
    page.evaluate(
        """() => {
          const app = document.querySelector('[data-testid="stApp"]')
          window.ranAgain = false
          const note = () => (window.ranAgain ||= app.dataset.testScriptState === 'running')
          new MutationObserver(note).observe(app, { attributes: true })
        }"""
    )
    yield
    page.wait_for_function("window.ranAgain")
    settle(page)


def visit(page, url):
    page.goto(url)
    page.locator("h1").first.wait_for()
    settle(page)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).first.click()
    settle(getattr(scope, "page", scope))


def choose(page, label, *options):
    """Picks in a menu, or adds to a list of choices."""
    for option in options:
        box = page.get_by_role("combobox", name=label).first
        box.click()
        box.fill(option)
        page.get_by_role("option", name=option, exact=True).click()
        settle(page)
    if page.get_by_role("option").count():
        page.keyboard.press("Escape")


def pick_file(page, file, picker=0):
    """`file` is a path, or a name and bytes."""
    if isinstance(file, tuple):
        file = {"name": file[0], "mimeType": "application/octet-stream", "buffer": file[1]}
    page.locator("input[type=file]").nth(picker).set_input_files(file)


def upload(page, file, picker=0):
    with page.expect_response(
        lambda response: "_oddsmith/files" in response.url and response.request.method == "PUT"
    ):
        pick_file(page, file, picker)
    settle(page)


def download(page, name):
    """Clicks at once, whatever is still on its way to the server. Gives the name and the bytes."""
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def shared_link(page):
    page.get_by_role("button", name="Share", exact=True).click()
    dialog = page.get_by_role("dialog", name="Share")
    link = dialog.locator("pre").inner_text()
    dialog.get_by_role("button", name="Close").click()
    return link


def follow_link(page, name):
    page.get_by_role("link", name=name).first.click()
    settle(page)


def reload(page):
    page.reload()
    page.locator("h1").first.wait_for()
    settle(page)


def tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()
    settle(page)


def show_section(page, tab_name, section):
    tab(page, tab_name)
    page.get_by_text(section, exact=True).click()
    settle(page)


def count_as_missing(page, spelling):
    page.get_by_text("Change how it is read").first.click()
    settle(page)
    box = page.get_by_role("combobox", name="count as missing")
    box.click()
    box.press_sequentially(spelling)
    page.get_by_role("option", name=spelling).click()
    settle(page)
    box.blur()


def stored_work(page):
    stored = page.evaluate("({...localStorage})")
    entries = (json.loads(text) for key, text in stored.items() if key.startswith("oddsmith.work."))
    return sorted(map(Entry.from_json, entries), key=lambda entry: entry.at)


def stored_files(page):
    return page.evaluate(
        """async () => {
          const done = asked => new Promise(end => (asked.onsuccess = () => end(asked.result)))
          if (!(await indexedDB.databases()).some(({ name }) => name === 'oddsmith')) return 0
          const database = await done(indexedDB.open('oddsmith'))
          const count = await done(database.transaction('files').objectStore('files').count())
          database.close()
          return count
        }"""
    )


def slider(page):
    return page.get_by_role("slider", name="Threshold")


def threshold(page):
    expect(slider(page)).to_have_attribute("aria-valuenow", re.compile("."))
    return float(slider(page).get_attribute("aria-valuenow"))


def drag_to(page, value):
    slider(page).evaluate("slider => slider.scrollIntoView({block: 'center'})")
    box = slider(page).bounding_box()
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 0.5 * box["width"], y)
    page.mouse.down()
    page.mouse.move(box["x"] + value * box["width"], y, steps=3)
    page.mouse.up()
    return threshold(page)


def chosen(page, label):
    """What a list of choices holds."""
    box = page.get_by_test_id("stMultiSelect").filter(has_text=label)
    return box.locator("[data-tag]").all_inner_texts()


def own_code(page):
    return page.get_by_role("textbox", name="Your R code")


def code_in(page):
    """The editor's text, whether it is CodeMirror or the plain box."""
    return own_code(page).evaluate(_CODE)


def expect_code(page, code):
    box = """document.querySelector('[aria-label="Your R code"]')"""
    page.wait_for_function(f"code => {box} && ({_CODE})({box}) === code", arg=code)


def question(page, question_id="answer"):
    return page.locator(f".st-key-question-{question_id}")


def answer(page, entry, question_id="answer"):
    """Types an entry, or picks the option at a position. Gives the question's box."""
    box = question(page, question_id)
    if isinstance(entry, int):
        box.get_by_role("radiogroup").locator("label").nth(entry).click()
    else:
        box.get_by_role("textbox").fill(entry)
    box.get_by_role("button", name=re.compile("^(Check|Lock in my guess)$")).click()
    settle(page)
    return box


def counts(page, model):
    cell = f'[data-model="{model}"] [data-cell="{{}}"]'
    return {
        name: int(page.locator(cell.format(name)).inner_text()) for name in ("tn", "fp", "fn", "tp")
    }


def scrolls_sideways(page):
    return page.evaluate(
        "[document.documentElement, document.querySelector('.stMain')]"
        ".some(box => box.scrollWidth > box.clientWidth + 1)"
    )
