"""A lesson on the projector: the step's title, one screen of it, and the bar."""

from functools import partial

import streamlit as st

from oddsmith.basics.settings import Settings
from oddsmith.course.content import Block, CodeBlock, Lesson, Step
from oddsmith.course.data_names import data_names
from oddsmith.course.scope import Scope
from oddsmith.course.screens import stops
from oddsmith.datasets.catalog import served
from oddsmith.live.places import Askable
from oddsmith.ui.live.parts import is_hosting, projected_poll, slide_bar
from oddsmith.ui.originals import data_in_use
from oddsmith.ui.parts import Markup, explained, say
from oddsmith.ui.presenter import room_answers, room_choices, stop_button
from oddsmith.ui.presenter.code import show_code
from oddsmith.ui.presenter.feedback import projected_feedback
from oddsmith.ui.presenter.moving import HERE, current_screen, remote
from oddsmith.ui.presenter.stage import bind_controls, chosen_picture, show_stage
from oddsmith.ui.question import Sitting
from oddsmith.ui.sharing import share_button
from oddsmith.ui.step import show_block
from oddsmith.ui.step_links import chosen_variant, other_numbers_button, step_parameters
from oddsmith.ui.store.connection import joined

STYLE = Markup(f"<style>{joined(HERE, 'frame.css', 'screen.css', 'task.css')}</style>")


def present(lesson: Lesson, step: Step) -> None:
    withheld = bool(Settings.from_environment().withheld_until(lesson.id))
    every = stops(lesson, withheld)
    screen = current_screen(step, every)
    kept = room_choices().within(lesson.id, step.id)
    variant = chosen_variant(step, kept, 0)
    sitting = Sitting(lesson.id, room_answers(), kept.within(variant), projected_feedback, withheld)
    # A live class sees what she sees, and her own upload is for nobody else.
    scope = Scope(step, variant, served if is_hosting() else data_in_use)
    st.html(STYLE)
    with st.container(key="slide-head", horizontal=True, vertical_alignment="center"):
        st.title(step.label, anchor=False)
        tools = st.container(key="slide-tools", horizontal=True, width="content")
    stage = st.container(key="slide-stage")
    with st.container(key="slide-bar", horizontal=True, vertical_alignment="center"):
        remote(lesson, every, every.index((step, screen)))
        live = st.container(key="slide-live", horizontal=True, vertical_alignment="center")
        share_button(step_parameters(step, variant, sitting.controls))
        stop_button()
    # Another screen has other containers, so nothing of the last one lingers in it.
    with stage, st.container(key=f"screen-{step.id}-{screen.number}", horizontal=True), explained():
        bind_controls(scope, sitting)
        with tools:
            picture = chosen_picture(screen, sitting)
        with live:
            slide_bar(lesson, scope, screen, picture)
        if isinstance(screen.focus, CodeBlock):
            show_code(screen.focus, scope, sitting, tools)
        else:
            show_stage(screen, picture, scope, sitting, partial(_show_focus, scope, sitting))
    with tools, explained():
        other_numbers_button(step, variant, kept)
        for name in data_names(scope):
            say(name, "caption")


def _show_focus(scope: Scope, sitting: Sitting, block: Block) -> None:
    if is_hosting() and isinstance(block, Askable):
        projected_poll(sitting.lesson, block, scope)
    else:
        show_block(block, scope, sitting)
