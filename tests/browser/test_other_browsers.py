"""A short run in Firefox and in WebKit. The other browser tests use Chromium."""

import pytest
from selenium.webdriver import Keys

from oddsmith import compare, read_table
from oddsmith.datasets.catalog import catalog
from tests.browser.coding import installed_r
from tests.browser.other_browsers import BROWSERS, SLIDER, launched
from tests.r.mirror import mirror

pytestmark = pytest.mark.browser
CSV = catalog()["attrition"].path


@pytest.fixture(params=BROWSERS)
def window(request, tmp_path):
    with launched(request.param, tmp_path) as opened:
        yield opened


@pytest.fixture
def fits():
    return compare(read_table(CSV), outcome="Attrition", positive="Yes", predictors=["Age"])


def wait_for_counts(window, fits, threshold):
    expected = {
        kind: vars(getattr(fits, kind).confusion(threshold)) for kind in ("linear", "logistic")
    }
    window.until(
        lambda: {kind: window.counts(kind) for kind in expected} == expected, str(expected)
    )


def upload_fit_and_drag(window, app, fits):
    """Gives the threshold at which the handle was let go."""
    window.visit(f"{app}/workbench")
    window.find(SLIDER)
    window.upload(CSV)
    window.shows("Attrition")
    window.choose("Predictors", "Age")
    wait_for_counts(window, fits, 0.5)

    slider = window.centered(SLIDER)
    tenth = round(slider.rect["width"] / 10)
    window.pointer().click_and_hold(slider).perform()
    for tenths_left in (2, 3, 4):
        window.pointer().move_to_element_with_offset(slider, -tenths_left * tenth, 0).perform()
        window.until(lambda wanted=0.5 - tenths_left / 10: abs(window.threshold() - wanted) < 0.02)
        wait_for_counts(window, fits, window.threshold())
    window.pointer().release().perform()
    dropped = window.threshold()
    assert fits.logistic.confusion(dropped) != fits.logistic.confusion(0.5)
    return dropped


def test_upload_drag_answer_and_reload(window, app, fits):
    dropped = upload_fit_and_drag(window, app, fits)
    window.click("[role=tab]", "Code")
    window.shows(f">= {dropped}")
    window.reload()
    window.until(lambda: window.threshold() == dropped, f"the threshold is not {dropped}")
    wait_for_counts(window, fits, dropped)
    window.shows(f">= {dropped}")

    window.visit(f"{app}/pre-class?step=q1")
    window.shows("0 of 14 answered")
    window.answer("16")
    window.shows("Correct.")
    window.settle()
    window.reload()
    window.shows("Correct.")
    window.shows("1 of 14 answered")


def test_r_runs_draws_is_checked_and_stops_and_reaches_no_other_host(window, app, tmp_path):
    installed_r()

    def start(code, button="Run"):
        window.click(".cm-content")
        keys = window.pointer().key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL)
        keys.send_keys(code).perform()
        window.click("button", button)

    window.visit(f"{app}/pre-class?step=q1")
    start("hist(airbnb.data$rats); hist(airbnb.data$distance)", "Check my code")
    window.find("[data-r-verdict=right]")
    assert len(window.all("[data-r-output] canvas")) == 2
    start("repeat print(6 * 7)")
    window.shows("[1] 42")
    window.click("button", "Stop")
    window.shows("Stopped.")
    with mirror(tmp_path) as other:
        address = f"{other.url}/_oddsmith/r/status"
        start(f"webr::eval_js(\"import('{address}').catch(Boolean); typeof indexedDB\")")
        window.shows('[1] "undefined"')
        start(f'read.csv("{address}")')
        window.shows("cannot reach the internet")
        start(f'readLines("{app}/_stcore/health")')
        window.shows("Error in file(con")
        assert other.asked == []
