"""Reads a lesson's folder: lesson.toml, and its Markdown steps in order of file name."""

from pathlib import Path

from oddsmith.course.content import Lesson, Step
from oddsmith.course.definitions import read_definitions
from oddsmith.course.faults import LessonError, Place, blamed_on
from oddsmith.course.fields import Fields
from oddsmith.course.lesson_data import inside
from oddsmith.course.step_files import read_step

MANIFEST = "lesson.toml"


def _text(file: Path) -> str:
    try:
        return inside(file.parent, file.name, Place(file)).read_text(encoding="utf-8-sig")
    except (UnicodeDecodeError, OSError):
        raise LessonError(Place(file), "This file could not be read. Save it as UTF-8.") from None


def read_lesson(folder: Path) -> tuple[Lesson | None, list[LessonError]]:
    """The steps that could be read, and what is wrong with the rest."""
    try:
        fields = Fields.parse(_text(folder / MANIFEST), Place(folder / MANIFEST))
        lesson_id = folder.resolve().name
        about = {
            "title": fields.get("title", str),
            "summary": fields.get("summary", str, ""),
            "minutes": fields.get("minutes", int, 0),
            "order": fields.get("order", int, 100),
            "module": fields.id("module") if "module" in fields.values else lesson_id,
            "credit": fields.get("credit", str, ""),
        }
        with blamed_on(fields.place):
            definitions = read_definitions(fields, {})
        fields.finish()
    except LessonError as error:
        return None, [error]
    steps: list[Step] = []
    problems = []
    for file in sorted(folder.glob("[!.]*.md"), key=_file_order):
        if file.name.lower() == "readme.md":
            continue
        try:
            number = 1 + sum(step.number > 0 for step in steps)
            with blamed_on(Place(file)):
                step = read_step(_text(file), file, definitions, number)
            if earlier := next((other for other in steps if other.id == step.id), None):
                reason = f"Duplicate id: {earlier.place.file.name} is already {step.id}."
                raise LessonError(step.place, reason)
            steps.append(step)
        except LessonError as error:
            problems.append(error)
    if not steps and not problems:
        problems.append(LessonError(fields.place, "A lesson needs at least one .md step."))
    return Lesson(lesson_id, folder, steps=tuple(steps), **about), problems


def _file_order(file: Path) -> tuple[float, str]:
    """2-second.md comes before 10-tenth.md."""
    digits = file.name[: len(file.name) - len(file.name.lstrip("0123456789"))]
    return float(digits or "inf"), file.name
