"""Asks one question, checks the entry and says why."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from oddsmith.basics.escaping import markdown_text
from oddsmith.basics.limits import MAX_ENTRY_LENGTH
from oddsmith.course.asked import Asked
from oddsmith.course.grading import Posed, Verdict
from oddsmith.course.progress import Entry
from oddsmith.course.scope import Scope
from oddsmith.ui.step_links import CONTROLS
from oddsmith.ui.store.buttons import pressed
from oddsmith.ui.store.choices import Choices
from oddsmith.ui.store.connection import mount
from oddsmith.ui.store.work import Work

Where = dict[str, Any]
Feedback = Callable[[Posed, Verdict | None, "Sitting", Choices, Entry | None], bool]


@dataclass(frozen=True)
class Sitting:
    """Where a step's answers and other choices go, and how much of the solution may be seen.

    `feedback` takes the place of what a question says back to a student.
    """

    lesson: str
    work: Work
    kept: Choices
    feedback: Feedback | None = None
    withheld: bool = False

    @property
    def controls(self) -> Choices:
        return self.kept.within(CONTROLS)


def ask(posed: Posed, sitting: Sitting, scope: Scope, control: object = None) -> bool:
    """Gives whether the student has dealt with the question. `control` is a value to submit."""
    question = posed.question
    kept = sitting.kept.within("questions", question.id, posed.basis)
    every = sitting.work.progress.answers(sitting.lesson, scope.step.id, question.id)
    tries = _readable_tries(posed, every, sitting.work, kept)
    last = tries[-1] if tries else None
    elsewhere = next((e for e in reversed(every) if e.variant == scope.variant), None)
    if not last and elsewhere and posed.grade(elsewhere.text).outcome == "right":
        last = elsewhere
    unreadable = _unreadable(posed, kept, last)

    with st.container(key=f"question-{question.id}"):
        st.markdown(f"**Guess first.** {posed.ask}" if question.guess else posed.ask)
        where: Where = {"lesson": sitting.lesson, "step": scope.step.id, "question": question.id}
        where |= {"variant": scope.variant, "basis": posed.basis}
        if question.control:
            _submit_control(posed, sitting.work, kept, where, last, str(control))
        else:
            _entry_form(posed, sitting.work, kept, where, last, unreadable is not None)
        verdict = unreadable or (posed.grade(last.text) if last else None)
        revealed = (sitting.feedback or _feedback)(posed, verdict, sitting, kept, last)
        if not last and elsewhere and elsewhere.basis != posed.basis:
            st.caption(
                f"Your earlier answer, {_as_given(elsewhere, posed, scope)}, was given on other "
                "data. It is still saved."
            )
    return bool(every) or revealed


def _readable_tries(posed: Posed, every: list[Entry], work: Work, kept: Choices) -> list[Entry]:
    """The browser stores whatever is typed. What turns out not to be an answer is taken back."""
    tries = []
    for entry in (entry for entry in every if entry.basis == posed.basis):
        if posed.grade(entry.text).outcome != "unreadable":
            tries.append(entry)
        elif work.is_new(entry):
            work.withdraw(entry)
            kept["unreadable"] = [entry.text, tries[-1].id if tries else ""]
            # The count of answers, further up the page, included it.
            st.rerun()
    return tries


def _unreadable(posed: Posed, kept: Choices, last: Entry | None) -> Verdict | None:
    """Why the latest entry was not taken, until there is another."""
    match kept.get("unreadable"):
        case [str(text), after] if after == (last.id if last and last.basis == posed.basis else ""):
            verdict = posed.grade(text)
            return verdict if verdict.outcome == "unreadable" else None
    return None


def _as_given(entry: Entry, posed: Posed, scope: Scope) -> str:
    if not posed.options:
        return markdown_text(entry.text)
    then = Asked(scope.sources).find(scope.step, posed.question, entry.variant, entry.basis)
    return f"“{(then or posed).options.get(entry.text, markdown_text(entry.text))}”"


def _check_label(posed: Posed) -> str:
    return "Lock in my guess" if posed.question.guess else "Check"


def _submit_control(
    posed: Posed, work: Work, kept: Choices, where: Where, last: Entry | None, text: str
) -> None:
    if press := pressed(_check_label(posed), "primary", kept.prefix):
        press.reply()
        if not last or last.text != text:
            work.add([Entry.new("answer", text, **where)])
            st.rerun()


def _entry_form(
    posed: Posed, work: Work, kept: Choices, where: Where, last: Entry | None, unreadable: bool
) -> None:
    if options := dict(posed.options):
        kept.remembered(
            st.radio,
            "Your answer",
            "picked",
            last.text if last else None,
            options=list(options),
            format_func=options.__getitem__,
            label_visibility="collapsed",
        )
    mount(
        "answer",
        kept.prefix,
        label=_check_label(posed),
        prefix=work.prefix,
        where=where,
        options=list(options) or None,
        longest=MAX_ENTRY_LENGTH,
        draft=kept.key("typed"),
        last={"id": last.id, "text": last.text} if last else {"id": "", "text": ""},
        wasUnreadable=unreadable,
    )


def say_verdict(posed: Posed, verdict: Verdict, withheld: bool) -> None:
    guess = posed.question.guess
    if verdict.outcome == "right":
        st.success(f"**{'Good guess' if guess else 'Correct'}.** {posed.explain}")
    elif verdict.outcome == "unreadable":
        st.info(verdict.say)
    elif guess:
        st.info(f"**Not this time.** {verdict.say} {'' if withheld else posed.explain}")
    else:
        st.warning(f"**Not yet.** {verdict.say or 'Have another go.'}")


def say_answer(posed: Posed) -> None:
    st.info(f"**Answer:** {posed.answer_text}\n\n{posed.explain}")


def _feedback(
    posed: Posed, verdict: Verdict | None, sitting: Sitting, kept: Choices, last: Entry | None
) -> bool:
    """Gives whether the student has asked to move on without the right answer."""
    guess, has_tried = posed.question.guess, last is not None
    moved_on = kept.usable("moved on", False)
    if verdict:
        say_verdict(posed, verdict, sitting.withheld)
        if verdict.outcome == "right":
            return moved_on
    shows_answer = not sitting.withheld and has_tried and not guess
    if posed.hint:
        st.expander("Hint", type="compact").markdown(posed.hint)
    if moved_on and shows_answer:
        say_answer(posed)
    elif not moved_on and (shows_answer or (guess and not has_tried)):
        st.button(
            "Show the answer" if shows_answer else "Skip the guess",
            key=kept.key("moved on"),
            on_click=kept.__setitem__,
            args=("moved on", True),
            type="tertiary",
        )
    return moved_on
