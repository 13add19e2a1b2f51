"""In R, the rats stand-in has 16 ones, 84 zeros, and a logistic fit of 2.800 − 2.510 × distance."""

from dataclasses import replace

from benchmarks.grading import grade_class, hand_ins
from oddsmith.course import asked as asked_module
from oddsmith.course.asked import Asked
from oddsmith.course.scripts import read_script
from oddsmith.datasets.catalog import catalog
from oddsmith.gradebook.class_results import class_results
from tests.course.handing_in import LESSON, SAMPLE, answered, doubled_rats, hand_in, marked


def regraded(texts, *uploads):
    results = class_results(map(read_script, texts), LESSON, Asked(*uploads))
    return results, {(one.step.id, one.question.id): one for one in results.questions}


def test_a_format_1_hand_in_always_grades_the_same():
    """Students hold files like this one. Never edit it to make this pass."""
    marking = marked({SAMPLE.name: SAMPLE.read_bytes()})
    (mark,) = marking.marks
    assert (mark.student, mark.answered, mark.total) == ("sample student", 5, 14)
    assert not marking.to_check
    results, by_id = regraded([SAMPLE.read_text(encoding="utf-8")])
    assert {
        key: (one.right_first, one.right_in_the_end, list(one.mistakes))
        for key, one in by_id.items()
        if one.tried
    } == {
        ("q1", "answer"): (0, 1, ["other_class"]),
        ("q2", "meaning"): (0, 0, ["causal"]),
        ("q5", "answer"): (1, 1, []),
    }
    assert results.unmatched == by_id["q7", "answer"].unmatched == 1


def test_students_are_counted_once_for_each_mistake():
    tries = [["16"], ["84", "84", "0.16", "16"], ["84"], ["50", "16"], ["16", "84"]]
    _, by_id = regraded(hand_in(*(answered("q1", text) for text in one)) for one in tries)
    result = by_id["q1", "answer"]
    assert (result.tried, result.share_right_first, result.right_in_the_end) == (5, 2 / 5, 4)
    assert (result.mistakes.most_common(), result.undiagnosed) == (
        [("other_class", 3), ("share", 1)],
        1,
    )


def test_an_answer_is_regraded_only_on_the_data_that_it_was_given_on(tmp_path, monkeypatch):
    doubled, with_upload = doubled_rats()
    texts = [hand_in(answered("q1", "16")), hand_in(answered("q1", "32", sources=with_upload))]

    def counts(*uploads):
        result = regraded(texts, *uploads)[1]["q1", "answer"]
        return result.tried, result.right_first, result.unmatched

    assert counts() == (1, 1, 1)
    assert counts(with_upload) == (2, 2, 0)
    (tmp_path / catalog()["rats"].original).write_bytes(doubled)
    monkeypatch.setenv("ODDSMITH_DATA", str(tmp_path))
    assert counts() == (2, 2, 0)


def test_answers_that_match_nothing_are_counted_and_a_second_try_is_not_taken_for_a_first():
    right = answered("q1", "16")
    odd = [replace(right, id="a", at="2000-01-01", variant=7), replace(right, id="b", question="x")]
    results, by_id = regraded([hand_in(*odd, right)])
    assert (results.unmatched, results.retired, by_id["q1", "answer"].tried) == (1, 1, 0)


def test_a_question_is_posed_once_for_each_variant_however_large_the_class(monkeypatch):
    files, posed, pose = hand_ins(40), [], asked_module.pose
    monkeypatch.setattr(
        asked_module, "pose", lambda q, scope: posed.append((q, scope.variant)) or pose(q, scope)
    )
    sheet, results = grade_class(files)
    assert len(sheet.splitlines()) == 42
    assert len(posed) == len(set(posed)) > 0
    assert results.unmatched == 0
    assert all(one.right_in_the_end == one.tried > 0 for one in results.questions)


def test_unexplained_values_are_counted_by_student_however_they_were_typed():
    tries = [["50", "50.0"], ["100/2", "7"], ["16"], ["84"]]
    _, by_id = regraded(hand_in(*(answered("q1", text) for text in one)) for one in tries)
    counted = by_id["q1", "answer"].unexplained.most_common()
    assert [(value, students) for (value, _), students in counted] == [(50, 2), (7, 1)]
