"""A lesson on the projector: the step's title, one screen of it, and the bar."""

from dataclasses import dataclass

import streamlit as st

from oddsmith.basics.settings import Settings
from oddsmith.course.content import Block, CodeBlock, Lesson, Step
from oddsmith.course.scope import Scope
from oddsmith.course.screens import Position, Screen, stops
from oddsmith.ui.originals import data_in_use, data_names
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

STYLE = Markup(f"<style>{joined(HERE, 'frame.css', 'screen.css')}</style>")


@dataclass(frozen=True)
class Showing:
    """What is on the projector in this run."""

    lesson: Lesson
    position: Position
    screen: Screen
    scope: Scope
    sitting: Sitting


def present(lesson: Lesson, step: Step) -> None:
    withheld = bool(Settings.from_environment().withheld_until(lesson.id))
    every = stops(lesson, withheld)
    screen = current_screen(step, every)
    kept = room_choices().within(lesson.id, step.id)
    variant = chosen_variant(step, kept, 0)
    sitting = Sitting(lesson.id, room_answers(), kept.within(variant), projected_feedback, withheld)
    scope = Scope(step, variant, data_in_use)
    showing = Showing(lesson, Position(step.id, variant, screen.number), screen, scope, sitting)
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
    with live:
        live_slot(showing)
    # Another screen has other containers, so nothing of the last one lingers in it.
    with stage, st.container(key=f"screen-{step.id}-{screen.number}", horizontal=True), explained():
        bind_controls(scope, sitting)
        if isinstance(screen.focus, CodeBlock):
            show_code(screen.focus, scope, sitting, tools)
        else:
            with tools:
                picture = chosen_picture(screen, sitting)
            show_stage(screen, picture, scope, sitting, lambda block: show_focus(block, showing))
    with tools, explained():
        other_numbers_button(step, variant, kept)
        for name in data_names(scope):
            say(name, "caption")


def live_slot(showing: Showing) -> None:
    """The live class's place in the bar: one row, about 560 pixels wide at 1280."""


def show_focus(block: Block, showing: Showing) -> None:
    """Draws the screen's question, task or experiment."""
    show_block(block, showing.scope, showing.sitting)
