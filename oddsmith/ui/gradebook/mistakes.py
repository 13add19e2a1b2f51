"""For each question, how many were right at the first try, and the commonest mistakes."""

import streamlit as st

from oddsmith.basics.escaping import markdown_text
from oddsmith.basics.wording import counted, percent
from oddsmith.course.asked import Asked, bundled_keys
from oddsmith.course.content import Lesson
from oddsmith.course.scripts import Script
from oddsmith.datasets.catalog import catalog, served
from oddsmith.gradebook.class_results import ClassResults, QuestionResult, class_results
from oddsmith.ui.originals import Original, data_in_use
from oddsmith.ui.parts import say
from oddsmith.ui.store.choices import Choices

MOST_MISTAKES = 3
ORDERS = ("Hardest first", "In order")


def show_mistakes(scripts: list[Script], lesson: Lesson, kept: Choices) -> None:
    asked = Asked(data_in_use, lambda key: Original(key, passing=True).data())
    results = class_results(scripts, lesson, asked)
    if by_hand := sum(not script.tries for script in scripts):
        say(
            f"This leaves out {counted(by_hand, 'script')} with no answers given in Oddsmith.",
            "caption",
        )
    _explain_left_out(results)
    if not (answered := [result for result in results.questions if result.tried]):
        return
    settings = {"options": ORDERS, "required": True, "label_visibility": "collapsed"}
    order = kept.remembered(st.segmented_control, "Order", "order", ORDERS[0], **settings)
    if order == ORDERS[0]:
        # Guesses come before the teaching, so they are meant to be missed.
        answered.sort(key=lambda result: (result.question.guess, result.share_right_first))
    for result in answered:
        _show_question(result)


def _show_question(result: QuestionResult) -> None:
    with st.container(
        border=True, gap="xsmall", key=f"result-{result.step.id}-{result.question.id}"
    ):
        guess = " :violet-badge[A guess, before the reveal]" * result.question.guess
        st.markdown(f"**{result.step.label}**{guess}\n\n{result.ask}")
        st.progress(
            result.share_right_first,
            f"**{percent(result.share_right_first, 0)} right at the first try** "
            f"({result.right_first} of {result.tried}); {result.right_in_the_end} right in the end",
        )
        lines = []
        for mistake, count in result.mistakes.most_common(MOST_MISTAKES):
            entry, reply = result.examples[mistake]
            # An option's text is the author's Markdown; a number is whatever a student typed.
            given = (
                f"picked “{entry}”"
                if result.question.options
                else f"gave an answer like {markdown_text(entry)}"
            )
            told = f"  \n  They were told: {' '.join(reply.split())}" if reply else ""
            lines.append(f"- **{counted(count, 'student')}** {given}{told}")
        if result.undiagnosed:
            students = counted(result.undiagnosed, "student")
            lines.append(f"- {students} gave a wrong answer that fits no known mistake.")
        if lines:
            st.markdown("\n".join(lines))


def _explain_left_out(results: ClassResults) -> None:
    if results.retired:
        answers = counted(results.retired, "answer")
        say(f"This leaves out {answers} to questions that the lesson no longer has.", "caption")
    if not results.unmatched:
        return
    say(
        f"{counted(results.unmatched, 'answer')} could not be regraded. The student had other "
        "data, or the lesson's numbers have changed since. The grades are not affected.",
        "note",
    )
    unmatched = (result for result in results.questions if result.unmatched)
    for key in sorted({key for r in unmatched for key in bundled_keys(r.step, r.question)}):
        if (original := catalog()[key].original) and served(key).simulated:
            added = Original(key, passing=True)
            added.slot.picker(f"If students used the course's own {original}, add it")
            added.show_files()
