"""One mark for each student: the share of questions attempted, less a penalty when late."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import listed, percent
from oddsmith.course.content import Lesson
from oddsmith.gradebook.canvas import Sender, sender_of
from oddsmith.gradebook.doubts import doubts, questions
from oddsmith.gradebook.namesakes import CanvasRoll
from oddsmith.gradebook.submissions import Pile, Remark, Submission

USUAL_LESSON = "pre-class"
LATE_PENALTY = 0.25

# The instructor's corrections, by `Mark.key`: whether all of that student's files were late.
Lateness = Mapping[str, bool]


@dataclass(frozen=True)
class Mark:
    """`missing` holds question numbers. `tag` tells the student from others of the same name.

    `late` is about the graded file. `has_late_file` is about any of the student's files, and
    `named_late` is the same before the instructor's corrections.
    """

    sender: Sender
    submission: Submission
    total: int
    missing: tuple[int, ...]
    late: bool = False
    has_late_file: bool = False
    named_late: bool = False
    tag: str = ""

    @property
    def key(self) -> str:
        """Who this is. It rests on this file alone, so adding others never changes it."""
        if self.sender.canvas_id:
            return f"id:{self.sender.canvas_id}"
        if self.sender.is_anonymous:
            return f"code:{self.sender.name}"
        # Without Canvas's id, a shared name is one student only if the files are the same too.
        return f"file:{self.sender.name.casefold()}:{self.submission.digest.hex()[:16]}"

    @property
    def student(self) -> str:
        """Different for everyone in the class."""
        return self.sender.name + self.tag

    @property
    def answered(self) -> int:
        return self.total - len(self.missing)

    @property
    def unanswered(self) -> str:
        return questions(self.missing) if self.answered else "all"

    def grade(self, late_penalty: float) -> float:
        return self.answered / self.total * (1 - late_penalty * self.late)


@dataclass(frozen=True)
class Marking:
    """Files in `not_graded` have no mark. Those in `to_check` have one that deserves a look."""

    marks: list[Mark]
    not_graded: list[Remark]
    to_check: list[Remark]


def mark_class(
    pile: Pile, lesson: Lesson, late_penalty: float = LATE_PENALTY, lateness: Lateness | None = None
) -> Marking:
    """Of one student's files, the one with the best grade at this penalty stands."""
    by_student, not_graded = _by_student(pile, lesson)
    marks: list[Mark] = []
    to_check: list[Remark] = []
    for key, files in by_student.items():
        timed = _with_lateness(files, (lateness or {}).get(key))
        best, *others = sorted(timed, key=lambda mark: _merit(mark, late_penalty), reverse=True)
        marks.append(best)
        not_graded += [_repeat(other, best, late_penalty) for other in others]
        to_check += _renamed(best, others)
    marks.sort(key=lambda mark: (mark.student.casefold(), mark.submission.file, mark.key))
    marks, alike = _told_apart(marks)
    marks, loose = _apart_from_canvas(marks, by_student)
    to_check += alike + loose
    for mark in marks:
        texts = doubts(mark.sender, mark.submission.script, lesson)
        to_check += [Remark(mark.submission.file, text) for text in texts]
    return Marking(marks, not_graded, to_check)


def corrected(lateness: Lateness, marks: Iterable[Mark], late: Collection[str]) -> dict[str, bool]:
    """The corrections once the instructor says that just these keys have a late file."""
    changed = dict(lateness)
    for mark in marks:
        is_late = mark.key in late
        if is_late == mark.has_late_file:
            continue
        # Undoing a correction goes back to the files' names, of which only some may be late.
        if is_late == mark.named_late:
            changed.pop(mark.key, None)
        else:
            changed[mark.key] = is_late
    return changed


def _by_student(pile: Pile, lesson: Lesson) -> tuple[dict[str, list[Mark]], list[Remark]]:
    """Each student's files, and the files that are nobody's mark. A file added twice is one."""
    numbers = [step.number for step in lesson.numbered]
    if not numbers:
        raise InputError(f"The lesson {lesson.id} has no numbered questions to grade.")
    not_graded = list(dict.fromkeys(pile.unreadable))
    by_student: dict[str, list[Mark]] = defaultdict(list)
    for submission in {(one.file, one.digest): one for one in pile.submissions}.values():
        script = submission.script
        if script.lesson not in ("", lesson.id):
            reason = f"It is a hand-in for the lesson {script.lesson[:60]}, not for {lesson.id}."
            not_graded.append(Remark(submission.file, reason))
            continue
        missing = tuple(number for number in numbers if number not in script.attempted)
        mark = Mark(sender_of(submission.file, lesson.module), submission, len(numbers), missing)
        by_student[mark.key].append(mark)
    return by_student, not_graded


def _with_lateness(files: list[Mark], correction: bool | None) -> list[Mark]:
    named = [mark.sender.late for mark in files]
    lates = named if correction is None else [correction] * len(files)
    return [
        replace(mark, late=late, has_late_file=any(lates), named_late=any(named))
        for mark, late in zip(files, lates, strict=True)
    ]


def _merit(mark: Mark, late_penalty: float) -> tuple[float, bool, int, bool, int, str]:
    # Rounding lets two grades that are equal on paper tie, so that the one on time stands.
    grade = round(mark.grade(late_penalty), 9)
    has_tries, file = bool(mark.submission.script.tries), mark.submission.file
    return grade, not mark.late, mark.answered, has_tries, mark.sender.attachment, file


def _repeat(other: Mark, best: Mark, late_penalty: float) -> Remark:
    def worth(mark: Mark) -> str:
        when = "late" if mark.late else "on time"
        return f"{percent(mark.grade(late_penalty))} ({mark.answered} of {mark.total}, {when})"

    return Remark(
        other.submission.file,
        f"It is a repeat, worth {worth(other)}. The same student's {best.submission.file}, "
        f"worth {worth(best)}, was graded.",
    )


def _renamed(best: Mark, others: list[Mark]) -> Iterator[Remark]:
    if names := {mark.sender.name.casefold() for mark in others} - {best.sender.name.casefold()}:
        yield Remark(
            best.submission.file,
            f"Its Canvas ID, {best.sender.canvas_id}, also came under the name "
            f"{listed(sorted(names))}. They were taken for one student.",
        )


def _told_apart(marks: list[Mark]) -> tuple[list[Mark], list[Remark]]:
    def name_of(mark: Mark) -> tuple[bool, str]:
        # Two anonymous codes may differ only in their capitals.
        name = mark.student if mark.sender.is_anonymous else mark.student.casefold()
        return mark.sender.is_from_canvas, name

    namesakes = Counter(map(name_of, marks))
    seen: Counter[tuple[bool, str]] = Counter()
    tagged, remarks = [], []
    for mark in marks:
        name = name_of(mark)
        seen[name] += 1
        if namesakes[name] > 1 and mark.sender.canvas_id:
            mark = replace(mark, tag=f" (ID {mark.sender.canvas_id})")
        elif namesakes[name] > 1:
            mark = replace(mark, tag=f" (file {seen[name]})")
            text = (
                "Another file has this student's name. Each has its own row, in case they "
                "are two people. If it is a repeat, keep one."
            )
            remarks.append(Remark(mark.submission.file, text))
        tagged.append(mark)
    return tagged, remarks


def _apart_from_canvas(
    marks: list[Mark], by_student: Mapping[str, list[Mark]]
) -> tuple[list[Mark], list[Remark]]:
    """Tags a loose file that may be a Canvas student's, or an import would put it over theirs."""
    if all(mark.sender.is_from_canvas for mark in marks):
        return marks, []
    roll = CanvasRoll(
        (mark.student, file.sender)
        for mark in marks
        if mark.sender.is_from_canvas
        for file in by_student[mark.key]
    )
    tagged, remarks = [], []
    for mark in marks:
        is_loose = not mark.sender.is_from_canvas
        if is_loose and (students := roll.matching(mark.sender)):
            mark = replace(mark, tag=mark.tag or " (no Canvas ID)")
            text = (
                f"It has no Canvas ID, and may be from {listed(sorted(students), 4, 'or')}, "
                "whose file came from Canvas. Each has its own row. If they are one student, "
                "keep one."
            )
            remarks.append(Remark(mark.submission.file, text))
        tagged.append(mark)
    return tagged, remarks
