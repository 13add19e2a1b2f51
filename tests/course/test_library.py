"""A lesson that would fail in front of a student is left out and named."""

import pytest

from oddsmith.cli import main
from oddsmith.course.library import library

HUNDRED = f"let.hundred = {list(range(100))}"
BUNDLED = ["pre-class", "gems", "spam", "attrition", "passing"]


def control(settings):
    return f'```control\nname = "x"\nlabel = "x"\n{settings}\n```\n'


def loops(depth, body="."):
    return "{% for i in hundred %}" * depth + body + "{% endfor %}" * depth


def doubling(first, twice):
    """Forty names, each made of two copies of the one before."""
    later = (f"let.v{n + 1} = {twice.replace('LAST', f'v{n}')}" for n in range(40))
    return "\n".join([f"let.v0 = {first}", *later])


@pytest.fixture
def offer(with_step, monkeypatch):
    def with_own_step(body, front=""):
        monkeypatch.setenv("ODDSMITH_LESSONS", str(with_step(body, front)))
        return library()

    return with_own_step


FAULTS = {
    "a column in prose": ('{{ mean(students, "huors") }}', "", "no column called huors"),
    "a column in a model": (
        "Fine.",
        'models.m = { like = "logit", predictors = ["huors"] }',
        "no column called huors",
    ),
    "a column in code": (
        "```code\n[[part]]\nmake = 'histogram_code(students, \"huors\")'\n```",
        "",
        "huors",
    ),
    "a column in a later variant": (
        "{{ mean(students, c) }}",
        'vary.c = ["hours", "huors"]',
        "no column called huors",
    ),
    "a column in a menu": (
        control('kind = "select"\noptions = ["hours", "huors"]') + "{{ average }}",
        'let.average = "mean(students, x)"',
        "no column called huors",
    ),
    "a column behind a button": (
        control('kind = "button"') + '{% if x %}{{ mean(students, "huors") }}{% endif %}',
        "",
        "no column called huors",
    ),
    "nested loops": (loops(8), HUNDRED, "more than 10,000 turns"),
    "loops that skip every turn": (
        loops(1, "{% for j in hundred if false %}{% endfor %}"),
        HUNDRED,
        "more than 10,000 turns",
    ),
    "calls in a loop": (loops(1, "{{ exp(0) }}" * 6), HUNDRED, "more than 500 times"),
    "a loop that writes too much": (loops(1, "long " * 300), HUNDRED, "more than 100,000"),
    "doubled text": ("{{ v40 }}", doubling("\"'ab'\"", '"LAST ~ LAST"'), "more than 100,000"),
    "doubled lists": ("Fine.", doubling("[1]", '"LAST + LAST"'), "more than 100,000"),
    "nested lists": ("Fine.", doubling("[1]", '["{{ LAST }}", "{{ LAST }}"]'), "more than 100,000"),
    "endless rounding": ("{{ 5 | round(-1000000000) }}", "", "at most 100 digits"),
    "endless digits": ("{{ 0.5 | fixed(1000000000) }}", "", "at most 100 digits"),
    "endless brackets": ("{{ " + "(" * 999 + "1" + ")" * 999 + " }}", "", "recursion"),
}


@pytest.mark.parametrize(("body", "front", "words"), FAULTS.values(), ids=FAULTS)
def test_a_faulty_lesson_is_left_out_and_check_agrees(offer, capsys, body, front, words):
    shelf = offer(body, front)
    assert (list(shelf.lessons), shelf.addresses) == (BUNDLED, [*BUNDLED, "own"])
    first = shelf.broken["own"][0]
    assert first.place.file.name == "3-own.md" and words in first.reason
    assert main(["check"]) == 1
    assert str(first) in capsys.readouterr().out


def test_a_runaway_loop_is_reported_at_its_own_line(offer):
    (fault,) = offer("Fine.\n\n" + loops(3), HUNDRED).broken["own"]
    assert fault.place.line == 8


def test_each_passage_has_its_own_allowance(offer):
    almost = "{% for i in hundred %}{% for j in most %}.{% endfor %}{{ exp(0) }}{% endfor %}\n"
    body = (almost + control('kind = "toggle"')) + almost
    assert "own" in offer(body, f"{HUNDRED}\nlet.most = {list(range(99))}").lessons


def test_a_mistake_too_near_its_answer_does_not_cost_the_class_its_lesson(offer):
    near = 'mistakes.m = { value = "0.503", say = "!" }'
    assert (
        "own" in offer(f'```number\nask = "?"\nanswer = "0.5"\nwithin = 0.01\n{near}\n```').lessons
    )
