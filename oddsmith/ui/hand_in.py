"""Gets a lesson's hand-in ready: what is still open, the student's name, and the download."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_NAME_LENGTH
from oddsmith.basics.wording import counted
from oddsmith.course.asked import Asked
from oddsmith.course.content import Lesson
from oddsmith.course.hand_in import file_name, name_part, write_hand_in
from oddsmith.course.progress import Progress
from oddsmith.course.scripts import read_script
from oddsmith.ui.originals import data_in_use
from oddsmith.ui.own_work import step_link
from oddsmith.ui.parts import say
from oddsmith.ui.store.buttons import download_button
from oddsmith.ui.store.widgets import tracked
from oddsmith.ui.store.work import writing_box


def show_hand_in(lessons: dict[str, Lesson], progress: Progress) -> None:
    st.header("Hand in", anchor=False)
    st.markdown(
        "Your hand-in is an R script, with your own code and your answers under each question. "
        "An attempt counts, right or wrong."
    )
    lesson = _chosen_lesson(lessons, progress)
    status = st.container()
    first, last = (
        _name_box(column, part, filled_from)
        for column, part, filled_from in zip(
            st.columns(2), ("first", "last"), ("given-name", "family-name"), strict=True
        )
    )
    text = write_hand_in(lesson, progress, f"{first} {last}", Asked(data_in_use))
    with status:
        # Reading the file back means that the student is told just what the gradebook will find.
        _what_is_open(lesson, read_script(text).attempted)
    is_named = bool(name_part(first) and name_part(last))
    name = file_name(lesson, first, last)

    def named_text() -> str:
        if not is_named:
            raise InputError("Your first and last name are needed first.")
        return text

    download_button("Download my hand-in", named_text, name, "primary")
    say(
        f"Oddsmith sends nothing in for you. Upload {name} where your instructor asks."
        if is_named
        else "Type your first and last name. They make the file's name.",
        "caption",
    )
    with st.expander("Preview the file"):
        st.code(text, "r", wrap_lines=True)


def _name_box(column: DeltaGenerator, part: str, filled_from: str) -> str:
    with column:
        label = f"{part.title()} name"
        return writing_box(
            label, "name", "", part, longest=MAX_NAME_LENGTH, autocomplete=filled_from
        )


def _chosen_lesson(lessons: dict[str, Lesson], progress: Progress) -> Lesson:
    """The one chosen here, or else the one in the link, or else the one last worked on."""
    worked = sorted((e.at, e.lesson) for e in progress.entries.values() if e.lesson in lessons)
    start = worked[-1][1] if worked else next(iter(lessons))
    wanted = st.query_params.get("hand-in") or st.query_params.get("lesson")
    if wanted and wanted not in lessons:
        say(f"This link asks for a lesson, “{wanted[:60]}”, that cannot be handed in here.", "note")
    titles = {lesson.id: lesson.title for lesson in lessons.values()}
    chosen = tracked(
        st.selectbox,
        "Lesson",
        "hand-in lesson",
        wanted if wanted in lessons else start,
        partial(st.query_params.__setitem__, "hand-in"),
        options=list(titles),
        format_func=titles.__getitem__,
    )
    return lessons[chosen]


def _what_is_open(lesson: Lesson, attempted: frozenset[int]) -> None:
    total = len(lesson.numbered)
    steps = [step for step in lesson.numbered if step.number not in attempted]
    if not steps:
        st.success(f"You have answered every question: {total} of {total}.")
        return
    summary = f"Still unanswered: {len(steps)} of {counted(total, 'question')}"
    half = (len(steps) + 1) // 2
    columns = st.expander(summary, expanded=len(steps) < total).columns(2, gap="xsmall")
    for column, share in zip(columns, (steps[:half], steps[half:]), strict=True):
        with column, st.container(gap="xsmall"):
            for step in share:
                step_link(lesson, step, step.label)
