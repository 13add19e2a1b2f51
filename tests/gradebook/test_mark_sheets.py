import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddsmith.basics.errors import InputError
from oddsmith.gradebook.mark_sheets import (
    canvas_cautions,
    canvas_obstacle,
    canvas_sheet,
    plain_sheet,
)
from tests.course.handing_in import marked, typed
from tests.gradebook.canvas_stand_in import TOTALS, Assignment, Course, InvalidHeader, Student

HEADER = "Student,ID,SIS User ID,SIS Login ID,Section"
ONE_STUDENT = {"lastfirst_101_501_x.txt": typed(14)}


def rows(sheet):
    return list(csv.reader(io.StringIO(sheet)))


def course_with(title="Week 3", points=100, **details):
    students = [Student(101, "First", "Last"), Student(102, "Sample", "Student")]
    return Course(students, [Assignment(7, title, points, **details)])


def test_the_canvas_sheet_has_the_columns_that_canvas_asks_for():
    marks = marked({"ab_LATE_77_2_x.txt": typed(7), "first_last_03.txt": typed(14)}).marks
    assert rows(canvas_sheet(marks, 0.25, "Week 3, part 1", 10)) == [
        [*HEADER.split(","), "Week 3, part 1"],
        ["Points Possible", "", "", "", "", "10"],
        ["ab", "77", "", "", "", "3.75"],
        ["First Last", "", "", "", "", "10.00"],
    ]


@given(
    st.integers(1, 14),
    st.sampled_from([0, 0.1, 0.25, 1]),
    st.sampled_from([0.5, 1, 14, 100, 1000, 12345.67]),
    st.sampled_from(["Week 3", 'Week 3, "logistic"; part 1', "Homework (3)", "Été"]),
)
def test_canvas_ends_with_each_students_grade(count, penalty, points, title):
    files = {"lastfirst_LATE_101_501_x.txt": typed(count), "sample_student_03.txt": typed(7)}
    course = course_with(title, points)
    outcome = course.upload(canvas_sheet(marked(files, penalty).marks, penalty, title, points))
    assert (outcome.unknown_students, outcome.new_assignments) == ([], [])
    expected = {101: points * count / 14 * (1 - penalty), 102: points / 2}
    assert course.assignment(title).scores == pytest.approx(expected, abs=0.005001)


def test_canvas_keeps_its_own_points_so_there_is_no_sheet_without_them():
    marks, course = marked(ONE_STUDENT).marks, course_with(points=100)
    course.upload(canvas_sheet(marks, 0, "Week 3", 14))
    assert course.assignment("Week 3").share(101) == 0.14
    for points in (None, 0, -1, float("nan"), float("inf")):
        assert "Type the points" in canvas_obstacle(marks, "Week 3", points)
        with pytest.raises(InputError, match="Type the points"):
            canvas_sheet(marks, 0, "Week 3", points)


def test_a_new_assignment_takes_the_sheets_points():
    course = course_with()
    outcome = course.upload(canvas_sheet(marked(ONE_STUDENT).marks, 0, "Week 4", 20))
    assert outcome.new_assignments == ["Week 4"]
    assert (course.assignment("Week 4").points, course.assignment("Week 4").share(101)) == (20, 1)


@pytest.mark.parametrize("title", [" ", *(f"Week 3 {total}" for total in TOTALS)])
def test_there_is_no_sheet_for_a_name_that_canvas_cannot_take(title):
    with pytest.raises(InputError, match="name"):
        canvas_sheet(marked(ONE_STUDENT).marks, 0, title, 10)


def test_an_anonymous_download_cannot_be_imported_until_it_is_posted_and_downloaded_again():
    course = course_with(is_anonymous=True)
    outcome = course.upload(f"{HEADER},Week 3\nanon_aB3xZ,,,,,100\nlastfirst,101,,,,100\n")
    assert (outcome.unknown_students, outcome.refused) == (["anon_aB3xZ"], ["Week 3"])
    assert course.assignment("Week 3").scores == {}
    anonymous = {"anon_aB3xZ_501_x.txt": typed(14)}
    with pytest.raises(InputError, match="anonymous grading"):
        canvas_sheet(marked(anonymous).marks, 0, "Week 3", 100)

    course.assignment("Week 3").is_anonymous = False
    marks = marked(anonymous | ONE_STUDENT).marks
    (caution,) = canvas_cautions(marks, "Week 3")
    assert "leaves out 1 student from anonymous grading" in caution
    assert course.upload(canvas_sheet(marks, 0, "Week 3", 100)).unknown_students == []
    assert course.assignment("Week 3").scores == {101: 100}


def test_a_loose_file_never_overwrites_the_grade_of_the_canvas_student_it_matches():
    files = {"lastfirst_101_501_x.txt": typed(14), "studentsample_102_502_x.txt": typed(14)}
    files |= {"first_last_03.txt": typed(1), "sample_student_03.txt": typed(2)}
    marks, course = marked(files).marks, course_with()
    outcome = course.upload(canvas_sheet(marks, 0, "Week 3", 100))
    assert course.assignment("Week 3").scores == {101: 100, 102: 100}
    assert outcome.unknown_students == [
        "First Last (no Canvas ID)",
        "Sample Student (no Canvas ID)",
    ]
    assert ["for 2 students" in text for text in canvas_cautions(marks, "Week 3")] == [True]


def test_the_plain_sheet_is_not_one_that_canvas_takes():
    with pytest.raises(InvalidHeader):
        course_with().upload(plain_sheet(marked(ONE_STUDENT).marks, 0))


def test_an_assignments_name_that_has_to_be_changed_is_pointed_out():
    marks = marked(ONE_STUDENT).marks
    assert ["apostrophe" in text for text in canvas_cautions(marks, "+1 quiz")] == [True]
    assert not list(canvas_cautions(marks, "Quiz +1"))


@given(st.text("=+-@\t\r\n\",'_ a1(", min_size=1, max_size=8))
def test_names_stay_text_in_both_sheets(name):
    marks = marked({f"{name}_03.txt": typed(1), f"{name}_1_2_x.txt": typed(1)}).marks
    for sheet, length in ((plain_sheet(marks, 0), 3), (canvas_sheet(marks, 0, f"{name}a", 1), 4)):
        table = rows(sheet.replace("\r", " "))
        assert len(table) == length
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in table for cell in row)
