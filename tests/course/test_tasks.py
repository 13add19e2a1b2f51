import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddsmith.basics.limits import MAX_MISTAKE_NAME_LENGTH, MAX_REPORT_BYTES
from oddsmith.cli import main
from oddsmith.course.checking import check_folder
from oddsmith.course.goals.findings import DIAGNOSES
from oddsmith.course.library import load
from oddsmith.course.scope import Scope
from oddsmith.course.task_trial import graded_in_r
from oddsmith.course.tasks import mistake_names, pose_task
from oddsmith.datasets.catalog import served
from tests.conftest import program
from tests.lessons.studying import lesson

MANUAL = (Path(__file__).parents[2] / "docs" / "authoring.md").read_text("utf-8")
MEAN = """```task
ask = "Find the mean of `hours`."
solution = "mean(students$hours)"
%s
[[check]]
kind = "value"
what = "the mean"
value = 'mean(students, "hours")'
%s
```"""


def posed(step_id):
    step = lesson("pre-class").step(step_id)
    return pose_task(step.task, Scope(step))


def printing(*numbers, **more):
    return json.dumps({"failed": False, "values": [{"from_data": True, "numbers": numbers}]} | more)


def test_each_pre_class_question_has_a_task():
    assert [step.number for step in lesson("pre-class").steps if step.task] == list(range(1, 15))


@pytest.mark.parametrize(
    ("number", "outcome"),
    # The handout's share is 0.4389821, and Q7's tolerance is 0.0015.
    [(0.4389821, "right"), (43.9, "right"), (0.44, "right"), (0.4401, "right"), (0.441, "wrong")],
)
def test_a_value_has_the_tolerance_of_its_question(number, outcome):
    assert posed("q7").grade(printing(number)).outcome == outcome


def test_among_many_numbers_a_near_one_is_chance():
    assert posed("q7").grade(printing(0.4401, *range(2, 30))).outcome == "wrong"


def test_code_that_fails_is_never_right():
    assert posed("q7").grade(printing(0.4389821, failed=True)).mistake == "error"


def test_a_partly_done_task_says_what_is_done_and_what_is_not():
    bars = {"failed": False, "marks": [{"kind": "bars", "y": [84, 16]}]}
    assert posed("q1").grade(json.dumps(bars)).say == (
        "Done so far: a histogram of `rats`.\n\nStill to do: a histogram of `distance`."
    )


@pytest.mark.parametrize(
    "report",
    [
        None,
        {"failed": False},
        "",
        "[]",
        '{"failed": "\ud800"}',
        '{"failed": false, "x": ' + "[" * 100_000,
        '{"failed": false, "marks": [{"kind": "bins", "y": [1]}]}',
        printing(models=[{"kind": "linear", "is_new": True, "rows": 1, "variables": []}]),
        printing(*range(5000)),
        " " * MAX_REPORT_BYTES + printing(0.439),
    ],
    ids=range(10),
)
def test_a_damaged_report_is_not_graded(report):
    verdict = posed("q7").grade(report)
    assert verdict.outcome == "unreadable" and verdict.say


NUMBER = st.sampled_from([0, 1, 2, -1, 0.5, 1e308, -1e308, 1e-320, "nan", "inf", "-inf"])
COUNT = st.sampled_from([0, 1, 3, 80, 100, 25976])
WORDS = st.sampled_from(["![](http://a.test)", "distance", "1e999 -1e-999 " + "9" * 400, ""])
SOME = st.lists(NUMBER, min_size=3, max_size=3)
OUTLINE = st.fixed_dictionaries(
    {"count": COUNT, "kind": st.sampled_from(["number", "factor", "text"]), "counts": SOME}
    | dict.fromkeys(("mean", "sd", "low", "high"), NUMBER)
)


def some(fewest=0, **fields):
    return st.lists(st.fixed_dictionaries(fields), min_size=fewest, max_size=2)


REPORT = st.fixed_dictionaries(
    {
        "failed": st.booleans(),
        "drew": st.booleans(),
        "typed": SOME,
        "predicted": SOME,
        "columns": st.lists(OUTLINE, max_size=2),
        "texts": some(text=WORDS, has_numbers=st.just(True), from_data=st.booleans()),
        "values": some(
            from_data=st.booleans(), is_interval=st.booleans(), numbers=SOME, outline=OUTLINE
        ),
        "models": some(
            kind=st.sampled_from(["linear", "logistic", "failed"]),
            is_new=st.booleans(),
            rows=COUNT,
            deviance=NUMBER,
            coefficients=SOME,
            variables=some(1, name=WORDS, outline=OUTLINE, cells=SOME | st.lists(WORDS)),
        ),
        "marks": some(
            kind=st.sampled_from(["bins", "bars", "boxes", "points", "line"]),
            **dict.fromkeys(("x", "y", "ends"), SOME),
            **dict.fromkeys(("across", "up"), OUTLINE),
        ),
    }
)


@settings(max_examples=60)
@given(REPORT, st.sampled_from([1, 2, 3, 4, 5, 6, 12, 13, 14]))
def test_a_senseless_report_is_never_right_and_is_never_quoted(report, number):
    verdict = posed(f"q{number}").grade(json.dumps(report))
    assert verdict.outcome != "right" and verdict.say and "http" not in verdict.say


def test_each_diagnosis_has_its_own_reply_and_name_and_is_in_the_manual():
    assert len({one.say for one in DIAGNOSES.values()}) == len(DIAGNOSES)
    assert all(len(one.name) <= MAX_MISTAKE_NAME_LENGTH for one in DIAGNOSES.values())
    assert [name for name in DIAGNOSES if f"`{name}`" not in MANUAL] == []
    assert mistake_names(posed("q7").task)["count"] == "gave the count"


@pytest.mark.parametrize(
    ("body", "front", "reason"),
    [
        (MEAN % ("", "witin = 1"), "", "value has no witin"),
        (MEAN.replace('"value"', '"valeu"') % ("", ""), "", "The kinds of check are"),
        (MEAN % ("", "optional = true"), "", "not optional"),
        (MEAN % ('wrong.oops = "1"', ""), "", "The mistakes are"),
        (MEAN % ('leaves."a b" = "1"', ""), "", "must be an R name"),
        (MEAN % ('own_rows = "logit"', ""), "", "needs a model with a test_share"),
        (MEAN % ('own_rows = "students"', ""), "", "must name a model"),
        (MEAN % ("", 'mistakes.a = { say = "No." }'), "", "needs a setting"),
        (MEAN % ("", 'mistakes.a = { value = "1", say = "![](x)" }'), "", "cannot show images"),
        (MEAN % ("", 'within = "gap"'), "vary.gap = [1, 2]", "depends on gap"),
        (MEAN.replace('"hours")', '"huors")') % ("", ""), "", "no column called huors"),
        (MEAN % ("", "") + "\n" + MEAN % ("", ""), "", "only one task"),
    ],
)
def test_an_authors_fault_is_named(with_step, body, front, reason):
    (fault,) = check_folder(with_step(body, front))
    assert reason in fault.reason and fault.place.file.name == "3-own.md"


def test_a_step_with_only_a_task_is_handed_in(with_step):
    assert load(with_step(MEAN % ("", "")))[0].step("own").number == 3


@pytest.mark.r
def test_the_manuals_task_is_sound(with_step):
    folder = with_step(re.search(r"^```task\n.*?^```$", MANUAL, re.S | re.M)[0])
    assert check_folder(folder, rscript=program("Rscript")) == []


@pytest.mark.r
def test_the_check_command_names_each_answer_that_gets_another_verdict(with_step, capsys):
    program("Rscript")
    answers = """right.median = "median(students$hours)"
right.elsewhere = "library(notinstalled)"
wrong.typed = "mean(students$hours)"
wrong.error = "q()"
"""
    assert main(["check", str(with_step(MEAN % (answers, "")))]) == 1
    assert re.findall(r"3-own.md:(\d+): ([^.]*)", capsys.readouterr().out) == [
        ("9", "This answer should pass, but it gets missing"),
        ("11", "This answer should get the reply for typed, but it passes"),
        ("12", "R ended, or ran out of time, at this answer"),
    ]


def test_the_check_command_says_when_it_has_no_r(with_step, capsys, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert main(["check", str(with_step(MEAN % ('right.not = "0"', "")))]) == 0
    assert "Rscript was not found" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("step", "found", "ending"),
    [
        ("q10", {"is_blank": True}, "R skips whatever follows a `#`."),
        ("q10", {"stored_plot": True}, "Put its name on a line of its own."),
        ("q10", {"marks": [{"kind": "boxes", "y": [1]}]}, "Check its kind, table and columns."),
        ("q7", {}, "and `satisfaction` is text."),
    ],
)
def test_code_that_matches_nothing_is_told_what_to_try(step, found, ending):
    verdict = posed(step).grade(json.dumps({"failed": False} | found))
    assert verdict.outcome == "wrong" and verdict.say.endswith(ending)


@pytest.mark.r
def test_a_reply_says_nothing_false_of_the_code():
    line, curve = "lm(rats ~ distance, airbnb.data)", "glm(rats ~ distance, binomial, airbnb.data)"
    answers = [
        ("q2", f"summary({line})"),
        ("q4", f"summary({curve}); plot(airbnb.data); abline({curve})"),
        ("q14", f"mean((predict({line}, test_df) - test_df$rats)^2)"),
    ]
    steps = [(lesson("pre-class").step(step), code) for step, code in answers]
    graded = graded_in_r(program("Rscript"), lesson("pre-class"), steps, served)
    no_plot, straight, all_rows = (verdict for verdict, _ in graded)
    assert no_plot.outcome == "right" and "handout also asks for a plot" in no_plot.say
    assert "`abline()` cannot bend" in straight.say
    assert all_rows.mistake == "all_rows" and "Done so far" not in all_rows.say
