"""The marks as CSV: a plain sheet, and one that Canvas's gradebook imports."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence

from oddsmith.basics.errors import InputError
from oddsmith.basics.escaping import spreadsheet_text
from oddsmith.basics.wording import counted, quoted
from oddsmith.course.content import Lesson
from oddsmith.gradebook.coding import coding
from oddsmith.gradebook.mark import Mark

_PLAIN = "student", "answered", "total", "late", "grade"
_DETAILS = "name", "canvas_id", "with_code", "checks_passed", "overridden", "earned", "note"
_CANVAS_TOTAL = re.compile(r"(?:Current|Final) (?:Score|Points|Grade)|Override (?:Score|Grade)")
_AFTER_POSTING = (
    "Canvas takes no import for an anonymous assignment until its grades are posted. Post them, "
    "download the submissions again, and grade that download in place of these files."
)


def plain_sheet(marks: Iterable[Mark], late_penalty: float) -> str:
    return _csv([_PLAIN, *(_plain_row(mark, late_penalty) for mark in marks)])


def detailed_sheet(marks: Iterable[Mark], late_penalty: float, lesson: Lesson) -> str:
    """The plain sheet, with more columns after its own."""
    rows: list[Sequence[object]] = [_PLAIN + _DETAILS]
    for mark in marks:
        code, override = coding(mark.submission.script, lesson), mark.override
        rows.append(
            [
                *_plain_row(mark, late_penalty),
                *(mark.name, mark.sender.canvas_id, len(code.written), len(code.passed)),
                *(str(bool(override)).lower(), round(mark.earned(late_penalty), 6)),
                override.note if override else "",
            ]
        )
    return _csv(rows)


def _plain_row(mark: Mark, late_penalty: float) -> list[object]:
    grade = round(mark.grade(late_penalty), 6)
    return [mark.student, mark.answered, mark.total, str(mark.late).lower(), grade]


def canvas_obstacle(marks: Sequence[Mark], assignment: str, points: float | None) -> str:
    """Why a sheet for Canvas cannot be made yet, or nothing if it can."""
    if marks and all(mark.sender.is_anonymous for mark in marks):
        return (
            "Canvas cannot import these grades. The files come from anonymous grading, so their "
            f"names do not say whose they are. {_AFTER_POSTING}"
        )
    if not assignment.strip():
        return "Type the assignment's name, exactly as it is in Canvas."
    if total := _CANVAS_TOTAL.search(assignment):
        return (
            f"Canvas's import skips a column with {quoted(total[0])} in its name. Rename the "
            "assignment in Canvas, and here."
        )
    if points is None or not 0 < points < math.inf:
        return (
            "Type the points that the assignment is worth in Canvas. An import does not change "
            "them, so a score of 14 on a 100-point assignment would be 14%."
        )
    return ""


def canvas_cautions(marks: Sequence[Mark], assignment: str) -> Iterator[str]:
    """What to watch for when a sheet that can be made is imported."""
    if anonymous := sum(mark.sender.is_anonymous for mark in marks):
        yield (
            f"The sheet leaves out {counted(anonymous, 'student')} from anonymous grading, "
            f"because those files' names do not say whose they are. {_AFTER_POSTING}"
        )
    if loose := sum(not mark.sender.is_from_canvas for mark in marks):
        yield (
            f"Canvas's ID is not in the file's name for {counted(loose, 'student')}. Canvas will "
            "look for the exact name, and ask you about any that it does not find."
        )
    if changed := sum(bool(mark.override) for mark in marks):
        yield (
            f"The sheet has the grade that you gave {counted(changed, 'student')}. Canvas has no "
            "column to mark that, so keep the plain CSV as your record."
        )
    if spreadsheet_text(assignment) != assignment:
        yield (
            "The assignment's name gets an apostrophe in front, so that no spreadsheet runs it as "
            "a formula. Canvas will ask you which assignment is meant."
        )


def canvas_sheet(
    marks: Sequence[Mark], late_penalty: float, assignment: str, points: float | None
) -> str:
    """`points` must be the assignment's own, since Canvas posts each score as it stands."""
    if (obstacle := canvas_obstacle(marks, assignment, points)) or points is None:
        raise InputError(obstacle)
    rows: list[list[object]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", assignment],
        ["Points Possible", "", "", "", "", f"{points:.12g}"],
    ]
    for mark in marks:
        if not mark.sender.is_anonymous:
            # Canvas finds a student by ID, and failing that by their exact name.
            is_guessed = not (mark.sender.canvas_id or mark.real_name)
            name = mark.sender.name.title() + mark.tag if is_guessed else mark.name
            score = f"{mark.grade(late_penalty) * points:.2f}"
            rows.append([name, mark.sender.canvas_id, "", "", "", score])
    return _csv(rows)


def _csv(rows: Iterable[Sequence[object]]) -> str:
    sheet = io.StringIO()
    csv.writer(sheet, lineterminator="\n").writerows(
        [spreadsheet_text(str(cell)) for cell in row] for row in rows
    )
    return sheet.getvalue()
