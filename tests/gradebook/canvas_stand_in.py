"""A course that imports a gradebook CSV by the steps that Canvas takes.

It follows the behavior of lib/gradebook_importer.rb, which reads the sheet, and of
process_gradebook_upload.js, which saves it. Where Canvas asks the instructor about a name that it
does not know, this one ignores the student and accepts the assignment as new. Custom columns,
grading periods, SIS matching and semicolons are left out.

    course = Course([Student(11, "Sample", "Student")], [Assignment(7, "Week 3", 100)])
    course.upload(sheet)
    course.assignment("Week 3").share(11)
"""

import csv
import io
import re
from dataclasses import dataclass, field

TOTALS = [
    *(f"{when} {what}" for when in ("Current", "Final") for what in ("Score", "Points", "Grade")),
    "Override Score",
    "Override Grade",
]


class InvalidHeader(Exception):
    pass


@dataclass(frozen=True)
class Student:
    id: int
    first: str
    last: str

    @property
    def names(self):
        return f"{self.first} {self.last}", f"{self.last}, {self.first}"


@dataclass
class Assignment:
    """`is_anonymous` lasts until its grades are posted. `scores` are by student ID."""

    id: int
    title: str
    points: float | None
    is_anonymous: bool = False
    scores: dict[int, float] = field(default_factory=dict)

    def share(self, student_id):
        """The grade that the student sees, from 0 to 1."""
        return self.scores[student_id] / self.points


@dataclass
class Outcome:
    """What Canvas would ask about, and the assignments for which it takes no grades."""

    unknown_students: list[str] = field(default_factory=list)
    new_assignments: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)


@dataclass
class Course:
    students: list[Student]
    assignments: list[Assignment]

    def assignment(self, title):
        (found,) = (one for one in self.assignments if one.title == title)
        return found

    def upload(self, sheet):
        text = sheet.decode() if isinstance(sheet, bytes) else sheet
        header, *rows = ([_plain_number(c) for c in row] for row in csv.reader(io.StringIO(text)))
        outcome, points, by_student = Outcome(), None, {}
        for row in rows:
            if not "".join(row).strip():
                continue
            if "Points Possible" in row[0]:
                points = row
            elif student := self._student(name=row[0], student_id=row[1]):
                # Of two rows for one student, the later one is saved, and nothing is said.
                by_student[student.id] = row
            else:
                outcome.unknown_students.append(row[0])
        for title in header[_student_columns(header) :]:
            if any(total in title for total in TOTALS):
                continue
            column = header.index(title)
            if not (assignment := self._known(title)):
                # Only an assignment that the import creates takes its points from the sheet.
                worth = float(points[column]) if points and points[column] else None
                assignment = Assignment(10_000 + len(self.assignments), title, worth)
                self.assignments.append(assignment)
                outcome.new_assignments.append(title)
            if assignment.is_anonymous:
                outcome.refused.append(assignment.title)
                continue
            for student_id, row in by_student.items():
                if row[column].strip():
                    assignment.scores[student_id] = float(row[column])
        return outcome

    def _student(self, name, student_id):
        by_id = (one for one in self.students if str(one.id) == student_id)
        by_name = (one for one in self.students if name in one.names)
        return next(by_id, None) or next(by_name, None)

    def _known(self, title):
        by_id = (one for one in self.assignments if title.endswith(f" ({one.id})"))
        by_title = (one for one in self.assignments if one.title == title)
        return next(by_id, None) or next(by_title, None)


def _student_columns(header):
    """How many columns describe the student. The last of them must be the section."""
    if len(header) < 4 or "Student" not in header[0] or "ID" not in header[1]:
        raise InvalidHeader(header)
    count = 3
    if header[2] == "SIS Login ID":
        count = 4
    elif header[2:4] == ["SIS User ID", "SIS Login ID"]:
        count = 5
    if len(header) < count or "Section" not in header[count - 1]:
        raise InvalidHeader(header)
    return count


def _plain_number(cell):
    """In a cell that is a number, the last comma or period is the decimal point."""
    if not re.fullmatch(r"-?[\d.,]+", cell):
        return cell
    whole, point, decimals = cell.replace(",", ".").rpartition(".")
    return whole.replace(".", "") + point + decimals
