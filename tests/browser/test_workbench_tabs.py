import csv
import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from oddsmith import compare
from oddsmith.datasets import Dataset
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables import read_file
from oddsmith.topics.html_report import report_html
from oddsmith.ui.workbench.tabs import TABS
from tests.browser.driving import (
    PHONE,
    choose,
    counts,
    drag_to,
    scrolls_sideways,
    settle,
    show_section,
    tab,
    upload,
    visit,
)

pytestmark = pytest.mark.browser


def download(page, label, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def open_report(page, path):
    """Fails unless its six charts are drawn, with no error and no request."""
    seen = []
    page.on("request", lambda request: seen.append(request.url))
    page.on("pageerror", lambda error: seen.append(error))
    page.on("console", lambda message: message.type == "error" and seen.append(message.text))
    page.goto(path.as_uri())
    expect(page.locator(".chart:has(.scatterlayer path), .od-plot")).to_have_count(6)
    assert seen == [path.as_uri()]


def test_the_downloads_hold_what_is_on_screen(app, page, new_page, tmp_path):
    visit(page, f"{app}/workbench?data=rats&threshold=0.3")
    tab(page, "Code")
    matrix = counts(page, "logistic")
    predictions = download(page, "Predictions (CSV)", tmp_path).read_text(encoding="utf-8-sig")
    calls = [row["Logistic call at 0.3"] for row in csv.DictReader(io.StringIO(predictions))]
    assert calls.count("1") == matrix["tp"] + matrix["fp"]
    script = download(page, "R script", tmp_path).read_text(encoding="utf-8")
    assert script.strip() == page.locator("code.language-r").inner_text().strip()
    assert "import statsmodels" in download(page, "Python script", tmp_path).read_text("utf-8")
    report = new_page()
    open_report(report, download(page, "Report (HTML)", tmp_path))
    expect(report.locator("#model")).to_contain_text("Simulated data")
    shown = report.locator("#calls tbody").last.locator("td").all_inner_texts()
    assert list(map(int, shown)) == [matrix[cell] for cell in ("tn", "fn", "fp", "tp")]


def test_a_second_file_survives_a_page_switch(app, page, tmp_path):
    visit(page, f"{app}/workbench?data=rats")
    tab(page, "Predictions")
    page.get_by_text("A second file").click()
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": b"who,distance\n=a,1\nb,\nc,2\n"}
    page.get_by_label("File to predict for").set_input_files(file)
    expect(page.get_by_text("Predicted 2 of 3 rows")).to_be_visible()
    for name in ("Glossary", "Workbench"):
        page.get_by_role("link", name=name).first.click()
        expect(page.locator("h1").first).to_contain_text(name)
        settle(page)
    text = download(page, "Download its predictions", tmp_path).read_text(encoding="utf-8-sig")
    assert [row["who"] for row in csv.DictReader(io.StringIO(text))] == ["'=a", "b", "c"]


def test_text_in_the_report_stays_text(page, tmp_path):
    outcome, predictor = "</title></script><img src=x>", "</script><b>%{y}$a$"
    lines = "".join(f"{i % 3 // 2},{i}\n" for i in range(30))
    data = Dataset.uploaded(read_file(f"{outcome},{predictor}\n{lines}".encode(), "<i>.csv"))
    models = data.both_models(ModelSpec.build(outcome=outcome, positive=1, predictors=[predictor]))
    path = tmp_path / "report.html"
    path.write_text(report_html(models, 0.5, {"R": f"`{predictor}`"}), encoding="utf-8")
    open_report(page, path)
    assert page.title() == f"Predicting whether {outcome} is 1"
    assert page.locator("#curves .od-x-title").first.text_content() == predictor
    assert page.locator("#r pre").inner_text() == f"`{predictor}`"
    assert page.locator("main :is(img, b, i, script):not(.od-area *)").count() == 0


def test_the_fits_their_coefficients_and_the_threshold_are_in_sight_together(app, new_page):
    page = new_page(viewport={"width": 1366, "height": 650})
    visit(page, f"{app}/workbench?data=attrition")
    choose(page, "Predictors", "JobRole", "DistanceFromHome")
    added = page.locator(".st-key-bench-fits").get_by_role("rowheader", name="DistanceFromHome")
    form = page.get_by_role("combobox", name="Predictors")
    for part in (added, form, page.locator(".handle"), *page.locator(".od-plot").all()):
        expect(part).to_be_in_viewport(ratio=0.9)


def test_every_section_fits_a_phone(app, new_page):
    page = new_page(**PHONE)
    visit(page, f"{app}/workbench?data=attrition&predictors=Age&predictors=OverTime")
    for name in ("Data", "Fit and tests", "Predictions", "Report"):
        tab(page, name)
        for section in TABS[name].sections:
            page.get_by_role("tabpanel").get_by_text(section, exact=True).first.click()
            settle(page)
            assert not scrolls_sideways(page), section


def test_every_kind_of_chart_downloads_as_a_picture(app, page):
    visit(page, f"{app}/workbench?data=rats")
    show_section(page, "Fit and tests", "Calibration")
    expect(page.locator(".modebar-btn")).to_have_count(2)
    buttons = page.locator("[data-save], .modebar-btn").all()
    assert len(buttons) == 6
    for button in buttons:
        with page.expect_download() as started:
            button.click()
        picture = Image.open(started.value.path()).convert("HSV")
        colored = np.asarray(picture)[..., 1] > 150
        assert picture.width > 500 and colored.mean() > 0.001, started.value.suggested_filename


def test_the_results_paste_as_a_table_with_no_clipboard_api(app, page):
    page.add_init_script("delete Navigator.prototype.clipboard")
    visit(page, f"{app}/workbench?data=rats")
    tab(page, "Report")
    shown = page.get_by_role("tabpanel").locator("tr").all_inner_texts()
    page.get_by_role("button", name="Copy the table for Word").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    page.set_content("<div contenteditable>.</div>")
    page.locator("div").click()
    page.keyboard.press("Control+V")
    expect(page.locator("table tr")).to_have_count(len(shown))
    assert page.locator("table tr").all_inner_texts() == shown


def test_a_zoomed_axis_still_reaches_every_threshold(app, page):
    random = np.random.default_rng(1)
    x = random.normal(size=5000).round(2)
    y = random.logistic(size=len(x)) < 0.7 * x - 4.3
    raw = "x,y\n" + "".join(f"{a},{int(b)}\n" for a, b in zip(x, y, strict=True))
    visit(page, f"{app}/workbench")
    upload(page, ("rare.csv", raw.encode()))
    choose(page, "Predictors", "x")
    expect(page.locator(".axis span")).to_have_text(["0", "0.025", "0.05", "0.075", "0.1"])
    assert drag_to(page, 0.3) == 0.03
    fit = compare(pd.DataFrame({"x": x, "y": y * 1}), outcome="y", positive=1, predictors=["x"])
    assert counts(page, "logistic") == vars(fit.logistic.confusion(0.03))
    assert drag_to(page, 1.11) == 1
