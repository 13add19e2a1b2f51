"""One mark for each student, from whichever of their files earns the most."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import listed, percent
from oddsmith.course.content import Lesson
from oddsmith.course.scripts import read_script
from oddsmith.course.standing import needing_code
from oddsmith.gradebook.canvas import Sender, sender_of
from oddsmith.gradebook.doubts import doubts
from oddsmith.gradebook.mark import Mark, Override
from oddsmith.gradebook.names import named
from oddsmith.gradebook.namesakes import is_same_name
from oddsmith.gradebook.submissions import Pile, Remark, Submission

USUAL_LESSON = "pre-class"
LATE_PENALTY = 0.25

# The instructor's corrections, by `Mark.key`: whether all of that student's files were late.
Lateness = Mapping[str, bool]
Overrides = Mapping[str, Override]


@dataclass(frozen=True)
class Marking:
    """Files in `not_graded` have no mark. Those in `to_check` have one that deserves a look.

    `waiting` are students with nothing that could be graded. An override makes one a mark.
    """

    marks: list[Mark]
    not_graded: list[Remark]
    to_check: list[Remark]
    waiting: list[Mark]


def mark_class(
    pile: Pile,
    lesson: Lesson,
    late_penalty: float = LATE_PENALTY,
    lateness: Lateness | None = None,
    *,
    require_code: bool = False,
    overrides: Overrides | None = None,
) -> Marking:
    """Of one student's files, the one with the best grade at this penalty stands."""
    by_student, not_graded = _by_student(pile, lesson, require_code)
    waiting = _without_work(pile, lesson, by_student, not_graded)
    overrides = overrides or {}
    by_student |= {key: [waiting.pop(key)] for key in overrides if key in waiting}
    marks: list[Mark] = []
    to_check: list[Remark] = []
    for key, files in by_student.items():
        timed = _with_lateness(files, (lateness or {}).get(key))
        best, *others = sorted(timed, key=lambda mark: _merit(mark, late_penalty), reverse=True)
        marks.append(replace(best, override=overrides.get(key)))
        not_graded += [_repeat(other, best, late_penalty) for other in others]
        to_check += [*_renamed(best, others), *_overridden_earlier(marks[-1], late_penalty)]
    marks, about_names = named(marks, by_student, pile.roster)
    to_check += about_names
    for mark in filter(lambda mark: mark.has_script, marks):
        texts = doubts(mark.sender, mark.submission.script, lesson)
        to_check += [Remark(mark.submission.file, text) for text in texts]
    others, _ = named(list(waiting.values()), {k: [m] for k, m in waiting.items()}, pile.roster)
    return Marking(marks, not_graded, to_check, others)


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


def _by_student(
    pile: Pile, lesson: Lesson, require_code: bool
) -> tuple[dict[str, list[Mark]], list[Remark]]:
    """Each student's files, and the files that are nobody's mark. A file added twice is one."""
    numbers = [step.number for step in lesson.numbered]
    if not numbers:
        raise InputError(f"The lesson {lesson.id} has no numbered questions to grade.")
    required = {step.number for step in needing_code(lesson)} if require_code else set()
    not_graded = list(dict.fromkeys(pile.unreadable))
    by_student: dict[str, list[Mark]] = defaultdict(list)
    for submission in {(one.file, one.digest): one for one in pile.submissions}.values():
        script = submission.script
        if script.lesson not in ("", lesson.id):
            reason = f"It is a hand-in for the lesson {script.lesson[:60]}, not for {lesson.id}."
            not_graded.append(Remark(submission.file, reason))
            continue
        credited = script.attempted - (required - script.attempts.with_code)
        missing = tuple(number for number in numbers if number not in credited)
        mark = Mark(sender_of(submission.file, lesson.module), submission, len(numbers), missing)
        by_student[mark.key].append(mark)
    return by_student, not_graded


def _without_work(
    pile: Pile, lesson: Lesson, by_student: Mapping[str, list[Mark]], not_graded: list[Remark]
) -> dict[str, Mark]:
    """Those on the roster with no file, and those whose only files could not be graded."""
    loose = [files[0] for files in by_student.values() if not files[0].sender.is_from_canvas]
    names = [mark.submission.script.name or mark.sender.name for mark in loose]
    senders = [
        (Sender(name, "", canvas_id=canvas_id), "")
        for canvas_id, name in pile.roster.items()
        if f"id:{canvas_id}" not in by_student and not any(is_same_name(name, n) for n in names)
    ]
    for remark in not_graded:
        sender = sender_of(remark.file, lesson.module)
        if sender.is_from_canvas or not remark.file.lower().endswith((".zip", ".csv")):
            senders.append((sender, remark.file))
    nothing, numbers = read_script(""), tuple(step.number for step in lesson.numbered)
    marks = (Mark(who, Submission(f, nothing, b""), len(numbers), numbers) for who, f in senders)
    return {mark.key: mark for mark in marks if mark.key not in by_student}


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


def _overridden_earlier(mark: Mark, late_penalty: float) -> Iterator[Remark]:
    if mark.override and mark.has_script and mark.override.digest != mark.submission.digest.hex():
        yield Remark(
            mark.submission.file,
            f"Your grade of {percent(mark.override.grade)} stands, but you gave it before this "
            f"file was the one graded. This file earns {percent(mark.earned(late_penalty))}.",
        )
