import json
import random

import pytest
from playwright.sync_api import expect

from oddsmith import compare, read_table
from oddsmith.basics.wording import number
from oddsmith.datasets.catalog import catalog
from tests.browser.driving import (
    PHONE,
    choose,
    count_as_missing,
    counts,
    settle,
    shared_link,
    show_section,
    slider,
    tab,
    threshold,
    upload,
    visit,
)

pytestmark = pytest.mark.browser
# One beside the curves, and one for each model in the tab.
COEFFICIENT_TABLES = 3


@pytest.fixture(params=["stand-in", "original"])
def airline(request):
    if request.param == "original":
        return request.getfixturevalue("shared") / "course-data" / "airline_satisfaction.csv"
    return catalog()["airline"].path


def test_upload_pick_predictors_and_drag(app, page, airline):
    visit(page, f"{app}/workbench")
    expect(slider(page)).to_be_in_viewport()
    upload(page, airline)
    predictors = ["Age", "Class", "Flight Distance", "Seat comfort"]
    choose(page, "Predictors", *predictors)
    fits = compare(
        read_table(airline), outcome="satisfaction", positive="satisfied", predictors=predictors
    )

    slider(page).scroll_into_view_if_needed()
    box = slider(page).bounding_box()
    y, changes = box["y"] + box["height"] / 2, 0
    page.mouse.move(box["x"] + 0.1 * box["width"], y)
    page.mouse.down()
    before = counts(page, "logistic")
    for move in range(1, 81):
        page.mouse.move(box["x"] + (0.1 + 0.008 * move) * box["width"], y)
        page.evaluate("new Promise(requestAnimationFrame)")
        now = counts(page, "logistic")
        assert now == vars(fits.logistic.confusion(threshold(page)))
        changes, before = changes + (now != before), now
    assert changes >= 60
    page.mouse.up()
    settle(page)
    dropped = threshold(page)

    page.get_by_role("link", name="Glossary").click()
    expect(page.get_by_role("heading", name="Glossary")).to_be_visible()
    page.get_by_role("link", name="Workbench").click()
    expect(slider(page)).to_have_attribute("aria-valuenow", str(dropped))
    assert counts(page, "linear") == vars(fits.linear.confusion(dropped))
    tab(page, "Code")
    expect(page.get_by_text(f">= {dropped}").first).to_be_visible()


@pytest.mark.parametrize("case_id", ["aktienkauf", "dollars", "stata"])
def test_real_files_give_rs_answers(app, page, shared, case_id):
    cases = json.loads((shared / "uploads" / "cases.json").read_text())
    (case,) = (case for case in cases if case["id"] == case_id)
    visit(page, f"{app}/workbench")
    upload(page, shared / "uploads" / case["file"])
    choose(page, "Outcome", case["outcome"])
    choose(page, "Positive level", case["positive"])
    choose(page, "Predictors", *map(str.strip, case["predictors"]))
    assert counts(page, "logistic") == case["confusion_at_half"]
    for estimate in case["glm_coefficients"].values():
        expect(page.get_by_role("cell", name=number(estimate, 4), exact=True)).to_be_visible()


def test_what_cannot_be_read_or_fitted_is_explained_and_loses_nothing(app, page, new_page):
    visit(page, f"{app}/workbench")
    rows = "".join(f"{i},7,{i % 3},{'yes' if i > 9 else 'no'}\n" for i in range(20))
    upload(page, ("private.csv", f"secret,same,noise,won\n{rows}".encode()))
    choose(page, "Predictors", "secret")
    expect(page.get_by_text("won is yes in every row where secret is above 9")).to_be_visible()
    expect(page.get_by_role("cell", name="no estimate")).to_have_count(2)
    upload(page, ("notes.pdf", b"%PDF-1.7\n\x00\x01\x02"))
    expect(page.locator(".od-warning").first).to_contain_text("PDF")
    expect(page.get_by_role("rowheader", name="secret")).to_have_count(COEFFICIENT_TABLES)
    choose(page, "Predictors", "same")
    expect(page.get_by_text("same is constant")).to_be_visible()

    stranger = new_page()
    visit(stranger, f"{app}/workbench")
    stranger.get_by_role("combobox", name="Data").click()
    expect(stranger.get_by_role("option")).to_have_count(len(catalog()))


def test_a_student_can_correct_the_reading(app, page):
    visit(page, f"{app}/workbench")
    rows = "".join(f"{-99 if i < 3 else i % 7},{i % 2}\n" for i in range(30))
    upload(page, ("survey.csv", f"score,won\n{rows}".encode()))
    choose(page, "Predictors", "score")
    count_as_missing(page, "-99")
    expect(page.get_by_text("3 of 30 rows were left out")).to_be_visible()


AWKWARD = [
    "![x](http://127.0.0.1:9/x.png)",
    "$a$",
    "<b>",
    "%{y}",
    '"); system("x',
    "=1+1",
    "<img src=http://127.0.0.1:9/y.png>",
    ":material/home: :smile:",
]


def test_awkward_headers_and_levels_stay_text(app, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    generator, levels = random.Random(1), AWKWARD[0:1] + AWKWARD[6:7]
    table = [[*AWKWARD, "**won**"]] + [
        [*(str(generator.randint(0, 50)) for _ in AWKWARD[:-1]), *generator.choices(levels, k=2)]
        for _ in range(80)
    ]
    text = "\n".join(",".join('"' + cell.replace('"', '""') + '"' for cell in row) for row in table)
    visit(page, f"{app}/workbench")
    upload(page, ("![f](x).csv", text.encode()))
    choose(page, "Predictors", *AWKWARD[3:], *AWKWARD[:3])
    for header in AWKWARD[:-1]:
        expect(page.get_by_role("rowheader", name=header, exact=True)).to_have_count(
            COEFFICIENT_TABLES
        )
    expect(page.locator(".od-plot").get_by_text("%{y}", exact=True)).to_have_count(2)
    expect(page.locator('[data-model="linear"]').get_by_text(levels[0]).first).to_be_visible()
    page.get_by_text("Transforms and interactions").click()
    for name in page.get_by_role("tab").all_inner_texts():
        tab(page, name)
        expect(page.locator(".stMain .katex, .stMain img:not(.od-plot img)")).to_have_count(0)
    show_section(page, "Predictions", "One row")
    for header in AWKWARD[:-1]:
        expect(
            page.get_by_test_id("stWidgetLabel").get_by_text(header, exact=True).first
        ).to_be_visible()
    assert [url for url in requests if not url.startswith((app, "blob:", "data:"))] == []


def test_a_shared_link_opens_the_same_model_and_threshold(app, page, new_page):
    visit(page, f"{app}/workbench")
    choose(page, "Data", "Employee attrition")
    choose(page, "Predictors", "Age")
    page.get_by_text("Score on a test split").click()
    page.get_by_text("Transforms and interactions").click()
    settle(page)
    choose(page, "Use Age", "log(x)")
    page.get_by_role("textbox", name="Exact value").fill("0.237")
    page.keyboard.press("Enter")
    student, link = new_page(), shared_link(page)
    visit(student, link)
    assert (threshold(student), counts(student, "logistic")) == (0.237, counts(page, "logistic"))
    expect(student.get_by_role("rowheader", name="log(Age)")).to_have_count(COEFFICIENT_TABLES)
    expect(student.get_by_text("294 test rows").first).to_be_visible()
    visit(student, link + "&predictors=Shoe")
    expect(student.get_by_text("ignored: Shoe")).to_be_visible()
    assert counts(student, "logistic") == counts(page, "logistic")


def test_a_touch_drag_at_phone_width(app, new_page):
    page = new_page(**PHONE)
    visit(page, f"{app}/workbench?data=rats")
    page.get_by_role("link", name="Skip to the threshold").tap()
    expect(slider(page)).to_be_in_viewport()
    settle(page)
    box, finger = slider(page).bounding_box(), page.context.new_cdp_session(page)
    for kind, share in [
        ("touchStart", 0.5),
        *(("touchMove", 0.5 - 0.04 * i) for i in range(1, 11)),
    ]:
        point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    page.wait_for_timeout(200)
    assert threshold(page) == pytest.approx(0.1, abs=0.01)
    fits = compare(read_table(catalog()["rats"].path), **catalog()["rats"].example)
    assert counts(page, "logistic") == vars(fits.logistic.confusion(threshold(page)))
