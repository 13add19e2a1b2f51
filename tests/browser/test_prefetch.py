import pytest

from oddsmith.ui.assets import NEEDED_LATER
from tests.browser.driving import press, visit

pytestmark = pytest.mark.browser


def scripts_fetched(page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url.split("/")[-1].split(".")[0]))
    return fetched


def test_a_lesson_loads_its_charts_script_before_the_first_chart(app, page):
    fetched = scripts_fetched(page)
    visit(page, f"{app}/pre-class?step=q12")
    page.evaluate("window.oddsmithPrefetch")
    assert len(NEEDED_LATER) == 7 and {"PlotlyChart", "StreamlitSyntaxHighlighter"} <= set(fetched)
    fetched.clear()
    press(page, "Next")
    page.locator(".js-plotly-plot .trace").first.wait_for()
    assert "PlotlyChart" not in fetched


def test_a_failed_download_does_not_spoil_the_chart(app, page):
    page.route("**/PlotlyChart.*", lambda route: route.abort(), times=1)
    visit(page, f"{app}/pre-class?step=q12")
    page.evaluate("window.oddsmithPrefetch")
    press(page, "Next")
    assert page.locator(".js-plotly-plot .trace").first.bounding_box()


def test_the_workbench_waits_for_a_student_to_open_a_tab(app, page):
    fetched = scripts_fetched(page)
    visit(page, f"{app}/workbench")
    assert page.evaluate("'oddsmithPrefetch' in window") is False
    page.get_by_role("tab", name="Classification").click()
    page.wait_for_function("window.oddsmithPrefetch")
    page.evaluate("window.oddsmithPrefetch")
    assert "PlotlyChart" in fetched
