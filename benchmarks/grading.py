"""A simulated class's hand-ins for the pre-class lesson, and all the work of grading them."""

import random
from collections.abc import Iterator

from oddsmith.course.asked import Asked
from oddsmith.course.code_checks import Check
from oddsmith.course.content import Lesson, Step
from oddsmith.course.grading import Posed, pose
from oddsmith.course.hand_in import file_name, write_hand_in
from oddsmith.course.library import library
from oddsmith.course.progress import Entry, Progress
from oddsmith.course.scope import Scope, variant_count
from oddsmith.gradebook.class_results import class_results
from oddsmith.gradebook.mark_sheets import canvas_sheet
from oddsmith.gradebook.marks import LATE_PENALTY, USUAL_LESSON, mark_class
from oddsmith.gradebook.submissions import open_files

CODE = 'model <- glm(rats ~ distance, family = "binomial", data = airbnb)\nsummary(model)'


def hand_ins(count: int) -> list[tuple[str, bytes]]:
    """Named as Canvas names them. Some students are late, skip steps or make mistakes."""
    lesson, generator = library().lessons[USUAL_LESSON], random.Random(1)
    posed = {
        step: [
            [pose(question, Scope(step, variant)) for question in step.questions]
            for variant in range(variant_count(step))
        ]
        for step in lesson.steps
    }
    files = []
    for number in range(1, count + 1):
        steps = [step for step in posed if generator.random() < 0.92]
        work = Progress(e for step in steps for e in _work(lesson, step, posed[step], generator))
        text = write_hand_in(lesson, work, f"Student {number}")
        late, own = "_LATE" * (generator.random() < 0.1), file_name(lesson, "student", f"n{number}")
        name = f"student{number:03}{late}_{1000 + number}_{50_000 + number}_{own}"
        files.append((name, text.encode()))
    return files


def _work(
    lesson: Lesson, step: Step, variants: list[list[Posed]], generator: random.Random
) -> Iterator[Entry]:
    variant = generator.randrange(len(variants))
    where = {"lesson": lesson.id, "step": step.id}
    yield Entry.new("code", CODE, **where)
    for task in step.tasks:
        for mistake in generator.choices(["error", "no_family"], k=generator.choice([0, 1, 2])):
            yield Check.of("", False, mistake).entry(question=task.id, **where)
        yield Check.of(CODE, True).entry(question=task.id, **where)
    for posed in variants[variant]:
        wrong = [option for option in posed.options if option != posed.answer] or [
            *(f"{mistake.value:.4g}" for mistake in posed.mistakes),
            f"{generator.random():.4f}",
        ]
        details = {"question": posed.question.id, "variant": variant, "basis": posed.basis}
        for text in [*generator.choices(wrong, k=generator.choice([0, 0, 1, 2])), posed.answer]:
            yield Entry.new("answer", str(text), **where, **details)


def grade_class(files: list[tuple[str, bytes]]) -> object:
    """Reads, marks, exports and regrades, as the gradebook does."""
    lesson = library().lessons[USUAL_LESSON]
    marks = mark_class(open_files(files), lesson, LATE_PENALTY).marks
    results = class_results((mark.submission.script for mark in marks), lesson, Asked())
    return canvas_sheet(marks, LATE_PENALTY, lesson.title, 100), results
