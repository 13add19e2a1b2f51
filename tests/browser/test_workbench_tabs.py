import csv
import io

import pytest
from playwright.sync_api import expect

from oddsmith.datasets import Dataset
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables import read_file
from oddsmith.topics.html_report import report_html
from tests.browser.driving import counts, settle, tab, visit

pytestmark = pytest.mark.browser


def download(page, label, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def open_report(page, path):
    """Fails unless its five charts are drawn, with no error and no request."""
    seen = []
    page.on("request", lambda request: seen.append(request.url))
    page.on("pageerror", lambda error: seen.append(error))
    page.on("console", lambda message: message.type == "error" and seen.append(message.text))
    page.goto(path.as_uri())
    expect(page.locator(".chart:has(.scatterlayer path), .od-plot")).to_have_count(5)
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
