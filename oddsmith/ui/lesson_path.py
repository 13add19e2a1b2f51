"""The lessons as a path, with how far along it the student is."""

import streamlit as st

from oddsmith.course.content import Lesson
from oddsmith.course.library import library
from oddsmith.course.progress import Progress
from oddsmith.course.standing import next_to_do, standing
from oddsmith.ui.addresses import lesson_page


def _resume_at(lesson: Lesson, progress: Progress) -> dict[str, str]:
    return {"step": next_to_do(progress, lesson).id}


def start_button(progress: Progress) -> None:
    for lesson in library().lessons.values():
        done = standing(progress, lesson)
        if done.to_do:
            if st.button(
                f"{'Continue' if done.answered else 'Start'}: {lesson.title}", type="primary"
            ):
                st.switch_page(lesson_page(lesson.id), query_params=_resume_at(lesson, progress))
            return


def show_path(progress: Progress) -> None:
    with st.container(key="path", gap=None):
        for lesson in library().lessons.values():
            done = standing(progress, lesson)
            facts = [f"About {lesson.minutes} minutes"] * bool(lesson.minutes)
            facts.append(done.summary if done.answered else f"{done.total} questions")
            with st.container(key=f"stop-{lesson.id}", gap=None):
                st.page_link(lesson_page(lesson.id), query_params=_resume_at(lesson, progress))
                st.markdown(lesson.summary)
                st.caption(" · ".join(facts))
