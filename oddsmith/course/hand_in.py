"""Writes the R script that a student hands in: their own code, and their answers as comments."""

import json
import re
import unicodedata
from collections.abc import Iterator
from urllib.parse import quote

from oddsmith.basics.limits import MAX_NAME_LENGTH
from oddsmith.course.asked import Asked
from oddsmith.course.content import Lesson, Question, Step
from oddsmith.course.grading import Posed
from oddsmith.course.progress import Entry, Progress
from oddsmith.course.scope import Scope
from oddsmith.course.scripts import FIRST_LINE, FORMAT, UNPRINTABLE, code_lines


def one_line(text: str) -> str:
    return " ".join(UNPRINTABLE.sub(" ", text).split())


def name_part(name: str) -> str:
    """A first or last name as it stands in a file name. It is empty if the name has no letters."""
    words = re.split(r"[\s_-]+", unicodedata.normalize("NFC", name[:MAX_NAME_LENGTH]).lower())
    kept = ("".join(c for c in word if unicodedata.category(c)[0] in "LMN") for word in words)
    return "-".join(filter(None, kept))


def file_name(lesson: Lesson, first: str, last: str) -> str:
    return f"{name_part(first)}_{name_part(last)}_{lesson.module}.txt"


def write_hand_in(lesson: Lesson, progress: Progress, name: str, asked: Asked) -> str:
    lines = [
        FIRST_LINE,
        "",
        f"#: Oddsmith hand-in, format {FORMAT}, lesson {lesson.id}",
        f"#: Name: {one_line(name)}".rstrip(),
    ]
    for step in lesson.numbered:
        lines += ["", f"# Q{step.number}"]
        lines += _answers(step, progress.answers(lesson.id, step.id), asked)
        lines += code_lines(step.number, progress.text("code", lesson.id, step.id))
    return "\n".join(lines) + "\n"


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
            yield _try_line(count, answer, choice)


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


def _try_line(count: int, answer: Entry, choice: str) -> str:
    entry = json.dumps(answer.text, ensure_ascii=False)
    entry = UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", entry)
    facts = " ".join(
        f"{name}={quote(str(getattr(answer, name)), safe='')}"
        for name in ("step", "question", "variant", "basis")
    )
    return f"#: Try {count}: {entry}{f' = {one_line(choice)}' if choice else ''}  [{facts}]"
