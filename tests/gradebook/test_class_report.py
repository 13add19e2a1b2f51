from oddsmith.course.asked import Asked
from oddsmith.course.code_checks import Check
from oddsmith.course.scripts import read_script
from oddsmith.gradebook.class_report import findings, hardest_first, ranked_mistakes
from oddsmith.gradebook.class_results import class_results
from tests.course.handing_in import LESSON, answered, checked, hand_in, written


def report(*students):
    scripts = [read_script(hand_in(*work)) for work in students]
    return findings(class_results(scripts, LESSON, Asked()), scripts, LESSON)


def failed(*mistakes):
    made = (checked("q4", Check.of("f(x)", False, one, f"**{one}**")) for one in mistakes)
    return [written("q4", "f(x)"), *made]


def test_every_question_and_task_is_covered_even_if_nobody_answered():
    found = report([answered("q1", "16")])
    every = [(s.id, block.id) for s in LESSON.steps for block in (*s.questions, *s.tasks)]
    assert [(finding.step.id, finding.id) for finding in found] == every
    assert all(finding.ask for finding in found)
    assert hardest_first(found)[0].step.id == "q1"


def test_mistakes_in_answers_and_in_code_are_ranked_together_by_students():
    slopes = [answered("q4", text, "slope") for text in ("2.51", "-0.109", "2.8")]
    found = report(
        [*failed("no_family", "no_family", "reversed"), *slopes],
        [*failed("no_family", "made up", "error"), slopes[0]],
        [*failed("no_family"), checked("q4", Check.of("f(x)", True))],
    )
    ranked = [(slip.students, slip.what) for _, slip in ranked_mistakes(found)]
    assert ranked[:2] == [(3, "left out the family"), (2, "got a sign wrong, such as “2.51”")]
    assert [students for students, _ in ranked[2:]] == [1, 1, 1]
    assert "had an error" in [slip.what for slip in ranked_mistakes(found)[0][0].mistakes]
    code = ranked_mistakes(found)[0][0].result
    assert (code.wrote, code.right_first, code.right_in_the_end, code.undiagnosed) == (3, 0, 1, 1)


def test_an_unexplained_value_says_so_if_it_was_given_to_other_numbers():
    found = report(*([answered("q3", "0.77", variant=variant)] for variant in (0, 0, 1)))
    (finding,) = (finding for finding in found if finding.unexplained)
    assert [(slip.students, slip.what) for slip in finding.unexplained] == [
        (2, "“0.77”"),
        (1, "“0.77”, when asked: What does the line predict at 7 miles?"),
    ]
