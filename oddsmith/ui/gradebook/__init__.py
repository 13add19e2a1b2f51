"""The instructor's gradebook. Its files are other people's, so they end with the tab."""

from collections import Counter

import streamlit as st

from oddsmith.course.content import Lesson
from oddsmith.gradebook.marks import LATE_PENALTY, USUAL_LESSON, mark_class
from oddsmith.gradebook.submissions import Pile
from oddsmith.ui.gradebook.grades import lateness, show_grades, show_remarks
from oddsmith.ui.gradebook.hand_ins import gradebook_choices, show_files, take_hand_ins
from oddsmith.ui.gradebook.mistakes import show_mistakes
from oddsmith.ui.parts import say

GRADES, MISTAKES = "Grades", "What the class got wrong"


def show_gradebook(lessons: dict[str, Lesson]) -> None:
    kept, pile = gradebook_choices(), take_hand_ins()
    titles = {lesson.id: lesson.title for lesson in lessons.values()}
    which, how_much = st.columns([2, 1])
    with which:
        likely = _likely_lesson(pile or Pile(), lessons)
        lesson = lessons[
            kept.menu("Lesson", "lesson", list(titles), likely, format_func=titles.get)
        ]
    with how_much:
        usual, limits = round(100 * LATE_PENALTY), {"min_value": 0, "max_value": 100, "step": 5}
        percent = kept.number("Late penalty (%)", "penalty", usual, **limits)
    if pile is None:
        say(
            f"The grade is the share of the {len(lesson.numbered)} questions attempted, less "
            f"{percent}% of it when late. Scripts typed by hand count too, by their # Q1, # Q2, … "
            "headings. No code is run, and the files are kept only until you close this tab.",
            "caption",
        )
        return
    # Files that are added later do not change the lesson.
    kept["lesson"] = lesson.id
    marking = mark_class(pile, lesson, percent / 100, lateness(kept))
    with st.container():
        show_remarks(marking)
    if marking.marks:
        name, tab = kept.open_tab("tab", [GRADES, MISTAKES])
        with tab:
            if name == GRADES:
                show_grades(marking.marks, lesson, percent / 100, kept)
            else:
                show_mistakes([mark.submission.script for mark in marking.marks], lesson, kept)
    show_files()


def _likely_lesson(pile: Pile, lessons: dict[str, Lesson]) -> str:
    """The lesson that most of the files name. Those that name none stand for the usual one."""
    usual = USUAL_LESSON if USUAL_LESSON in lessons else next(iter(lessons))
    named = Counter(submission.script.lesson or usual for submission in pile.submissions)
    return next((name for name, _ in named.most_common() if name in lessons), usual)
