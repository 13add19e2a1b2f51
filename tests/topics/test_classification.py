"""Every confusion matrix has predictions down the side and outcomes along the top."""

import re

import pytest

from oddsmith.course.blocks import exhibit_parts
from oddsmith.course.content import ExhibitBlock
from oddsmith.course.practice import Problem, own_model_steps, skills
from oddsmith.datasets import Dataset
from oddsmith.display.markup import to_html
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables import read_file
from oddsmith.topics.html_report import report_html
from tests.topics.showing import shown, text_of

# Group a is called no and group b yes, which gives tn 5, fn 1, fp 2 and tp 7.
GROUPS = b"g,y\n" + b"a,no\n" * 5 + b"a,yes\n" + b"b,no\n" * 2 + b"b,yes\n" * 7
MATRIX = "Actual no Actual yes Predicted no {} {} Predicted yes {} {}"


@pytest.fixture
def models():
    spec = ModelSpec.build(outcome="y", positive="yes", predictors=["g"])
    return Dataset.uploaded(read_file(GROUPS, "groups.csv")).both_models(spec)


def test_the_report_a_second_file_and_the_statistics_agree(models):
    report = text_of(report_html(models, 0.5, {}).partition("</main>")[0])
    second_file = shown("new_file_predictions", models=models, data=models[0].data)
    statistics = re.sub(r" (true|false) \w+", "", shown("confusion_report", model=models[1]))
    counts = [text.count(MATRIX.format(5, 1, 2, 7)) for text in (report, second_file, statistics)]
    assert counts == [2, 2, 1]


def drawn(scope):
    blocks = (block for block in scope.step.blocks if isinstance(block, ExhibitBlock))
    return text_of("".join(to_html(exhibit_parts(block, scope)) for block in blocks))


@pytest.mark.parametrize(
    "skill", ["accuracy", "sensitivity", "specificity", "precision", "baseline"]
)
def test_practice_tables(skill):
    for variant in range(6):
        scope = Problem(skills()[skill], variant).scope()
        assert MATRIX.format(*map(scope, ("tn", "fn", "fp", "tp"))) in drawn(scope)


@pytest.mark.parametrize("step", ["own-matrix", "own-baseline"])
def test_quizzes_on_a_students_own_model(step, models):
    scope = Problem(own_model_steps()[step], 0, {"mine": models[1], "cut": 0.5}).scope()
    assert MATRIX.format(5, 1, 2, 7) in drawn(scope)
