"""Credit for code, and the instructor's overrides."""

import csv
import io
from itertools import permutations

import pytest

from oddsmith.course.code_checks import Check
from oddsmith.gradebook.mark import Override
from oddsmith.gradebook.mark_sheets import canvas_sheet, detailed_sheet
from oddsmith.gradebook.marks import mark_class
from oddsmith.gradebook.submissions import open_files
from tests.course.handing_in import LESSON, answered, checked, hand_in, marked, typed, written
from tests.gradebook.canvas_stand_in import Assignment, Course, Student

CODE = [
    "hist(airbnb.data$rats)", "hsit(distance)", "0.56 - 0.109 * 6", "x <- 1", "x = 1", "1 -> x",
    "airbnb.data$rats", "library(ggplot2); ggplot(d)", "mean (x)", "rats ~ distance",
    "m <- lm(___)\nsummary(m)",
]  # fmt: skip
NOT_CODE = [
    "", "# hist(x)", "16", "I do not know", "I gave up (too hard sorry)", "rm(list = ls())",
    "library(dplyr)", "setwd('~/hw')", "airbnb.data <- read.csv('airbnb_logistic.csv')",
    "hist(airbnb.data$___)", "```{r}\n```",
]  # fmt: skip


def overridden(files, grades):
    return marked(files, overrides={key: Override(grade) for key, grade in grades.items()})


@pytest.mark.parametrize("code", CODE + NOT_CODE)
def test_where_code_is_required_an_answer_alone_earns_nothing(code):
    files = {"a_b_03.txt": hand_in(answered("q1", "16"), written("q1", code)).encode()}
    assert marked(files).marks[0].answered == 1
    assert marked(files, require_code=True).marks[0].answered == (code in CODE)


def test_where_code_is_required_the_file_with_more_of_it_stands():
    answers = hand_in(answered("q1", "16"), answered("q3", "1")).encode()
    files = {"ab_101_501_x.txt": answers, "ab_101_502_x.txt": typed(1)}
    assert marked(files).marks[0].submission.file == "ab_101_501_x.txt"
    assert marked(files, require_code=True).marks[0].submission.file == "ab_101_502_x.txt"


def test_an_override_is_final_and_reaches_both_sheets():
    files = {"wubo_LATE_102_502_x.txt": typed(7), "ab_101_501_x.txt": typed(7)}
    marks = marked(files, overrides={"id:102": Override(0.9, note="=was ill")}).marks
    course = Course([Student(101, "A", "B"), Student(102, "Bo", "Wu")], [Assignment(7, "W", 20)])
    course.upload(canvas_sheet(marks, 0.25, "W", 20))
    assert course.assignment("W").scores == {101: 10, 102: 18}
    rows = csv.DictReader(io.StringIO(detailed_sheet(marks, 0.25, LESSON)))
    assert [(r["grade"], r["overridden"], r["earned"], r["note"]) for r in rows] == [
        ("0.5", "false", "0.5", ""),
        ("0.9", "true", "0.375", "'=was ill"),
    ]


def test_an_override_stays_with_its_student_whatever_files_come_and_go():
    mine = "b/a_b_03.txt", typed(3)
    others = [("a/a_b_03.txt", typed(4)), ("ba_101_501_a_b_03.txt", typed(5))]
    given = {marked(dict([mine])).marks[0].key: Override(0.0)}
    for count in range(4):
        for files in permutations([mine, *others], count):
            marks = mark_class(open_files(files), LESSON, overrides=given).marks
            assert [m.answered for m in marks if m.grade(0) == 0] == [3] * (mine in files)


def test_an_override_stands_over_a_newer_file_and_that_is_pointed_out():
    first = {"ab_101_501_x.txt": typed(3)}
    given = {"id:101": Override(0.5, marked(first).marks[0].submission.digest.hex())}
    assert not marked(first, overrides=given).to_check
    marking = marked(first | {"ab_101_502_x.txt": typed(14)}, overrides=given)
    assert marking.marks[0].grade(0.25) == 0.5
    assert "This file earns 100.0%" in marking.to_check[0].text


def test_a_file_that_cannot_be_read_can_be_given_a_grade():
    files = {"ab_101_501_x.docx": b"PK", "cd_102_502_x.pdf": b"%PDF", "cd_102_503_x.R": typed(7)}
    assert [mark.key for mark in marked(files).waiting] == ["id:101"]
    marking = overridden(files, {"id:101": 0.8})
    assert ([mark.grade(0) for mark in marking.marks], marking.waiting) == ([0.8, 0.5], [])
    assert not marking.to_check


@pytest.mark.parametrize("stored", [None, {}, {"grade": 2, "digest": ""}, {"grade": "1"}])
def test_a_damaged_override_is_none(stored):
    assert Override.from_json(stored) is None


def test_a_check_counts_only_for_the_code_that_was_checked():
    passed = Check.of("hist(x)", True)
    codes = {"q1": "# Q1\n\n  hist(x)\r\n# Q2 is next", "q2": "hist(y)", "q3": "hist(x)"}
    entries = [
        e for step, code in codes.items() for e in (written(step, code), checked(step, passed))
    ]
    entries.append(checked("q3", Check.of("hist(x)", False)))
    marks = marked({"a_b_03.txt": hand_in(*entries).encode()}).marks
    (row,) = csv.DictReader(io.StringIO(detailed_sheet(marks, 0, LESSON)))
    assert (row["with_code"], row["checks_passed"]) == ("3", "1")
