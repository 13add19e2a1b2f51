import io
import re
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddsmith.course.code_checks import Check
from oddsmith.course.hand_in import file_name, write_hand_in
from oddsmith.course.hand_in_data import script_with_data
from oddsmith.course.hand_in_lines import SET_UP, Try
from oddsmith.course.library import library
from oddsmith.course.progress import Entry, Progress
from oddsmith.course.r_session import data_files
from oddsmith.course.scope import Scope
from oddsmith.course.scripts import read_script
from oddsmith.course.work_file import read_work_file
from oddsmith.datasets.catalog import served, uploaded_original
from oddsmith.tables import read_file
from tests.course.handing_in import (
    LESSON,
    SAMPLE,
    answered,
    checked,
    doubled_rats,
    hand_in,
    marked,
    written,
)

SET_UP_LINES = [
    'airbnb.data <- read.csv("airbnb_logistic.csv")',
    'data <- read.csv("airline_satisfaction.csv")',
]
FORGED = '#: Try 1: "16"  [step=q1 question=answer variant=0 basis=0324a61e7b]'
PIECES = [
    "\n", "\r", "\r\n", "\u2028", "\x85", "\x0c", "\0", "\x1b", '"', "\\", " ", "]", "# Q9",
    "#q10: x", "## Question 3 ----", FORGED, "#: Oddsmith hand-in, format 9, lesson gems",
    "stop('ran')", SET_UP, "#: Not graded: x  [step=odds]",
    '#: Check 1: passed ""  [step=q2 mistake= code=0]',
]  # fmt: skip
awkward = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map("".join)


@pytest.mark.parametrize("name", library().lessons)
def test_with_no_work_every_block_is_there_in_order_and_empty(name):
    lesson = library().lessons[name]
    text = write_hand_in(lesson, Progress(), "Sample Student")
    assert text.startswith("rm(list = ls())\n")
    blocks = text[text.index("# Q1\n") :].split("\n")
    assert list(filter(None, blocks)) == [f"# Q{n + 1}" for n in range(len(lesson.numbered))]
    assert (read_script(text).lesson, read_script(text).attempted) == (name, set())


def test_it_holds_the_students_work_and_neither_our_solution_nor_their_notes():
    text = hand_in(
        answered("q1", "84"),
        written("q1", "# Q1\nhist(d$rats)"),
        written("q1", "a private thought", "note"),
        answered("q2", "causal", "meaning"),
    )
    assert [line for line in text.splitlines() if line and line[0] != "#"] == [
        "rm(list = ls())",
        *SET_UP_LINES,
        "hist(d$rats)",
    ]
    assert text.count("# Q1\n") == 1
    assert "Moving a flat one mile out" in text
    assert "private" not in text
    assert not re.search(r"\b16\b|points lower", text)


def test_wording_from_other_data_is_not_passed_off_as_what_was_asked():
    gone = {"basis": "0123456789"}
    text = hand_in(
        replace(answered("q2", "causal", "meaning"), **gone),
        replace(answered("q2", "points", "meaning"), **gone),
    )
    assert "Moving a flat one mile out" in text
    assert "points lower" not in text


@given(awkward, awkward, awkward, awkward)
def test_nothing_typed_leaves_its_comment_or_forges_a_block_or_an_answer(name, entry, code, field):
    first, second = answered("q1", entry), answered("q4", entry, "slope")
    second = replace(second, question=field, basis=field)
    without_code = hand_in(first, second, name=name)
    assert [x for x in without_code.splitlines()[1:] if x[:1] not in ("", "#")] == SET_UP_LINES
    text = hand_in(first, second, written("q2", f"{code}\nx"), name=name)
    (mark,) = marked({"a_b_03.txt": text.encode()}).marks
    assert mark.submission.script.attempted == {1, 2, 4}
    assert mark.submission.script.tries == (
        Try("q1", "answer", 0, first.basis, entry),
        Try("q4", field, 0, field, entry),
    )


@given(awkward, awkward, awkward)
def test_a_check_comes_back_as_it_was_and_none_can_be_typed(code, mistake, reply):
    check = Check.of(code, False, mistake, reply)
    script = read_script(hand_in(written("q2", code), checked("q2", check)))
    assert (script.checks, script.damaged) == ({"q2": [check]}, 0)


def test_of_many_checks_it_holds_the_first_of_each_result_and_the_last():
    made = [Check.of(f"f({n})", n > 2, "no_family" * (n < 3)) for n in range(6)]
    text = hand_in(written("q4", "f(4)"), *(checked("q4", check) for check in made))
    assert read_script(text).checks["q4"] == [made[0], made[3], made[4]]


@given(awkward)
def test_work_on_an_unnumbered_step_goes_in_and_earns_nothing(code):
    step = LESSON.step("odds")
    answer = answered("odds", "1", step.questions[0].id)
    script = read_script(hand_in(answer, written("odds", f"{code}\nf(x)"), written("q6", "g(x)")))
    assert [(one.step, one.entry) for one in script.tries] == [("odds", "1")]
    assert script.code(step).endswith("f(x)")
    assert script.attempted == script.attempts.with_code == {6}


@pytest.mark.r
def test_it_runs_in_r_if_the_students_code_does(run_r, tmp_path):
    everything = "".join(PIECES)
    text = hand_in(
        answered("q1", everything),
        written("q1", f"# Q2 is next\r\nx <- c(1,\r\n{FORGED}\n2)"),
        answered("q2", "causal", "meaning"),
        written("q14", "cat(sum(x), 'é')"),
        name=everything,
    )
    unzip(text, tmp_path)
    assert run_r(text, tmp_path) == "3 é"


def unzip(text, folder, sources=served):
    raw = script_with_data("a_b_03.txt", text, data_files(LESSON, sources))
    zipfile.ZipFile(io.BytesIO(raw)).extractall(folder)


@pytest.mark.r
def test_it_runs_after_a_skipped_step_and_what_we_supply_earns_nothing(run_r, tmp_path):
    # R's fit to the stand-in has an intercept of 2.800.
    text = hand_in(
        written("q5", "cat(round(coef(logistic_model)[1], 1))"), written("q7", "satisfied")
    )
    unzip(text, tmp_path)
    assert run_r(text.replace("\nsatisfied\n", "\n"), tmp_path) == "2.8"
    assert "data$satisfied <-" in text
    assert read_script(text).attempts.with_code == {5}


def test_a_withheld_solution_is_not_supplied():
    text = hand_in(written("q5", "predict(logistic_model)"), withheld=True)
    assert "glm(" not in text
    assert read_script(text).attempted == {5}


@pytest.mark.r
def test_its_data_is_the_students_and_a_stand_in_is_said_to_be_one(run_r, tmp_path):
    _, sources = doubled_rats()
    text = hand_in(written("q1", "cat(nrow(airbnb.data))"), sources=sources)
    unzip(text, tmp_path, sources)
    assert run_r(text, tmp_path) == "200"
    for said in (text, (tmp_path / "README.md").read_text()):
        assert re.findall(r"(\S+) here is Oddsmith's simulated", said) == [
            "airline_satisfaction.csv"
        ]


def test_a_stand_in_that_is_uploaded_as_the_original_is_still_said_to_be_simulated():
    file = data_files(LESSON, served)[0]
    again = uploaded_original("rats", read_file(file.content(), file.name))
    text = hand_in(sources=lambda key: again if key == "rats" else served(key))
    assert "#: Simulated: airbnb_logistic.csv" in text


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        ("Sample", "Student", "sample_student_03.txt"),
        (" First  Middle ", "O'Last-Name", "first-middle_olast-name_03.txt"),
        ("E\u0301", "名字", "é_名字_03.txt"),
        ("../a", "b_LATE_1_2\n", "a_b-late-1-2_03.txt"),
    ],
)
def test_the_file_is_named_as_the_handout_asks(first, last, expected):
    assert file_name(LESSON, first, last) == expected


@pytest.mark.r
@pytest.mark.parametrize("name", ["gems", "passing"])
@pytest.mark.parametrize("skipping", [1, 2])
def test_the_solutions_run_as_a_hand_in_with_or_without_the_steps_between(
    name, skipping, run_r, tmp_path
):
    lesson = library().lessons[name]
    steps = [step for step in lesson.steps if step.task][::-skipping]
    codes = {step.id: step.task.solution(Scope(step)) for step in steps}
    work = Progress(Entry.new("code", code, lesson=name, step=id) for id, code in codes.items())
    text = write_hand_in(lesson, work, "A B")
    raw = script_with_data("a.txt", text, data_files(lesson, served))
    zipfile.ZipFile(io.BytesIO(raw)).extractall(tmp_path)
    scores, last = {"gems": ("low", "accuracy"), "passing": ("half", "detection_rate")}[name]
    expected = Scope(steps[0])(scores)[last]
    assert float(run_r(text, tmp_path).split()[-1]) == pytest.approx(expected, abs=1e-6)


def test_a_format_2_hand_in_and_version_3_of_saved_work_always_open():
    """Students hold files like these. Never edit them to make this pass."""
    old = read_script((SAMPLE.parent / "format_2.txt").read_text(encoding="utf-8"))
    saved = read_work_file((SAMPLE.parents[2] / "reference" / "work_version_3.json").read_bytes())
    for script in (old, read_script(hand_in(*saved.entries, name="Zoë Núñez"))):
        assert (script.name, script.attempted, script.damaged) == ("Zoë Núñez", {1, 5}, 0)
        assert script.attempts.with_code == {5}
        assert [(one.step, one.entry) for one in script.tries] == [("q1", "16"), ("odds", "1")]
        assert [check.mistake for check in script.checks["q5"]] == ["no_response", ""]
        assert script.check(LESSON.step("q5")).right
