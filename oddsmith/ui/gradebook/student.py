"""One student's hand-in, step by step, and the instructor's own grade for it."""

from functools import partial

import streamlit as st

from oddsmith.basics.wording import percent
from oddsmith.course import hand_in_lines
from oddsmith.course.asked import Asked
from oddsmith.course.content import Lesson, Step
from oddsmith.display.parts import Stat, Stats, Table, Text
from oddsmith.gradebook.coding import coding
from oddsmith.gradebook.mark import Mark
from oddsmith.gradebook.marks import Marking
from oddsmith.gradebook.student_work import about_the_code, answers
from oddsmith.ui.gradebook.mistakes import FROM_THE_BROWSER, regrading
from oddsmith.ui.gradebook.overriding import override_form
from oddsmith.ui.parts import say, show, when_open
from oddsmith.ui.store.choices import Choices

# Coloring more code than this holds up the page.
_MOST_COLORED = 20_000


def show_student(marking: Marking, lesson: Lesson, penalty: float, kept: Choices) -> None:
    """`kept` is this lesson's."""
    mark = _chosen(marking, kept)
    with st.container(key="student"):
        _summary(mark, lesson, penalty)
        override_form(mark, penalty, kept)
        remarks = marking.to_check + marking.not_graded
        about = [Text(r.text, "note") for r in remarks if r.file == mark.submission.file]
        with st.container():
            show(about, "about the file")
    if not mark.has_script:
        return
    asked = regrading()
    for step in lesson.steps:
        _show_step(mark, step, asked)
    if mark.submission.script.checks:
        say(FROM_THE_BROWSER, "caption")
    when_open("The whole file", "whole-file", partial(_show_file, mark))


def _chosen(marking: Marking, kept: Choices) -> Mark:
    # The order does not depend on who has been given a grade, so that Next goes through them all.
    marks = {mark.key: mark for mark in sorted(marking.marks + marking.waiting, key=_place)}
    names = {key: m.name + " (nothing to read)" * (not m.has_script) for key, m in marks.items()}
    keys = list(marks)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = kept.menu("Student", "student", keys, keys[0], format_func=names.get)
        at = keys.index(key)
        for label, to in (("Previous", at - 1), ("Next", at + 1)):
            turn = "student", keys[to % len(keys)]
            st.button(label, on_click=kept.__setitem__, args=turn, disabled=to in (-1, len(keys)))
    return marks[key]


def _place(mark: Mark) -> tuple[bool, str]:
    return not mark.has_script, "" if mark.has_script else mark.sender.name.casefold()


def _summary(mark: Mark, lesson: Lesson, penalty: float) -> None:
    is_waiting = not (mark.has_script or mark.override)
    earned = f"; the rules give {percent(mark.earned(penalty))}" * mark.has_script
    note = f"Overridden{earned}" if mark.override else "Late" * mark.late
    figures = [Stat("Grade", "None" if is_waiting else percent(mark.grade(penalty)), note)]
    if mark.has_script:
        code = coding(mark.submission.script, lesson)
        figures += [
            Stat("Credit for", f"{mark.answered} of {mark.total}"),
            Stat("With R code", f"{len(code.written)}"),
            Stat("Passed the check", f"{len(code.passed)}"),
        ]
    # Canvas keeps the student's own name for the file, which may say who they are.
    file = "" if mark.sender.is_anonymous else mark.submission.file or "No file was found."
    show([Stats(figures), Text(file, "caption")], "student")


def _show_step(mark: Mark, step: Step, asked: Asked) -> None:
    script = mark.submission.script
    rows, code = list(answers(script, step, asked)), script.code(step)
    if not (step.number or rows or code):
        return
    badge = " :orange-badge[No credit]" if step.number in mark.missing else ""
    with st.container(border=True, gap="xsmall", key=f"work-{step.id}"):
        st.markdown(f"**{step.label}**{badge if step.number else ' :gray-badge[Not graded]'}")
        if rows:
            show([Table(("Asked", "Answered"), rows, text_columns=(1,))], step.id)
        if code:
            _show_code(code)
        if about := about_the_code(script, step):
            say(about)


def _show_file(mark: Mark) -> None:
    lines = mark.submission.script.text.splitlines()
    is_hidden = mark.sender.is_anonymous
    _show_code("\n".join(x for x in lines if not (is_hidden and hand_in_lines.NAME.match(x))))


def _show_code(code: str) -> None:
    st.code(code, "r" if len(code) <= _MOST_COLORED else None, wrap_lines=True)
