"""The workbench after a lost connection, a restart, a reload or a change of mind."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    choose,
    chosen,
    count_as_missing,
    counts,
    download,
    drag_to,
    follow_link,
    pick_file,
    press,
    reload,
    settle,
    show_section,
    stored_files,
    tab,
    threshold,
    upload,
    visit,
)
from tests.browser.samples import matrix, survey

pytestmark = pytest.mark.browser
BOTH = ["score", "hours"]


def fit_and_pin(page, url, raw=None, name="mine.csv"):
    """Pins a model of score alone, then adds hours."""
    visit(page, f"{url}/workbench")
    upload(page, (name, raw or survey()))
    choose(page, "Predictors", "score")
    show_section(page, "Fit and tests", "Compare models")
    press(page, "Pin this model")
    choose(page, "Predictors", "hours")


def is_as_she_left_it(page, raw=None, at=0.5):
    expect(page.get_by_text("adds hours")).to_be_visible()
    assert chosen(page, "Predictors") == BOTH
    assert (threshold(page), counts(page, "logistic")) == (at, matrix(raw or survey(), BOTH, at))


def test_her_model_is_back_after_a_cut_a_restart_a_reload_and_in_a_new_tab(network, page):
    fit_and_pin(page, network.url)
    expect(page.get_by_text("Kept in this browser")).to_be_visible()
    at = drag_to(page, 0.3)
    network.interrupt(page)
    is_as_she_left_it(page, at=at)
    with network.cut(page, restart=True):
        at = drag_to(page, 0.62)
    is_as_she_left_it(page, at=at)
    tab(page, "Code")
    expect(page.get_by_text(f">= {at}").first).to_be_visible()
    tab(page, "Fit and tests")
    at = drag_to(page, 0.41)
    reload(page)
    is_as_she_left_it(page, at=at)
    other = page.context.new_page()
    page.close()
    visit(other, f"{network.url}/workbench")
    is_as_she_left_it(other, at=at)


def test_a_choice_made_as_the_connection_goes_is_kept(network, page):
    visit(page, f"{network.url}/workbench")
    upload(page, ("mine.csv", survey()))
    page.get_by_role("combobox", name="Predictors").click()
    page.get_by_role("option", name="score").click()
    network.interrupt(page)
    reload(page)
    assert counts(page, "logistic") == matrix(survey(), ["score"])


def test_a_file_picked_with_no_connection_arrives_later(network, page):
    visit(page, f"{network.url}/workbench")
    with network.cut(page):
        pick_file(page, ("mine.csv", survey()))
    expect(page.get_by_text("200 rows and 5 columns")).to_be_visible()


def test_each_tab_keeps_its_own_model(app, page):
    fit_and_pin(page, app)
    other = page.context.new_page()
    visit(other, f"{app}/workbench")
    upload(other, ("other.csv", survey(2)))
    drag_to(other, 0.2)
    reload(page)
    is_as_she_left_it(page)


def test_a_correction_holds_for_the_mended_file_and_for_a_second_file(app, page):
    visit(page, f"{app}/workbench")
    upload(page, ("mine.csv", survey(coded=30)))
    choose(page, "Predictors", "score")
    count_as_missing(page, "-99")
    mended = survey(coded=30, rows=210)
    for name in ("mine.csv", "mine (1).csv"):
        upload(page, (name, mended))
        expect(page.get_by_text("count “-99” as missing")).to_be_visible()
        assert counts(page, "logistic") == matrix(mended, ["score"], missing=["-99"])
    show_section(page, "Predictions", "A second file")
    upload(page, ("new.csv", survey(2, rows=20, coded=4, columns=["score", "hours"])), 1)
    expect(page.get_by_text("Predicted 16 of 20 rows")).to_be_visible()
    reload(page)
    expect(page.get_by_text("Predicted 16 of 20 rows")).to_be_visible()
    upload(page, ("unrelated.csv", b"balance,paid\n-99,0\n5,1\n7,0\n9,1\n"))
    expect(page.get_by_text("Nothing is missing")).to_be_visible()


def test_the_model_and_the_pin_last_wherever_their_columns_do(app, page):
    fit_and_pin(page, app)
    upload(page, ("renamed.csv", survey(2)))
    is_as_she_left_it(page, survey(2))

    page.get_by_text("Change how it is read").click()
    choose(page, "Columns are separated by", "semicolon")
    expect(page.get_by_text("adds hours")).to_have_count(0)
    press(page, "Undo my changes")
    is_as_she_left_it(page, survey(2))

    choose(page, "Outcome", "score")
    assert chosen(page, "Predictors") == ["hours"]
    choose(page, "Outcome", "won")
    is_as_she_left_it(page, survey(2))

    book, raw = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "data"
    header, *lines = (line.split(",") for line in survey(3).decode().split())
    for row in [header, *([int(c) if c.isdigit() else c for c in line] for line in lines)]:
        book.active.append(row)
    other = book.create_sheet("other")
    for row in [["size", "sold"], *([n, n % 2] for n in range(9))]:
        other.append(row)
    book.save(raw)
    upload(page, ("book.xlsx", raw.getvalue()))
    page.get_by_text("Change how it is read").click()
    choose(page, "Sheet", "other")
    assert chosen(page, "Predictors") == []
    choose(page, "Sheet", "data")
    is_as_she_left_it(page, survey(3))


def test_an_error_goes_with_its_file(app, page):
    visit(page, f"{app}/workbench")
    upload(page, ("notes.pdf", b"%PDF-1.7\n\x00\x01\x02"))
    expect(page.get_by_text("The file is a PDF")).to_be_visible()
    press(page, "Remove this file")
    expect(page.get_by_text("The file is a PDF")).to_have_count(0)
    upload(page, ("notes.pdf", b"%PDF-1.7\n\x00\x01\x02"))
    upload(page, ("mine.csv", survey()))
    expect(page.get_by_text("The file is a PDF")).to_have_count(0)
    assert stored_files(page) == 1


def test_one_click_forgets_a_file_here_and_on_the_server(app, page):
    sent = []
    page.on("request", lambda request: request.method == "PUT" and sent.append(request.url))
    fit_and_pin(page, app, survey(2))
    upload(page, ("mine.csv", survey()))
    assert [page.request.get(url).status for url in sent] == [404, 200]
    press(page, "Forget this file")
    expect(page.get_by_role("combobox", name="Data")).to_have_value(
        "Airline satisfaction (simulated)"
    )
    assert page.request.get(sent[1]).status == 404 and stored_files(page) == 0
    assert "hours" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_file_that_the_browser_has_lost_is_asked_for_and_her_model_waits(network, page):
    fit_and_pin(page, network.url)
    page.evaluate("new Promise(done => (indexedDB.deleteDatabase('oddsmith').onsuccess = done))")
    network.interrupt(page, restart=True)
    expect(page.get_by_text("mine.csv is no longer in this browser")).to_be_visible()
    upload(page, ("mine.csv", survey()))
    is_as_she_left_it(page)


def test_a_project_travels_in_the_saved_file_and_is_cleared(network, page, new_page):
    fit_and_pin(page, network.url, survey(coded=30))
    count_as_missing(page, "-99")
    at = drag_to(page, 0.35)
    follow_link(page, "My work")
    expect(page.get_by_text("mine.csv")).to_be_visible()
    saved = download(page, "Save my work to a file")
    second_tab = page.context.new_page()
    visit(second_tab, f"{network.url}/workbench")
    press(page, "Clear my work…")
    page.get_by_role("button", name="Yes, clear it all").click()
    expect(page.get_by_text("has been cleared")).to_be_visible()
    expect(second_tab.get_by_role("rowheader", name="Online boarding").first).to_be_visible()
    for cleared in (page, second_tab):
        assert "mine.csv" not in cleared.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert stored_files(page) == 0

    home = new_page()
    visit(home, f"{network.url}/my-work")
    upload(home, saved)
    expect(home.get_by_text("Restored 1 file and your workbench projects.")).to_be_visible()
    upload(home, saved)
    expect(home.get_by_text("nothing that is not here already")).to_be_visible()
    network.interrupt(home, restart=True)
    follow_link(home, "Workbench")
    expect(home.get_by_text("adds hours")).to_be_visible()
    settle(home)
    assert counts(home, "logistic") == matrix(survey(coded=30), BOTH, at, missing=["-99"])


def test_a_link_is_opened_once_and_leaves_the_address_when_the_model_changes(network, page):
    link = f"{network.url}/workbench?data=attrition&predictors=Age&threshold=0.2"
    visit(page, link)
    reload(page)
    assert (page.url, threshold(page)) == (link, 0.2)
    choose(page, "Predictors", "OverTime")
    expect(page).to_have_url(f"{network.url}/workbench")
    reload(page)
    assert (chosen(page, "Predictors"), threshold(page)) == (["Age", "OverTime"], 0.2)
    drag_to(page, 0.7)
    visit(page, link)
    assert (chosen(page, "Predictors"), threshold(page)) == (["Age"], 0.2)


def test_the_model_comes_back_where_a_host_strips_cookies(app, page):
    fit_and_pin(page, app)
    page.context.clear_cookies()
    page.context.add_init_script(
        "Object.defineProperty(document, 'cookie', {set() {}, get: () => ''})"
    )
    reload(page)
    is_as_she_left_it(page)


def test_damaged_choices_give_way_to_the_usual_ones(app, page):
    fit_and_pin(page, app)
    for junk in ("{", '{"a": 1}', "[[1], null]", "1e999", '"x"'):
        page.evaluate(
            """junk => Object.keys(sessionStorage).filter(key => key.includes('/projects/'))
              .forEach(key => sessionStorage.setItem(key, junk))""",
            junk,
        )
        reload(page)
        expect(page.get_by_text("pick one or more predictors")).to_be_visible()
