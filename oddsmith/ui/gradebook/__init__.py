"""The instructor's gradebook. Its files are other people's, so they end with the tab."""

from collections import Counter

import streamlit as st

from oddsmith.course.content import Lesson
from oddsmith.course.standing import needing_code
from oddsmith.gradebook.doubts import questions
from oddsmith.gradebook.marks import LATE_PENALTY, USUAL_LESSON, mark_class
from oddsmith.gradebook.submissions import Pile
from oddsmith.ui.gradebook.grades import lateness, show_grades, show_remarks
from oddsmith.ui.gradebook.hand_ins import gradebook_choices, show_files, take_hand_ins
from oddsmith.ui.gradebook.mistakes import show_mistakes
from oddsmith.ui.gradebook.overriding import overrides, warn_of_loss
from oddsmith.ui.gradebook.student import show_student
from oddsmith.ui.parts import say

GRADES, STUDENT, MISTAKES = "Grades", "A student's work", "What the class got wrong"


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
    require_code = kept.toggle("Require R code for credit", "require code")
    with st.container():
        if require_code:
            say(_code_rule(lesson), "caption")
    if pile is None:
        say(
            f"The grade is the share of the {len(lesson.numbered)} questions attempted, less "
            f"{percent}% of it when late. Scripts typed by hand count too, by their # Q1, # Q2, … "
            "headings. No code is run, and the files are kept only until you close this tab.",
            "caption",
        )
        return
    # Files that are added later do not change the lesson.
    if pile.submissions:
        kept["lesson"] = lesson.id
    penalty, for_lesson = percent / 100, kept.within(lesson.id)
    given = overrides(for_lesson)
    marking = mark_class(
        pile, lesson, penalty, lateness(kept), require_code=require_code, overrides=given
    )
    with st.container():
        show_remarks(marking, given)
    reminder = st.container()
    if marking.marks or marking.waiting:
        name, tab = kept.open_tab("tab", [GRADES, STUDENT, MISTAKES])
        with tab:
            if name == GRADES:
                show_grades(marking, lesson, penalty, kept)
            elif name == STUDENT:
                show_student(marking, lesson, penalty, for_lesson)
            else:
                scripts = [mark.submission.script for mark in marking.marks if mark.has_script]
                show_mistakes(scripts, lesson, kept)
    with reminder:
        warn_of_loss(kept, lessons.values())
    show_files()


def _code_rule(lesson: Lesson) -> str:
    numbers = [step.number for step in needing_code(lesson)]
    which = (
        "A question" if len(numbers) == len(lesson.numbered) else f"Each of {questions(numbers)}"
    )
    return (
        f"{which} now earns credit only with R of the student's own, right or wrong. Answers, "
        "comments, set-up lines and code with its blanks unfilled do not count."
    )


def _likely_lesson(pile: Pile, lessons: dict[str, Lesson]) -> str:
    """The lesson that most of the files name. Those that name none stand for the usual one."""
    usual = USUAL_LESSON if USUAL_LESSON in lessons else next(iter(lessons))
    named = Counter(submission.script.lesson or usual for submission in pile.submissions)
    return next((name for name, _ in named.most_common() if name in lessons), usual)
