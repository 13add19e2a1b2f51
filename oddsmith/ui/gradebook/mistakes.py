"""What to go over in class: the commonest mistakes, and then every question and coding task."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from oddsmith.basics.wording import counted, listed, percent
from oddsmith.course.asked import Asked, bundled_keys
from oddsmith.course.content import Lesson
from oddsmith.course.screens import Position, screen_of
from oddsmith.course.scripts import Script
from oddsmith.datasets.catalog import catalog, served
from oddsmith.display.parts import Part, Table, Text
from oddsmith.gradebook.class_report import Finding, Slip, findings, hardest_first, ranked_mistakes
from oddsmith.gradebook.class_results import ClassResults, class_results
from oddsmith.gradebook.code_results import CodeResult
from oddsmith.ui.addresses import lesson_page
from oddsmith.ui.originals import Original, data_in_use
from oddsmith.ui.parts import say, show, when_open
from oddsmith.ui.presenter.moving import address
from oddsmith.ui.store.choices import Choices

TOP_MISTAKES = 5
MOST_VALUES = 5
ORDERS = ("Hardest first", "In order")
FROM_THE_BROWSER = (
    "A check's result comes from the student's own browser, in a file that they can edit. The "
    "gradebook runs no code, so it cannot confirm one."
)


def regrading() -> Asked:
    return Asked(data_in_use, lambda key: Original(key, passing=True).data())


def show_mistakes(scripts: list[Script], lesson: Lesson, kept: Choices) -> None:
    results = class_results(scripts, lesson, regrading())
    with st.container():
        if by_hand := sum(not (script.tries or script.checks) for script in scripts):
            left_out = counted(by_hand, "script")
            say(f"This leaves out {left_out} with no answers given in Oddsmith.", "caption")
        _explain_left_out(results)
    found = findings(results, scripts, lesson)
    with st.container():
        if ranked := ranked_mistakes(found):
            st.subheader("The most common mistakes", anchor=False)
            _show_ranked(ranked[:TOP_MISTAKES], lesson)
        if rest := ranked[TOP_MISTAKES:]:
            label = f"The other {counted(len(rest), 'mistake')}, in order"
            when_open(label, "other-mistakes", partial(_show_ranked, rest, lesson))
    st.subheader("Question by question", anchor=False)
    settings = {"options": ORDERS, "required": True, "label_visibility": "collapsed"}
    order = kept.remembered(st.segmented_control, "Order", "order", ORDERS[0], **settings)
    for finding in hardest_first(found) if order == ORDERS[0] else found:
        _show_finding(finding, lesson, len(scripts))
    if any(script.checks for script in scripts):
        say(FROM_THE_BROWSER, "caption")


def _present(finding: Finding, lesson: Lesson) -> None:
    step = finding.step
    st.page_link(
        lesson_page(lesson.id),
        label=f"Present: {step.label}",
        icon=":material/co_present:",
        query_params=address(Position(step.id, screen=screen_of(step, finding.id).number)),
    )


def _show_ranked(ranked: Sequence[tuple[Finding, Slip]], lesson: Lesson) -> None:
    for finding, slip in ranked:
        is_code = isinstance(finding.result, CodeResult)
        where = "In R, " * is_code + "Guessing, " * finding.is_guess
        what, link = st.columns([3, 2], gap="xsmall", vertical_alignment="center")
        with what:
            stop = "." * (not slip.what.rstrip("”").endswith((".", "?")))
            say(f"{where}{slip.students} of {finding.result.tried} {slip.what}{stop}")
        with link:
            _present(finding, lesson)


def _show_finding(finding: Finding, lesson: Lesson, students: int) -> None:
    result, key = finding.result, f"result-{finding.step.id}-{finding.id}"
    is_code = isinstance(result, CodeResult)
    with st.container(border=True, gap="xsmall", key=key):
        badges = " :violet-badge[A guess, before the reveal]" * finding.is_guess
        badges += " :blue-badge[R code]" * is_code
        st.markdown(f"**{finding.step.label}**{badges}\n\n{finding.ask}")
        if result.tried:
            right = "passed the first check" if is_code else "right at the first try"
            st.progress(
                result.share_right_first,
                f"**{percent(result.share_right_first, 0)} {right}** ({result.right_first} of "
                f"{result.tried}); {result.right_in_the_end} right in the end",
            )
        show(_details(finding, students), key)
        _present(finding, lesson)


def _details(finding: Finding, students: int) -> list[Part]:
    result, parts = finding.result, list[Part]()
    if rows := [(_opening(s.what), f"{s.students:,}", s.reply) for s in finding.mistakes]:
        parts.append(Table(("Mistake", "Students", "They were told"), rows, text_columns=(2,)))
    others = counted(result.undiagnosed, "student")
    if isinstance(result, CodeResult):
        said = [f"{result.wrote} of {students} wrote code, and {result.tried} had it checked."]
        said += [f"{others} failed a check with no known mistake."] * bool(result.undiagnosed)
        return [*parts, Text(" ".join(said), "caption")]
    if not result.tried:
        return [Text("These files hold no answer to this that can be regraded.", "caption")]
    if values := [f"{s.what} ({counted(s.students, 'student')})" for s in finding.unexplained]:
        commonest = listed(values, MOST_VALUES + 1)
        parts.append(Text(f"{others} gave a value that fits no known mistake: {commonest}."))
    return parts


def _opening(words: str) -> str:
    return words[:1].upper() + words[1:]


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
