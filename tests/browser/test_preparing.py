import math

import pytest
from playwright.sync_api import expect

from oddsmith.basics.wording import number
from tests.browser.driving import (
    choose,
    chosen,
    counts,
    download,
    follow_link,
    press,
    reload,
    settle,
    shared_link,
    slider,
    upload,
    visit,
)

pytestmark = pytest.mark.browser

COUNTS = b"group,healed,Freq\na,yes,10\na,no,30\nb,yes,45\nb,no,15\nc,yes,5\nc,no,0\n"


def estimates(page):
    return page.locator(".st-key-bench-fits table").first


def type_in(page, label, text):
    box = page.get_by_label(label, exact=True)
    box.fill(text)
    box.press("Enter")
    settle(page)


def expand(page, label):
    page.locator("summary").get_by_text(label).click()
    settle(page)


def test_counts_are_asked_about_and_separation_is_mended(app, page):
    visit(page, f"{app}/workbench")
    upload(page, ("counts.csv", COUNTS))
    expect(page.get_by_text("This looks like a table of counts")).to_be_visible()
    expect(page.get_by_role("combobox", name="Predictors")).to_have_count(0)
    press(page, "Yes, count by Freq")
    expect(page.get_by_text("6 lines of the table stand for 105 rows")).to_be_visible()
    choose(page, "Predictors", "group")
    expect(estimates(page)).to_contain_text(number(math.log(9)))
    assert counts(page, "logistic") == {"tn": 30, "fp": 15, "fn": 10, "tp": 50}

    press(page, "Use Firth's fit")
    expect(estimates(page)).to_contain_text(number(math.log(5.5 / 0.5 * 30.5 / 10.5)))
    page.get_by_text("What R would print").click()
    expect(page.get_by_text("Std. Error z value")).to_be_visible()
    press(page, "Back to the ordinary fit")

    expand(page, "Prepare the data")
    choose(page, "Name or merge the levels of", "group")
    type_in(page, "Name for b", "treated")
    type_in(page, "Name for c", "treated")
    type_in(page, "The event in words: the odds of…", "healing")
    reload(page)
    expect(estimates(page)).to_contain_text("grouptreated")
    expect(estimates(page)).to_contain_text(number(math.log(10)))
    expect(page.get_by_text("The probability of healing").first).to_be_visible()
    expect(page.get_by_text("separation")).to_have_count(0)


def test_an_answer_about_counts_is_not_passed_on_to_another_table(app, page):
    question = page.get_by_text("This looks like a table of counts")
    visit(page, f"{app}/workbench")
    upload(page, ("doses.csv", b"dose,dead,n\n1,4,40\n2,9,40\n3,17,40\n"))
    press(page, "Yes, dead out of n")
    expect(question).to_have_count(0)
    upload(page, ("first.csv", COUNTS))
    press(page, "No, each line is one case")
    expect(question).to_have_count(0)
    choose(page, "Predictors", "group")
    upload(page, ("second.csv", COUNTS.replace(b"10", b"11")))
    expect(question).to_be_visible()
    expect(slider(page)).to_have_count(0)


def test_a_link_carries_the_preparation(app, new_page):
    page = new_page()
    visit(page, f"{app}/workbench?data=attrition&predictors=Age&predictors=JobLevel")
    page.get_by_label("Treat as categories").get_by_text("JobLevel").click()
    expect(estimates(page)).to_contain_text("JobLevel5")
    expand(page, "Prepare the data")
    choose(page, "Keep rows by", "Age")
    type_in(page, "Limit for Age", "30")
    choose(page, "And by", "Gender")
    choose(page, "Keep rows where Gender is", "Female")
    expand(page, "Transforms and interactions")
    choose(page, "Add the square of", "Age")
    choose(page, "Standardize", "Age")
    expect(estimates(page)).to_contain_text("I(scale(Age)^2)")

    other = new_page()
    visit(other, shared_link(page))
    expect(other.get_by_text("where Age is at least 30 and Gender is Female")).to_be_visible()
    assert estimates(other).inner_text() == estimates(page).inner_text()
    expand(other, "Prepare the data")
    assert chosen(other, "Keep rows where Gender is") == ["Female"]


def test_a_prepared_project_outlasts_a_new_file_and_a_new_browser(app, new_page):
    page, home = new_page(), new_page()
    visit(page, f"{app}/workbench")
    upload(page, ("counts.csv", COUNTS))
    press(page, "Yes, count by Freq")
    choose(page, "Positive level", "no")
    choose(page, "Predictors", "group")
    expand(page, "Prepare the data")
    choose(page, "Keep rows by", "group")
    choose(page, "Keep rows where group is", "a", "b")
    choose(page, "Name or merge the levels of", "healed")
    type_in(page, "Name for no", "ill")
    upload(page, ("more.csv", COUNTS.replace(b"c,no,0", b"c,no,1")))
    # The odds of not healing are 3 in group a, and 1/3 in group b.
    expect(estimates(page)).to_contain_text(number(-math.log(9)))
    shown = estimates(page).inner_text()
    follow_link(page, "My work")
    saved = download(page, "Save my work to a file")

    visit(home, f"{app}/my-work")
    upload(home, saved)
    follow_link(home, "Workbench")
    expect(home.get_by_text("The probability that healed is ill").first).to_be_visible()
    assert estimates(home).inner_text() == shown
