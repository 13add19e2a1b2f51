import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddsmith.gradebook.marks import corrected, mark_class
from oddsmith.gradebook.submissions import open_files
from tests.course.handing_in import LESSON, hand_in, marked, typed

TWICE = {"ab_101_501_x.txt": typed(13), "ab_LATE_101_502_x.txt": typed(14)}


@given(st.integers(1, 20), st.booleans(), st.floats(0, 1))
def test_the_grade_is_the_share_attempted_less_the_penalty(count, late, penalty):
    (mark,) = marked({f"ab{'_LATE' * late}_1_2_x.txt": typed(count)}).marks
    share = min(count, 14) / 14
    assert mark.grade(penalty) == pytest.approx(share - share * penalty if late else share)


def test_of_one_students_files_the_best_is_graded_and_the_rest_are_listed():
    marking = marked(
        {"ab_1_20_x.txt": typed(9), "ab_1_21_x.R": typed(4), "ab_LATE_1_22_x-1.txt": typed(9)}
    )
    assert [(mark.answered, mark.late) for mark in marking.marks] == [(9, False)]
    assert {one.file for one in marking.not_graded} == {"ab_1_21_x.R", "ab_LATE_1_22_x-1.txt"}
    assert all("ab_1_20_x.txt" in one.text for one in marking.not_graded)


def test_two_students_of_one_name_are_not_merged():
    marking = marked({"ab_1_20_a_b_03.txt": typed(9), "ab_2_21_a_b_03.txt": typed(9)})
    assert [mark.student for mark in marking.marks] == ["ab (ID 1)", "ab (ID 2)"]
    assert not marking.not_graded


def test_without_canvas_only_the_same_name_and_the_same_file_are_a_repeat():
    marking = marked(
        {
            "one/a_b_03.txt": typed(9),
            "one/a_b_03 (1).txt": typed(9),
            "two/a_b_03.txt": typed(4),
            "two/c_d_03.txt": typed(4),
        }
    )
    assert [(mark.student, mark.answered) for mark in marking.marks] == [
        ("a b (file 1)", 9),
        ("a b (file 2)", 4),
        ("c d", 4),
    ]
    assert (len(marking.not_graded), len(marking.to_check)) == (1, 2)


def test_a_hand_in_for_another_lesson_is_listed_and_never_displaces_the_right_one():
    other = hand_in().replace("lesson pre-class", "lesson gems").encode() + typed(14)
    marking = marked({"ab_1_2_x.txt": typed(3), "ab_1_3_x.txt": other})
    assert [mark.answered for mark in marking.marks] == [3]
    assert "the lesson gems" in marking.not_graded[0].text


@pytest.mark.parametrize(
    ("name", "raw", "answered", "doubt"),
    [
        ("a_b_03.txt", b"x <- 1", 0, "no heading"),
        ("a_b_05.txt", typed(2), 2, "module 05"),
        ("a_b_03.txt", b"# Q14\n# Q15\nx", 0, "no Q15"),
        ("a_b_03.txt", b"# Q2: the line wins", 0, "nothing under it: Q2"),
        ("a_b_03.txt", b"# Q1\n# 16\n# Q2\nx", 2, "no code or answer: Q1."),
        ("a_b_03.txt", b"# Q1\nx\n# Q2\n# End of script", 1, "most headings: Q2."),
        ("a_b_03.txt", b"# Q10\n# Q1 = 414\nx", 1, "not as a heading: “# Q1 = 414” (line 2)"),
        ("a_b_03.txt", b"# Q1\nx\n# Q2 = 9\nx", 2, "may be a comment: “# Q2 = 9” (line 3)"),
        ("a_b_03.txt", b"# Q13 & Q14\nx", 2, "each question that it names"),
        ("group_1_123_456_a.txt", typed(2), 2, "123 was taken for the Canvas ID"),
    ],
)
def test_a_doubtful_mark_is_pointed_out(name, raw, answered, doubt):
    marking = marked({name: raw})
    assert marking.marks[0].answered == answered
    assert [doubt in one.text for one in marking.to_check] == [True]


@pytest.mark.parametrize(
    ("penalty", "lateness", "grade", "late"),
    [
        (0.25, {}, 13 / 14, False),
        (0.05, {}, 0.95, True),
        (1 / 14, {}, 13 / 14, False),
        (0.25, {"id:101": False}, 1, False),
        (0.25, {"id:101": True}, 0.75, True),
        (0.25, {"id:999": False}, 13 / 14, False),
    ],
)
def test_the_better_grade_stands(penalty, lateness, grade, late):
    (mark,) = marked(TWICE, penalty, lateness).marks
    assert (mark.grade(penalty), mark.late) == (pytest.approx(grade), late)


@given(
    st.lists(st.tuples(st.integers(1, 14), st.booleans()), min_size=1, max_size=5),
    st.integers(0, 100),
    st.sampled_from([None, True, False]),
)
def test_one_canvas_id_is_one_row_with_the_best_of_its_grades(sent, percent, correction):
    files = {
        f"{'ab' if n % 2 else 'cd'}{'_LATE' * late}_101_{501 + n}_x.txt": typed(count)
        for n, (count, late) in enumerate(sent)
    }
    marking = marked(files, percent / 100, {} if correction is None else {"id:101": correction})
    kept = Fraction(100 - percent, 100)
    best = max(
        Fraction(count, 14) * (kept if (late if correction is None else correction) else 1)
        for count, late in sent
    )
    assert [mark.grade(percent / 100) for mark in marking.marks] == [pytest.approx(float(best))]
    assert len(marking.not_graded) == len(sent) - 1
    assert ["one student" in one.text for one in marking.to_check] == [True] * (len(sent) > 1)


def test_a_repeat_is_listed_with_both_grades():
    (remark,) = marked(TWICE).not_graded
    assert remark.text == (
        "It is a repeat, worth 75.0% (14 of 14, late). The same student's ab_101_501_x.txt, "
        "worth 92.9% (13 of 14, on time), was graded."
    )


@pytest.mark.parametrize(
    ("first", "further", "lates"),
    [
        ("ab_LATE_101_501_x.txt", "cd_LATE_101_502_x.txt", [(14, False)]),
        ("LATE_anon_aB3xZ_501_x.txt", "LATE_anon_aB3xZ_502_x.txt", [(14, False)]),
        ("b/a_b_LATE_03.txt", "a/a_b_LATE_03.txt", [(14, True), (7, False)]),
    ],
)
def test_a_correction_stays_with_its_student_when_files_are_added(first, further, lates):
    lateness = json.loads(json.dumps(corrected({}, marked({first: typed(7)}).marks, late=[])))
    marks = marked({further: typed(14), first: typed(7)}, lateness=lateness).marks
    assert [(mark.answered, mark.late) for mark in marks] == lates


def test_a_late_file_that_lost_can_be_excused_and_that_can_be_undone():
    marks = marked(TWICE).marks
    assert [(mark.late, mark.has_late_file) for mark in marks] == [(False, True)]
    assert corrected({}, marks, ["id:101"]) == {}
    excused = corrected({"id:999": True}, marks, [])
    assert excused == {"id:999": True, "id:101": False}
    assert corrected(excused, marked(TWICE, lateness=excused).marks, ["id:101"]) == {"id:999": True}


def test_anonymous_codes_that_differ_in_capitals_are_two_students():
    marking = marked({"anon_aB3xZ_501_x.txt": typed(1), "anon_Ab3xz_502_x.txt": typed(1)})
    assert {mark.student for mark in marking.marks} == {"anon_aB3xZ", "anon_Ab3xz"}
    assert not marking.to_check


def test_files_added_twice_are_there_once():
    files = [("ab_101_501_x.txt", typed(1)), ("cd_102_502_x.pdf", b"%PDF")]
    marking = mark_class(open_files(files * 2), LESSON)
    assert (len(marking.marks), [one.file for one in marking.not_graded]) == (1, [files[1][0]])


@pytest.mark.parametrize(
    ("canvas", "loose", "matches"),
    [
        ("lastfirst_101_501_work.txt", "first_last_03.txt", True),
        ("lastfirst_101_501_work.txt", "lastfirst.txt", True),
        ("last--first_101_501_work.txt", "First Last_608_03_preclass.txt", True),
        ("lastfirstmiddle_101_501_work.txt", "fírst_last_03.txt", True),
        ("lastfirst_101_501_nickname_last_03-1.txt", "nickname_last_03.txt", True),
        ("lastfirst_101_501_first_last_03.txt", "other_last_03.txt", False),
        ("lastfirst_101_501_work.txt", "last.txt", False),
    ],
)
def test_a_loose_file_that_matches_a_canvas_student_is_flagged(canvas, loose, matches):
    marking = marked({canvas: typed(1), loose: typed(2)})
    assert len({mark.student for mark in marking.marks}) == 2
    flagged = [one.file for one in marking.to_check if "may be from last" in one.text]
    assert flagged == [loose] * matches
