import random

import pytest

from oddsmith.course.grading import pose
from oddsmith.course.lesson_files import read_lesson
from oddsmith.course.scope import Scope
from oddsmith.datasets import Dataset
from oddsmith.datasets.catalog import bundled
from oddsmith.tables import read_file
from tests.lessons.studying import lesson

QUESTION = """```number
ask = "The log-odds are {{ z }}. What is the probability?"
answer = "logistic(z)"
within = 0.005
mistakes.log_odds = { value = "z", say = "Undo the log." }
mistakes.odds = { value = "exp(z)", say = "Those are the odds." }
```"""


@pytest.fixture
def posed(with_step):
    step = read_lesson(with_step(QUESTION, "vary.z = [2.8, -12]"))[0].step("own")
    return lambda variant: pose(step.questions[0], Scope(step, variant))


@pytest.mark.parametrize(
    ("entry", "outcome", "mistake"),
    [
        ("0.94", "right", ""),
        ("94%", "right", ""),
        ("0,943", "right", ""),
        ("0.93", "wrong", ""),
        ("2.8", "wrong", "log_odds"),
        ("16.44", "wrong", "odds"),
        ("16.4", "wrong", "odds"),
        ("no idea", "unreadable", ""),
        ("94", "unreadable", ""),
    ],
)
def test_verdicts(posed, entry, outcome, mistake):
    verdict = posed(0).grade(entry)
    assert (verdict.outcome, verdict.mistake) == (outcome, mistake)


def test_a_mistake_that_looks_like_the_answer_is_not_held_against_the_student(posed):
    assert posed(1).grade("0.000006").outcome == "right"
    assert [problem.place.line for problem in posed(1).collisions()] == [11]


def test_an_answer_is_tied_to_its_numbers_and_its_data(posed):
    assert posed(0).basis == posed(0).basis != posed(1).basis
    step, rats = lesson("pre-class").step("q1"), bundled("rats").table

    def basis(table, **saving):
        data = Dataset.uploaded(read_file(table.to_csv(index=False, **saving).encode(), "a.csv"))
        return pose(step.questions[0], Scope(step, 0, lambda key: data)).basis

    assert basis(rats) == basis(rats, sep=";", decimal=",") != basis(rats.iloc[1:])


@pytest.fixture
def number(with_step):
    def make(*settings):
        block = "\n".join(["```number", 'ask = "What is it?"', *settings, "```"])
        step = read_lesson(with_step(block))[0].step("own")
        return pose(step.questions[0], Scope(step))

    return make


@pytest.mark.parametrize(
    ("settings", "right", "wrong"),
    [
        (['answer = "0.000016"'], ["0.000016", "1.64e-5"], ["0", "-0.000016", "0.00002", "0.004"]),
        (['answer = "-3.2e-11"'], ["-3.2e-11"], ["0", "3.2e-11", "-1e-10"]),
        (['answer = "0.0432"'], ["0.04", "0.0482"], ["0.05", "0"]),
        (['answer = "414"'], ["414"], ["414.004"]),
        (['answer = "0.1 + 0.2 - 0.3"'], ["0"], ["0.01"]),
        (['answer = "0.5"', 'also = ["0.0001"]'], ["0.504", "0.0001"], ["0"]),
        (['answer = "0.000016"', "within = 0.005"], ["0"], ["0.006"]),
        (['answer = "0.125"', 'accept = "0.124 <= given <= 0.2"'], ["0.124", "0.2"], ["0.12"]),
        (['answer = "0.125"', 'accept = "given > 0.9"', "within = 0.01"], ["0.12", "1"], ["0.2"]),
        (['answer = "1 / 3"', 'accept = "0.33333 < given < 0.4"'], ["0.333333"], ["0.333"]),
    ],
)
def test_tolerances(number, settings, right, wrong):
    posed = number(*settings)
    verdicts = {entry: posed.grade(entry).outcome for entry in [*right, posed.answer_text, *wrong]}
    assert verdicts == dict.fromkeys([*right, posed.answer_text], "right") | dict.fromkeys(
        wrong, "wrong"
    )


def test_at_any_size_the_default_takes_three_digits_but_not_zero_or_the_wrong_sign(with_step):
    generator = random.Random(0)
    answers = [generator.choice([-1, 1]) * 10 ** generator.uniform(-12, 1) for _ in range(200)]
    block = '```number\nask = "What is it?"\nanswer = "b"\n```'
    step = read_lesson(with_step(block, f"vary.b = {answers}"))[0].step("own")
    for variant, answer in enumerate(answers):
        posed = pose(step.questions[0], Scope(step, variant))
        entries = [f"{answer:.2e}", posed.answer_text, "0", repr(-answer)]
        outcomes = [posed.grade(entry).outcome for entry in entries]
        assert outcomes == ["right", "right", "wrong", "wrong"], answer
