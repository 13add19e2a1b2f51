"""A lesson's screen: where you are, the step itself, your own work, and the way on."""

import json

import streamlit as st

from oddsmith.course.content import Lesson, Step
from oddsmith.course.glossary import glossary
from oddsmith.course.progress import LONGEST_TEXT, Progress
from oddsmith.course.scope import Scope, variant_count
from oddsmith.course.standing import is_attempted, standing
from oddsmith.settings import Settings
from oddsmith.ui.addresses import page
from oddsmith.ui.originals import data_in_use, show_data_labels
from oddsmith.ui.parts import explained, say
from oddsmith.ui.prefetch import prefetch_scripts
from oddsmith.ui.presenter import is_presenting, presenter_button
from oddsmith.ui.question import Sitting
from oddsmith.ui.sharing import share_button
from oddsmith.ui.step import show_step, withheld_notice
from oddsmith.ui.store import Work, writing_box


def show_lesson(lesson: Lesson, work: Work) -> None:
    step = _current_step(lesson)
    until = Settings.from_environment().withheld_until(lesson.id)
    if is_presenting():
        # The room's guesses are not the presenter's own work, and saved answers stay unseen.
        room = st.session_state.setdefault("room", Progress())
        sitting = Sitting(lesson.id, room, room.merge, presenting=True, withheld=bool(until))
    else:
        sitting = Sitting(lesson.id, work.progress, work.add, withheld=bool(until))
        _whereabouts(lesson, step, work.progress)
    scope = Scope(step, _variant(sitting, step), data_in_use)
    with st.container(key=f"step-{lesson.id}-{step.id}"):
        st.title(step.label, anchor=False)
        if step.extra:
            st.badge("Extra practice", color="violet")
        with explained():
            show_data_labels(scope)
        show_step(scope, sitting)
        if variant_count(step) > 1:
            turn = (f"variant-{lesson.id}-{step.id}", (scope.variant + 1) % variant_count(step))
            st.button("Try other numbers", on_click=st.session_state.__setitem__, args=turn)
        if until:
            withheld_notice(until)
        if not sitting.presenting:
            _own_work(lesson, step)
    _way_on(lesson, step)
    if step is lesson.steps[0] and lesson.credit:
        say(lesson.credit, "caption")
    start_at_top(f"{lesson.id}/{step.id}")
    prefetch_scripts()


def _current_step(lesson: Lesson) -> Step:
    wanted = st.query_params.get("step")
    step = lesson.step(wanted) or lesson.step(wanted.lower()) if wanted else None
    if wanted and not step:
        say(
            f"This link asks for a step, “{wanted[:60]}”, that this lesson does not have. "
            "That was ignored, and the lesson opens at its start.",
            "note",
        )
    last = st.session_state.setdefault("last steps", {})
    last[lesson.id] = step or (lesson.steps[0] if wanted else last.get(lesson.id, lesson.steps[0]))
    if not wanted and last[lesson.id] is not lesson.steps[0]:
        _go_to(last[lesson.id].id)
    return last[lesson.id]


def _go_to(step_id: str) -> None:
    st.query_params["step"] = step_id


def _variant(sitting: Sitting, step: Step) -> int:
    """The numbers last chosen, or else those last answered."""
    answers = sitting.progress.answers(sitting.lesson, step.id)
    answered = answers[-1].variant if answers else 0
    return st.session_state.get(f"variant-{sitting.lesson}-{step.id}", answered)


def _whereabouts(lesson: Lesson, step: Step, progress: Progress) -> None:
    done = standing(progress, lesson)
    labels = {s.id: s.label + " ✓" * is_attempted(progress, lesson, s) for s in lesson.steps}
    bar, menu = st.columns(2, vertical_alignment="center")
    text = f"{lesson.title} · {len(done.answered)} of {done.total} answered"
    bar.progress(len(done.answered) / max(done.total, 1), text)
    # A menu keeps the label that it last showed, so a new tick needs a new menu.
    key = f"menu-{lesson.id}-{labels[step.id]}"
    st.session_state[key] = step.id
    menu.selectbox(
        "Go to a step",
        list(labels),
        format_func=labels.__getitem__,
        key=key,
        on_change=lambda: _go_to(st.session_state[key]),
        label_visibility="collapsed",
    )


def _own_work(lesson: Lesson, step: Step) -> None:
    label = "Your own R code and notes" if step.number else "Your notes"
    with st.expander(label), st.container(key="own-work"):
        where = lesson.id, step.id
        if step.number:
            label = f"Your R code for Q{step.number}. It goes into your hand-in, and is never run."
            writing_box(st.text_area, label, "code", *where, max_chars=LONGEST_TEXT, height=140)
        writing_box(st.text_area, "Notes, for you alone", "note", *where, max_chars=LONGEST_TEXT)
    if step.terms:
        with st.expander("Words on this page"):
            st.markdown("\n\n".join(f"**{term}**: {glossary()[term]}" for term in step.terms))
            st.page_link(page("glossary"), label="The whole glossary")


def _way_on(lesson: Lesson, step: Step) -> None:
    index, keys = lesson.steps.index(step), is_presenting()
    is_last = index + 1 == len(lesson.steps)
    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        st.button(
            "Previous",
            key="previous",
            on_click=_go_to,
            args=(lesson.steps[index - 1].id,),
            disabled=index == 0,
            shortcut="Left" if keys else None,
        )
        if is_last and not keys:
            st.page_link(
                page("my-work"), label="Finish and hand in", query_params={"lesson": lesson.id}
            )
        else:
            st.button(
                "Next",
                key="next",
                on_click=_go_to,
                args=(lesson.steps[(index + 1) % len(lesson.steps)].id,),
                disabled=is_last,
                type="primary",
                shortcut="Right" if keys else None,
            )
    with st.container(horizontal=True, horizontal_alignment="center", gap="medium"):
        share_button(lambda: {"step": step.id}, "share-step")
        presenter_button()


def start_at_top(screen: str) -> None:
    """When the screen changes, scrolls up and gives screen readers its heading."""
    script = f"""<script>
    if (window.oddsmithScreen && window.oddsmithScreen !== {json.dumps(screen)}) {{
      document.querySelector(".stMain").scrollTo(0, 0)
      const heading = document.querySelector(".stMain h1")
      heading?.setAttribute("tabindex", -1)
      heading?.focus({{ preventScroll: true }})
    }}
    window.oddsmithScreen = {json.dumps(screen)}
    </script>"""
    st.html(script, unsafe_allow_javascript=True)
