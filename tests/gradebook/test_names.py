import csv
import io

import pytest

from oddsmith.gradebook.mark_sheets import canvas_sheet
from tests.course.handing_in import answered, hand_in, marked, typed, zipped
from tests.gradebook.canvas_stand_in import Assignment, Course, Student

ROSTER = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (7)\r\n"
    "    Points Possible,,,,,100\r\n"
    '"Núñez, Zoë",101,,,A,\r\n"Wu, Bo",102,,,A,\r\n'
)


def by(name):
    return hand_in(answered("q1", "16"), name=name).encode()


def names(files):
    return [mark.name for mark in marked(files).marks]


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("nunezzoe_101_501_zoë_núñez_03.txt", "Zoë Núñez"),
        ("oneilmaryjo_101_501_x.txt", "Mary-Jo O’Neil"),
        ("wurobert_101_501_x.txt", "Bob Wu"),
        ("王小明_101_501_x.txt", "小明 王"),
        ("homework.txt", "Zoë de la Cruz"),
    ],
)
def test_the_name_is_the_one_that_was_typed(file, name):
    marking = marked({file: by(name)})
    assert ([mark.name for mark in marking.marks], marking.to_check) == ([name], [])


def test_a_script_with_no_name_goes_by_its_files():
    assert names({"wubo_102_502_x.txt": typed(1), "a_b_03.txt": by("")}) == ["a b", "wubo"]


def test_someone_elses_name_in_a_canvas_file_is_pointed_out_and_not_taken_for_the_senders():
    marking = marked({"wubo_102_502_x.txt": by("Zoë Núñez")})
    assert marking.marks[0].name == "wubo (typed: Zoë Núñez)"
    assert "Canvas has it from wubo" in marking.to_check[0].text


def test_anonymous_grading_stays_anonymous():
    assert names({"anon_aB3xZ_501_x.txt": by("Zoë Núñez")}) == ["anon_aB3xZ"]


def test_students_who_typed_one_name_are_told_apart():
    files = {"wubo_102_502_x.txt": by("Bo Wu"), "wubowen_103_503_x.txt": by("Bo Wu")}
    assert names(files) == ["Bo Wu (ID 102)", "Bo Wu (ID 103)"]
    loose = {"a/x.txt": by("A B"), "b/x.txt": by("C D"), "a/y.txt": by("A B") + b" "}
    assert len(set(names(loose | {"b/y.txt": by("C D") + b" "}))) == 4


def test_canvas_finds_a_typed_name_but_it_never_overwrites_a_canvas_students_grade():
    students = [Student(101, "Zoë", "McNúñez"), Student(102, "Bo", "Wu")]
    course = Course(students, [Assignment(7, "Week 3", 14)])
    files = {"a.txt": by("Zoë McNúñez"), "b.txt": by("Bo Wu"), "wubo_102_502_x.txt": typed(14)}
    outcome = course.upload(canvas_sheet(marked(files).marks, 0, "Week 3", 14))
    assert course.assignment("Week 3").scores == {101: 1, 102: 14}
    assert outcome.unknown_students == ["Bo Wu (no Canvas ID)"]


@pytest.mark.parametrize(
    "raw",
    [
        ROSTER.encode(),
        ROSTER.encode("utf-8-sig"),
        ROSTER.encode("cp1252"),
        "Student;ID\nNúñez, Zoë;101\nWu, Bo;102\n".encode(),
        "LastName,FirstName,ID\nNúñez,Zoë,101\nWu,Bo,102\n".encode(),
    ],
)
def test_a_roster_gives_canvass_names_and_says_who_is_missing(raw):
    marking = marked({"grades.csv": raw, "nunezzoe_101_501_x.txt": by("Zo Nunez")})
    assert [mark.name for mark in marking.marks] == ["Núñez, Zoë"]
    assert [mark.name for mark in marking.waiting] == ["Wu, Bo"]
    assert marking.not_graded == marking.to_check == []
    sheet = canvas_sheet(marking.marks, 0, "Week 3", 14)
    assert list(csv.reader(io.StringIO(sheet)))[2:] == [["Núñez, Zoë", "101", "", "", "", "1.00"]]


def test_someone_on_the_roster_whose_file_came_another_way_is_not_missing():
    marking = marked({"grades.csv": ROSTER.encode(), "late.txt": by("Bo Wu")})
    assert [mark.name for mark in marking.waiting] == ["Núñez, Zoë"]


def test_a_csv_that_a_student_handed_in_is_no_roster():
    files = {"wubo_102_502_x.csv": ROSTER.encode(), "s.zip": zipped({"x.csv": ROSTER})}
    marking = marked(files | {"nunezzoe_101_501_x.txt": typed(1), "data.csv": b"a,b\n1,2\n"})
    assert (marking.marks[0].name, len(marking.not_graded)) == ("nunezzoe", 3)


def test_a_roster_past_the_limit_is_refused():
    rows = "".join(f"a,{number}\n" for number in range(1, 2002))
    (remark,) = marked({"grades.csv": f"Student,ID\n{rows}".encode()}).not_graded
    assert "one section at a time" in remark.text
