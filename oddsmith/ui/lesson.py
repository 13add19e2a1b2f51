"""A lesson's screen: where you are, the step itself, your own work, and the way on."""

import json

import streamlit as st

from oddsmith.basics.limits import MAX_TEXT_LENGTH
from oddsmith.basics.settings import Settings, withheld_sentence
from oddsmith.course.content import Lesson, Step
from oddsmith.course.glossary import glossary
from oddsmith.course.library import library
from oddsmith.course.progress import Progress
from oddsmith.course.scope import Scope
from oddsmith.course.standing import extra_badge, is_attempted, standing
from oddsmith.ui.addresses import page
from oddsmith.ui.live.parts import held_to
from oddsmith.ui.originals import data_in_use, show_data_labels
from oddsmith.ui.parts import explained, say
from oddsmith.ui.prefetch import prefetch_scripts
from oddsmith.ui.presenter import is_presenting, presenter_button
from oddsmith.ui.presenter.moving import take_move
from oddsmith.ui.presenter.plan import plan_link, show_plan, wants_plan
from oddsmith.ui.presenter.view import present
from oddsmith.ui.question import Sitting
from oddsmith.ui.sharing import share_button
from oddsmith.ui.step import show_step
from oddsmith.ui.step_links import chosen_variant, other_numbers_button, step_parameters
from oddsmith.ui.store.choices import choices
from oddsmith.ui.store.work import saved_work, writing_box
from oddsmith.ui.task import show_code_box


def show_lesson(lesson: Lesson) -> None:
    if is_presenting():
        take_move(lesson)
        with st.container(key="slide"):
            with st.container(key="slide-notice"):
                step = _current_step(lesson)
            present(lesson, step)
    elif wants_plan():
        show_plan(lesson)
    else:
        lesson = held_to(lesson)
        with st.container():
            step = _current_step(lesson)
        _show_page(lesson, step)
    prefetch_scripts()


def _show_page(lesson: Lesson, step: Step) -> None:
    until = Settings.from_environment().withheld_until(lesson.id)
    work, kept = saved_work(), choices("lessons").within(lesson.id, step.id)
    _whereabouts(lesson, step, work.progress)
    answers = work.progress.answers(lesson.id, step.id)
    variant = chosen_variant(step, kept, answers[-1].variant if answers else 0)
    sitting = Sitting(lesson.id, work, kept.within(variant), withheld=bool(until))
    scope = Scope(step, variant, data_in_use)
    with st.container(key=f"step-{lesson.id}-{step.id}"):
        st.title(step.label, anchor=False)
        if step.extra:
            st.badge(extra_badge(step), color="violet")
        with explained():
            show_data_labels(scope)
        show_step(scope, sitting)
        other_numbers_button(step, variant, kept)
        if until:
            st.caption(withheld_sentence(until))
        _own_work(lesson, scope, sitting)
    _way_on(lesson, step)
    with st.container(horizontal=True, horizontal_alignment="center", gap="medium"):
        share_button(step_parameters(step, variant, sitting.controls))
        presenter_button()
        plan_link()
    if step is lesson.steps[0] and lesson.credit:
        say(lesson.credit, "caption")
    start_at_top(f"{lesson.id}/{step.id}")


def _current_step(lesson: Lesson) -> Step:
    last, first = choices("last steps"), lesson.steps[0]
    if not (wanted := st.query_params.get("step")):
        step = lesson.step(last.usable(lesson.id, "")) or first
        if step is not first:
            _go_to(step.id)
        return step
    if found := lesson.step(wanted) or lesson.step(wanted.lower()):
        last[lesson.id] = found.id
        return found
    say(
        f"This link asks for a step, “{wanted[:60]}”, that this lesson does not have. "
        "That was ignored, and the lesson opens at its start.",
        "note",
    )
    return first


def _go_to(step_id: str) -> None:
    st.query_params.from_dict({"step": step_id} | ({"present": "1"} if is_presenting() else {}))


def _whereabouts(lesson: Lesson, step: Step, progress: Progress) -> None:
    done = standing(progress, lesson)
    labels = {
        s.id: s.label + done.tick(s) * is_attempted(progress, lesson, s) for s in lesson.steps
    }
    bar, menu = st.columns(2, vertical_alignment="center")
    bar.progress(done.share, f"{lesson.title} · {done.summary}")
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


def _own_work(lesson: Lesson, scope: Scope, sitting: Sitting) -> None:
    step = scope.step
    with st.container():
        if step in standing(sitting.work.progress, lesson).filler:
            st.caption(
                "The comment in your code does not count as an attempt, because it only signs off "
                "or stands under most questions. Add an answer or some code."
            )
    has_box = step.number and not step.task
    with st.expander("Your own R code and notes" if has_box else "Your notes"):
        where = lesson.id, step.id
        if has_box:
            st.caption(f"Your R code for Q{step.number}. It goes into your hand-in.")
            with explained():
                show_code_box(scope, sitting)
        writing_box("Notes, for you alone", "note", *where, longest=MAX_TEXT_LENGTH, rows=3)
    if step.terms:
        with st.expander("Words on this page"):
            st.markdown("\n\n".join(f"**{term}**: {glossary()[term]}" for term in step.terms))
            st.page_link(page("glossary"), label="The whole glossary")


def _way_on(lesson: Lesson, step: Step) -> None:
    index = lesson.steps.index(step)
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
        )
        if is_last and lesson is not library().lessons[lesson.id]:
            st.caption("That is the last step for now.", width="content")
        elif is_last:
            st.page_link(
                page("my-work"), label="Finish and hand in", query_params={"lesson": lesson.id}
            )
        else:
            st.button(
                "Next",
                key="next",
                on_click=_go_to,
                args=(lesson.steps[index + 1].id,),
                type="primary",
            )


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
