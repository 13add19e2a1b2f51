"""`oddsmith check` on the experiment block, and on a mistake's name."""

import pytest

from oddsmith.course.checking import check_folder
from tests.course.test_checking import NUMBER, SLIDER


def block(kind, *settings, model="logit"):
    return "\n".join(
        ["```experiment", f'kind = "{kind}"', f'model = "{model}"', *settings, "```\n"]
    )


def test_every_kind_passes(with_step):
    body = block("slopes", 'size = "{{ n }}"') + block("intervals", "size = 50", 'term = "hours"')
    body += block("splits", 'measure = "accuracy"') + block("thresholds", "costs = [1, 2.5]")
    assert check_folder(with_step(body, "vary.n = [30, 60]")) == []


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (block("coins"), "kinds of experiment are slopes, intervals, splits and thresholds"),
        (block("slopes"), "slopes needs size"),
        (block("slopes", "size = 5"), "size must be a whole number from 10 to 50,000"),
        (block("slopes", "size = 50.5"), "size must be a whole number"),
        (block("slopes", "size = 50", 'term = "age"'), "term must be one of hours"),
        (block("slopes", "size = 50", "seed = 1"), "slopes has no seed"),
        (block("slopes", "size = 50", model="students"), "must be the name of a model"),
        (block("slopes", "size = 50", model="line"), "needs a logistic model"),
        (block("slopes", "size = 50", model="scaled"), "none standardized"),
        (block("slopes", "size = 50", model="absent"), "Nothing is called absent"),
        (block("splits", 'measure = "auc"'), "mse or accuracy"),
        (block("splits", "threshold = 2"), "from 0 to 1"),
        (block("splits") * 2, "Duplicate id"),
        (block("splits", 'id = "answer"') + NUMBER.format(""), "Duplicate id"),
        (block("thresholds", "costs = [1]"), "costs must be two numbers"),
        (block("thresholds", "costs = [0, 1]"), "costs must be two numbers above 0"),
        (SLIDER + block("thresholds", 'costs = "{{ [1, x] }}"'), "depends on the control x"),
        (NUMBER.format('mistakes.m = { name = "{{ 1 }}", value = 2, say = "!" }'), "plain text"),
        (NUMBER.format(f'mistakes.m = {{ name = "{"a" * 46}", value = 2, say = "!" }}'), "most 45"),
    ],
)
def test_a_fault_is_named(with_step, body, words):
    front = 'models.line = { like = "logit", kind = "linear" }\n'
    front += 'models.scaled = { like = "logit", standardized = ["hours"] }'
    (fault,) = check_folder(with_step(body, front))
    assert words in str(fault) and "3-own.md" in str(fault)
