"""What holds for every task of a bundled lesson. Its examples are in its own block."""

import pytest

from oddsmith.course.task_trial import example_faults
from oddsmith.datasets.catalog import served
from tests.conftest import program
from tests.lessons.studying import lesson
from tests.lessons.test_every_step import NAMES

pytestmark = pytest.mark.parametrize("name", NAMES)


@pytest.mark.r
def test_right_answers_pass_and_each_mistake_gets_its_own_reply(name, either_data):
    assert [str(fault) for fault in example_faults(program("Rscript"), lesson(name), served)] == []


def test_each_task_has_help_three_right_answers_and_an_example_of_each_mistake(name):
    for step in lesson(name).steps:
        for task in step.tasks:
            shown = [example.mistake for example in task.examples]
            assert task.hint.source and "___" in task.blanks.source, step.id
            assert shown.count("") >= 3 and any(shown), step.id
            assert {mistake for goal in task.goals for mistake in goal.mistakes} <= set(shown)
