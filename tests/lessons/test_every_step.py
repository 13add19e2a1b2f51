import re
import shutil
import tomllib
from pathlib import Path

import plotly.graph_objects as go
import pytest

from oddsmith.basics.settings import BUNDLE
from oddsmith.course.blocks import exhibit_parts
from oddsmith.course.checking import check_folder
from oddsmith.course.content import Control, ExhibitBlock, Prose
from oddsmith.course.grading import pose
from oddsmith.course.library import LESSONS
from oddsmith.course.scope import variant_count
from oddsmith.display.parts import Chart, SideBySide
from tests.lessons.studying import lesson, listings, on_screen, scope_of
from tests.listings.running import assert_reproduces

NAMES = ["pre-class", "gems", "spam", "attrition", "passing"]
pytestmark = pytest.mark.parametrize("name", NAMES)


def scopes(name):
    return [scope_of(name, step.id) for step in lesson(name).steps]


def charts(parts):
    for part in parts:
        if isinstance(part, SideBySide):
            yield from (chart for column in part.columns for chart in charts(column))
        elif isinstance(part, Chart):
            yield part


def test_every_step_and_variant_renders(name, either_data):
    assert [str(problem) for problem in check_folder(LESSONS / name)] == []


@pytest.mark.r
def test_the_displayed_code_prints_the_displayed_numbers(name, either_data, tmp_path, run_r):
    shown = [code for scope in scopes(name) for code in listings(scope)]
    for file in {file for code in shown for file in code.files}:
        folder = BUNDLE / "data" if (BUNDLE / "data" / file).exists() else either_data
        shutil.copy(folder / file, tmp_path)
    assert_reproduces(shown, tmp_path, run_r)


def test_each_answer_is_accepted_and_each_mistake_diagnosed(name, either_data):
    for step in lesson(name).steps:
        for variant in range(variant_count(step)):
            for question in step.questions:
                posed = pose(question, scope_of(name, step.id, variant))
                right = posed.answer if posed.options else posed.answer_text
                assert posed.grade(right).outcome == "right", (step.id, question.id)
                assert posed.explain, (step.id, question.id)
                for option in set(posed.options) - {right}:
                    assert posed.grade(option).say or question.guess, (step.id, option)
                for mistake in posed.mistakes:
                    entry = f"{100 * mistake.value}%"
                    assert posed.grade(entry).mistake == mistake.id, (step.id, mistake.id)


def test_every_question_step_has_something_to_do_and_code_to_see(name):
    for step in lesson(name).numbered:
        is_hands_on = (
            isinstance(block, Control) or getattr(block, "kind", "") == "threshold_panel"
            for block in step.blocks
        )
        assert any(is_hands_on), step.id
        assert listings(scope_of(name, step.id)), step.id


def test_charts_are_valid_and_have_a_text_alternative(name):
    for scope in scopes(name):
        for block in scope.step.blocks:
            if isinstance(block, ExhibitBlock):
                for chart in charts(exhibit_parts(block, scope)):
                    assert go.Figure(chart.figure).data and len(chart.alt) > 20


def test_no_long_figure_is_typed_into_the_prose(name):
    for step in lesson(name).steps:
        for block in step.blocks:
            if isinstance(block, Prose):
                typed = re.sub(r"\{\{.*?\}\}|\{%.*?%\}", "", block.text.source, flags=re.S)
                assert not re.findall(r"\d\.\d*[1-9]\d[1-9]", typed), step.id


def test_each_handout_topic_has_a_step(name):
    """topics/<lesson>.toml maps a topic to its step, and to words that the step must show."""
    topics = tomllib.loads((Path(__file__).parent / "topics" / f"{name}.toml").read_text("utf-8"))
    assert topics
    for topic, (step_id, words) in topics.items():
        assert words.casefold() in on_screen(scope_of(name, step_id)).casefold(), topic
