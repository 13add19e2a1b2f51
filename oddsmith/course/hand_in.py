"""Writes the R script that a student hands in: their own code, and their answers as comments."""

import re
import unicodedata
from collections.abc import Iterator

from oddsmith.basics.limits import MAX_NAME_LENGTH
from oddsmith.course import hand_in_lines as ours
from oddsmith.course.asked import Asked
from oddsmith.course.code_checks import Check, checks, latest_about
from oddsmith.course.content import Lesson, Question, Step
from oddsmith.course.grading import Posed
from oddsmith.course.hand_in_data import simulation_notes
from oddsmith.course.hand_in_lines import Try, one_line
from oddsmith.course.lesson_data import Sources
from oddsmith.course.progress import Entry, Progress
from oddsmith.course.r_session import data_files, setup_lines, supplied_lines
from oddsmith.course.scope import Scope
from oddsmith.course.scripts import code_lines
from oddsmith.datasets.catalog import served

# Each piece of the script, with its label.
Parts = list[tuple[str, str]]


def name_part(name: str) -> str:
    """A first or last name as it stands in a file name. It is empty if the name has no letters."""
    words = re.split(r"[\s_-]+", unicodedata.normalize("NFC", name[:MAX_NAME_LENGTH]).lower())
    kept = ("".join(c for c in word if unicodedata.category(c)[0] in "LMN") for word in words)
    return "-".join(filter(None, kept))


def file_name(lesson: Lesson, first: str, last: str) -> str:
    return f"{name_part(first)}_{name_part(last)}_{lesson.module}.txt"


def write_hand_in(
    lesson: Lesson, progress: Progress, name: str, sources: Sources = served, withheld: bool = False
) -> str:
    return joined(hand_in_parts(lesson, progress, name, sources, withheld))


def joined(parts: Parts) -> str:
    return "\n\n".join(text for _, text in parts) + "\n"


def only_r(parts: Parts) -> Parts:
    """Less our comments, so that typing a name or an answer does not make it another script."""
    return [
        (label, "\n".join(line for line in text.split("\n") if not ours.OUR_LINE.match(line)))
        for label, text in parts
    ]


def hand_in_parts(
    lesson: Lesson, progress: Progress, name: str, sources: Sources, withheld: bool
) -> Parts:
    """The steps are in the lesson's order, in which their code ran in the editor."""
    opening = [
        ours.FIRST_LINE,
        "",
        f"#: Oddsmith hand-in, format {ours.FORMAT}, lesson {lesson.id}",
        f"#: Name: {one_line(name)}".rstrip(),
        *(f"#: Simulated: {one_line(n)}" for n in simulation_notes(data_files(lesson, sources))),
        *_set_up(setup_lines(lesson, sources)),
    ]
    parts, asked = [("the set-up", "\n".join(opening))], Asked(sources)
    for step in lesson.steps:
        code = progress.text("code", lesson.id, step.id)
        lines = [
            *_answers(step, progress.answers(lesson.id, step.id), asked),
            *_checks(step, checks(progress, lesson.id, step.id), code),
            *_set_up(supplied_lines(lesson, step, progress, sources, withheld) if code else []),
            *code_lines(step.number, code),
        ]
        if step.number:
            parts.append((f"Q{step.number}", "\n".join([f"# Q{step.number}", *lines])))
        elif lines:
            heading = ours.unnumbered_heading(step.id, step.title)
            parts.append((f"“{step.title}”", "\n".join([heading, *lines])))
    return parts


def _set_up(lines: list[str]) -> list[str]:
    return [ours.SET_UP, *code_lines(0, "\n".join(lines)), ours.SET_UP_ENDS] if lines else []


def _checks(step: Step, made: list[Check], code: str) -> Iterator[str]:
    """The first check with each result, and the last one of the code as it stands."""
    seen, last = set(), latest_about(code, made)
    for count, check in enumerate(made, 1):
        if (check.right, check.mistake) not in seen or check is last:
            yield ours.check_line(count, step.id, check)
        seen.add((check.right, check.mistake))


def _answers(step: Step, answers: list[Entry], asked: Asked) -> Iterator[str]:
    questions = {question.id: question for question in step.questions}
    for question_id in dict.fromkeys([*questions, *(answer.question for answer in answers)]):
        question, last_ask = questions.get(question_id), ""
        for count, answer in enumerate((a for a in answers if a.question == question_id), 1):
            posed = asked.find(step, question, answer.variant, answer.basis) if question else None
            ask, choice = _wording(step, question, posed, answer.text)
            if ask != last_ask:
                yield f"#: Asked: {one_line(ask)}"
            last_ask = ask
            one = Try(answer.step, answer.question, answer.variant, answer.basis, answer.text)
            yield ours.try_line(count, one, choice)


def _wording(
    step: Step, question: Question | None, posed: Posed | None, entry: str
) -> tuple[str, str]:
    """What was asked, and the text of the option picked."""
    if posed:
        return posed.ask, posed.options.get(entry, "")
    # The data that it was asked on have gone, so only wording with no figures in it is certain.
    ask, choice = f"{step.title} (answered on other data)", ""
    if question and not question.ask.uses:
        ask = question.ask(Scope(step))
    if question and entry in question.options and not question.options[entry].text.uses:
        choice = question.options[entry].text(Scope(step))
    return ask, choice
