"""What a student has done so far: how far they are in each lesson, and their notes."""

import streamlit as st

from oddsmith.course.content import Lesson, Step
from oddsmith.course.progress import Progress
from oddsmith.course.standing import next_to_do, standing
from oddsmith.ui.addresses import lesson_page


def step_link(lesson: Lesson, step: Step, label: str) -> None:
    """A link that takes a whole row."""
    st.page_link(
        lesson_page(lesson.id), label=label, query_params={"step": step.id}, width="stretch"
    )


def show_progress(lessons: dict[str, Lesson], progress: Progress) -> None:
    st.header("Lessons", anchor=False)
    with st.container():
        for lesson in lessons.values():
            done = standing(progress, lesson)
            step = next_to_do(progress, lesson)
            link, bar = st.columns(2, gap="xxsmall", vertical_alignment="center")
            with link:
                step_link(lesson, step, lesson.title)
            bar.progress(done.share, done.summary)


def show_notes(lessons: dict[str, Lesson], progress: Progress) -> None:
    st.header("Notes", anchor=False)
    notes = [
        (lesson, step, note)
        for lesson in lessons.values()
        for step in lesson.steps
        if (note := progress.text("note", lesson.id, step.id).strip())
    ]
    st.caption(
        "These are for you alone. They are not in your hand-in."
        if notes
        else "Each step has a box for notes, near its foot. What you write there is gathered here."
    )
    for lesson, step, note in notes:
        with st.container(border=True, gap=None):
            step_link(lesson, step, f"{lesson.title}: {step.label}")
            st.text(note)
