"""The lesson beside this file has right and wrong answers for each kind of check."""

from pathlib import Path

import pytest

from oddsmith.course.checking import check_folder
from oddsmith.course.goals import GOALS
from oddsmith.course.library import LESSONS, load
from tests.conftest import program

FOLDER = Path(__file__).parent / "lesson"


@pytest.mark.r
def test_each_right_answer_passes_and_each_wrong_one_gets_its_reply():
    assert [str(fault) for fault in check_folder(FOLDER, rscript=program("Rscript"))] == []


def test_every_kind_of_check_is_tried_in_r():
    steps = [step for folder in (FOLDER, LESSONS / "pre-class") for step in load(folder)[0].steps]
    assert {goal.kind for s in steps for task in s.tasks for goal in task.goals} == set(GOALS)
