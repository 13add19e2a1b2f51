"""A short run in Firefox and in WebKit. The other browser tests use Chromium."""

import pytest

from oddsmith import compare, read_table
from oddsmith.datasets.catalog import catalog
from tests.browser.other_browsers import BROWSERS, SLIDER, launched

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
