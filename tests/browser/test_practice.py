import math
import random
import re

import pytest
from playwright.sync_api import expect

from oddsmith.course.practice import Problem, skills
from tests.browser.driving import (
    answer,
    choose,
    drag_to,
    press,
    question,
    reload,
    settle,
    stored_work,
    upload,
    visit,
)

pytestmark = pytest.mark.browser


def on_screen(page):
    """The id and variant of the problem being shown."""
    box = page.locator('[class*="st-key-problem-"]')
    skill, variant = re.search(r"st-key-problem-(\S+)-(\d+)", box.get_attribute("class")).groups()
    return skill, int(variant)


def bold_number(page):
    text = page.locator('[class*="st-key-problem-"] strong').first.inner_text()
    return float(text.replace("−", "-"))


def test_a_typed_a_dragged_and_an_own_model_problem(app, page):
    visit(page, f"{app}/practice?skill=to-odds")
    first, p = on_screen(page), bold_number(page)
    expect(answer(page, str(p), "odds")).to_contain_text("That is still the probability")
    expect(page.get_by_role("link", name="See how this works")).to_have_attribute(
        "href", re.compile(r"pre-class\?step=odds")
    )
    visit(page, f"{app}/practice")
    assert on_screen(page) == first
    expect(answer(page, f"{p / (1 - p):.2f}", "odds")).to_contain_text("Correct")
    press(page, "Next problem")
    assert on_screen(page)[0] != "to-odds"
    page.get_by_text("All your skills").click()
    expect(page.get_by_role("row", name="From probability to odds")).to_contain_text("another go")

    choose(page, "What to practise", "Pick a threshold from costs")
    (posed,) = Problem(skills()["costs"], on_screen(page)[1]).posed()
    press(question(page), "Check")
    expect(question(page)).to_contain_text("0.5 suits errors that cost the same")
    drag_to(page, posed.answer)
    press(question(page), "Check")
    expect(question(page)).to_contain_text("Correct")

    choose(page, "What to practise", "Quiz me on my model")
    page.get_by_role("link", name="Fit a model in the workbench").click()
    page.get_by_role("heading", name="Workbench").wait_for()
    settle(page)
    generator = random.Random(1)
    rows = [f"{n % 10},{int(generator.random() < 0.1 + n % 10 / 12)}" for n in range(200)]
    upload(page, ("mine.csv", "\n".join(["*naps*,rested", *rows]).encode()))
    if not page.get_by_role("slider", name="Threshold").count():
        choose(page, "Predictors", "*naps*")
    page.get_by_role("link", name="Practice", exact=True).click()
    page.get_by_role("combobox", name="What to practise").wait_for()
    settle(page)
    choose(page, "What to practise", "Quiz me on my model")
    expect(question(page, "ratio")).to_contain_text("for each extra 1 in *naps*")
    ratio = f"{math.exp(bold_number(page)):.4f}"
    expect(answer(page, ratio, "ratio")).to_contain_text("Correct")
    reload(page)
    expect(question(page, "ratio")).to_contain_text("Correct")
    assert not any("own-" in entry.step for entry in stored_work(page))
