"""Gives each mark the student's real name, and tells apart those that share one."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from oddsmith.basics.wording import listed, quoted
from oddsmith.gradebook.mark import Mark
from oddsmith.gradebook.namesakes import CanvasRoll, could_be
from oddsmith.gradebook.roster import Roster
from oddsmith.gradebook.submissions import Remark

Files = Mapping[str, list[Mark]]
Named = tuple[list[Mark], list[Remark]]


def named(marks: list[Mark], by_student: Files, roster: Roster) -> Named:
    """In the order of the files' names, which Canvas starts with the last name."""
    marks = sorted(marks, key=lambda m: (m.student.casefold(), m.submission.file, m.key))
    marks, unlike = _with_real_names(marks, roster)
    marks, alike = _told_apart(marks)
    marks, loose = _apart_from_canvas(marks, by_student)
    return marks, unlike + alike + loose


def _with_real_names(marks: list[Mark], roster: Roster) -> Named:
    found, remarks = [], []
    for mark in marks:
        sender = mark.sender
        # An instructor who grades anonymously has chosen not to know.
        name = "" if sender.is_anonymous else mark.submission.script.name
        on_roster = roster.get(sender.canvas_id, "")
        if name and sender.canvas_id and not could_be(name, on_roster or sender.name):
            text = (
                f"The name typed in it is {quoted(name)}, and Canvas has it from "
                f"{on_roster or sender.name}, who gets the grade."
            )
            remarks.append(Remark(mark.submission.file, text))
            name = f"{sender.name} (typed: {name})"
        found.append(replace(mark, real_name=on_roster or name))
    return found, remarks


def _told_apart(marks: list[Mark]) -> Named:
    def names_of(mark: Mark) -> set[tuple[bool, str]]:
        # Two anonymous codes may differ only in their capitals.
        fold = str if mark.sender.is_anonymous else str.casefold
        return {(mark.sender.is_from_canvas, fold(name)) for name in (mark.student, mark.name)}

    namesakes = Counter(name for mark in marks for name in names_of(mark))
    seen: dict[tuple[bool, str], int] = {}
    tagged, remarks = [], []
    for mark in marks:
        shared = [name for name in names_of(mark) if namesakes[name] > 1]
        if shared and mark.sender.canvas_id:
            mark = replace(mark, tag=f" (ID {mark.sender.canvas_id})")
        elif shared:
            number = 1 + max(seen.get(name, 0) for name in shared)
            seen |= dict.fromkeys(shared, number)
            mark = replace(mark, tag=f" (file {number})")
            text = (
                "Another file has this student's name. Each has its own row, in case they "
                "are two people. If it is a repeat, keep one."
            )
            remarks.append(Remark(mark.submission.file, text))
        tagged.append(mark)
    return tagged, remarks


def _apart_from_canvas(marks: list[Mark], by_student: Files) -> Named:
    """Tags a loose file that may be a Canvas student's, or an import would put it over theirs."""
    if all(mark.sender.is_from_canvas for mark in marks):
        return marks, []
    roll = CanvasRoll(
        (mark.name, file.sender, mark.real_name)
        for mark in marks
        if mark.sender.is_from_canvas
        for file in by_student[mark.key]
    )
    tagged, remarks = [], []
    for mark in marks:
        names = () if mark.sender.is_from_canvas else (mark.sender.name, mark.real_name)
        if students := {student for name in names for student in roll.matching(name)}:
            mark = replace(mark, tag=mark.tag or " (no Canvas ID)")
            text = (
                f"It has no Canvas ID, and may be from {listed(sorted(students), 4, 'or')}, "
                "whose file came from Canvas. Each has its own row. If they are one student, "
                "keep one."
            )
            remarks.append(Remark(mark.submission.file, text))
        tagged.append(mark)
    return tagged, remarks
