"""The class's grades, who was late, the files that need a look, and the exports."""

from statistics import fmean

import streamlit as st

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted, percent
from oddsmith.course.content import Lesson
from oddsmith.course.hand_in_lines import one_line
from oddsmith.display.parts import Stat, Stats, Table, Text
from oddsmith.gradebook.coding import coding
from oddsmith.gradebook.mark import Mark
from oddsmith.gradebook.mark_sheets import (
    canvas_cautions,
    canvas_obstacle,
    canvas_sheet,
    detailed_sheet,
)
from oddsmith.gradebook.marks import Lateness, Marking, Overrides, corrected
from oddsmith.ui.gradebook.mistakes import FROM_THE_BROWSER
from oddsmith.ui.gradebook.overriding import note_downloaded
from oddsmith.ui.parts import say, show
from oddsmith.ui.store.buttons import download_button
from oddsmith.ui.store.choices import Choices
from oddsmith.ui.store.widgets import tracked

IMPORTING = (
    "In Canvas, open Grades and choose Import. An existing assignment keeps its own points, and a "
    "name that matches none is offered as a new assignment. If Canvas takes off late points too, "
    "set the penalty here to 0."
)


def lateness(kept: Choices) -> Lateness:
    return kept.get("lateness", {})


def show_remarks(marking: Marking, given: Overrides) -> None:
    for title, remarks in (("not graded", marking.not_graded), ("to check", marking.to_check)):
        if remarks:
            files = counted(len({remark.file for remark in remarks}), "file")
            with st.expander(f"{files} {title}", title == "not graded", icon=":material/warning:"):
                rows = [(remark.file, remark.text) for remark in remarks]
                show([Table(("File", "Why"), rows, text_columns=(1,))], title)
    if unused := len(given.keys() - {mark.key for mark in marking.marks}):
        say(
            f"You overrode the grade of {counted(unused, 'student')} whose file is not here now. "
            "That is kept, and is back when the file is.",
            "note",
        )


def show_grades(marking: Marking, lesson: Lesson, penalty: float, kept: Choices) -> None:
    if marks := marking.marks:
        coded = sum(bool(coding(mark.submission.script, lesson).written) for mark in marks)
        figures = [
            Stat("Students", f"{len(marks):,}"),
            Stat("Average grade", percent(fmean(mark.grade(penalty) for mark in marks))),
            Stat("Wrote R code", f"{coded:,}"),
            Stat("Late", f"{sum(mark.late for mark in marks):,}"),
        ]
        show([Stats(figures)], "class")
        _choose_late(marks, kept)
        _exports(marks, lesson, penalty, kept.within(lesson.id))
        st.subheader("Students", anchor=False)
        rows = [_row(mark, lesson, penalty) for mark in marks]
        headers = "Student", "Grade", "Credit for", "With R code", "Passed the check", "Notes"
        show([Table(headers, rows, FROM_THE_BROWSER, text_columns=(5,))], "students")
    if names := [mark.name for mark in marking.waiting]:
        say(
            f"No grade, and so not on either sheet: {'; '.join(names)}. You can "
            "give one under “A student's work”.",
            "note",
        )


def _row(mark: Mark, lesson: Lesson, penalty: float) -> tuple[str, ...]:
    grade = percent(mark.grade(penalty)) + " (overridden)" * bool(mark.override)
    if not mark.has_script:
        return mark.name, grade, "", "", "", "No file that could be graded."
    code = coding(mark.submission.script, lesson)
    notes = [f"The rules give {percent(mark.earned(penalty))}."] * bool(mark.override)
    notes += ["Late."] * mark.late
    if mark.missing:
        # Unbroken, these words keep the column readable on a phone.
        notes.append(f"No\xa0credit\xa0for\xa0{mark.unanswered}.")
    counts = f"{mark.answered} of {mark.total}", str(len(code.written)), str(len(code.passed))
    return mark.name, grade, *counts, " ".join(notes)


def _choose_late(marks: list[Mark], kept: Choices) -> None:
    def save(late: list[str]) -> None:
        kept["lateness"] = corrected(lateness(kept), marks, late)

    students = {mark.key: mark.name for mark in marks}
    tracked(
        st.multiselect,
        "Late students, from Canvas's file names. Remove anyone to excuse them, or add anyone.",
        "late students",
        [mark.key for mark in marks if mark.has_late_file],
        save,
        options=list(students),
        format_func=students.get,
        placeholder="Nobody",
        select_all=False,
    )


def _exports(marks: list[Mark], lesson: Lesson, penalty: float, kept: Choices) -> None:
    st.subheader("Export", anchor=False)
    name, worth = st.columns([2, 1], vertical_alignment="bottom")
    with name:
        label = "The assignment's exact name in Canvas"
        assignment = one_line(kept.remembered(st.text_input, label, "assignment", lesson.title))
    with worth:
        limits = {"min_value": 0.01, "max_value": 10_000.0, "step": 1.0}
        points = kept.number("Points possible in Canvas", "points", None, **limits)
    obstacle = canvas_obstacle(marks, assignment, points)

    def for_canvas() -> str:
        if obstacle:
            raise InputError("Not yet: see below.")
        note_downloaded(marks, kept)
        return canvas_sheet(marks, penalty, assignment, points)

    def plain() -> bytes:
        note_downloaded(marks, kept)
        sheet = detailed_sheet(marks, penalty, lesson)
        # Without a byte-order mark, Excel garbles accents.
        return sheet.encode("ascii" if sheet.isascii() else "utf-8-sig")

    with st.container(horizontal=True):
        download_button("Download for Canvas", for_canvas, f"{lesson.id}-canvas.csv", "primary")
        download_button("Download as a plain CSV", plain, f"{lesson.id}-grades.csv")
    if obstacle:
        show([Text(obstacle, "note")], "export")
    else:
        notes = [IMPORTING, *canvas_cautions(marks, assignment)]
        show([Text(note, "caption") for note in notes], "export")
