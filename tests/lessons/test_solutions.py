"""What is left of a step while solutions are withheld."""

import pytest

from oddsmith.course.blocks import exhibit_parts
from oddsmith.course.content import Control, ExhibitBlock, is_solution
from oddsmith.course.grading import pose
from oddsmith.course.lesson_files import read_lesson
from oddsmith.course.scope import Scope, variant_count
from oddsmith.display.parts import Panel, Printout
from tests.lessons.studying import lesson

NAMES = ["pre-class", "gems", "spam", "attrition", "passing"]


def withheld_parts(step):
    """With every switch and button that remains turned on."""
    blocks = [block for block in step.blocks if not is_solution(block)]
    switches = (b.name for b in blocks if isinstance(b, Control) and b.kind in ("toggle", "button"))
    scope = Scope(step, bound=dict.fromkeys(switches, True))
    return [p for b in blocks if isinstance(b, ExhibitBlock) for p in exhibit_parts(b, scope)]


def test_the_cheapest_threshold_cannot_be_marked():
    (panel,) = (p for p in withheld_parts(lesson("spam").step("costs")) if isinstance(p, Panel))
    assert [model["cost"]["cheapest"] for model in panel.data["models"]] == [None]


def test_the_equation_cannot_be_filled_in():
    (only,) = withheld_parts(lesson("spam").step("notation"))
    assert isinstance(only, Printout) and "Coefficients:" in only.text


@pytest.mark.parametrize("name", NAMES)
def test_no_hint_or_reply_holds_the_answer(name):
    for step in lesson(name).steps:
        for variant in range(variant_count(step)):
            for posed in (pose(question, Scope(step, variant)) for question in step.questions):
                texts = [posed.hint, *(mistake.say for mistake in posed.mistakes)]
                texts += [say for option, say in posed.replies.items() if option != posed.answer]
                words = f" {' '.join(texts)} ".replace(". ", " ").replace(", ", " ")
                assert f" {posed.answer_text.rstrip('.')} " not in words, (step.id, variant)


def test_an_exhibit_can_be_a_solution_but_not_the_way_to_answer(tmp_path):
    (tmp_path / "lesson.toml").write_text('title = "Own"\nsummary = "A lesson."')
    step = """+++
id = "own"
title = "Own"
+++
```exhibit
kind = "printout"
text = "42"
solution = true
```
```control
name = "guess"
kind = "number"
label = "Guess"
value = 1
solution = {}
```
```number
ask = "What is it?"
answer = "42"
control = "guess"
```
"""
    (tmp_path / "1.md").write_text(step.format("false"))
    blocks = read_lesson(tmp_path)[0].step("own").blocks
    assert list(map(is_solution, blocks)) == [True, False, False]
    (tmp_path / "1.md").write_text(step.format("true"))
    assert "guess is a solution" in str(read_lesson(tmp_path)[1][0])
