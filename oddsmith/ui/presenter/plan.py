"""The instructor's plan, for another tab, another device or paper."""

from functools import partial
from hmac import compare_digest
from urllib.parse import urlencode

import streamlit as st

from oddsmith.basics.settings import Settings
from oddsmith.course.content import Lesson, Step
from oddsmith.course.data_names import data_names
from oddsmith.course.plan import overview, step_plan
from oddsmith.course.scope import Scope
from oddsmith.course.screens import Position
from oddsmith.ui.originals import data_in_use
from oddsmith.ui.parts import Markup, explained, say
from oddsmith.ui.presenter.moving import HERE, address, channel
from oddsmith.ui.store.connection import joined

PLAN = "plan"
STYLE = Markup(f"<style>{joined(HERE, 'plan.css')}</style>")
_mount = st.components.v2.component(
    "oddsmith_plan", js=joined(HERE, "plan.js"), isolate_styles=False
)


def wants_plan() -> bool:
    return st.query_params.get(PLAN) == "1"


def plan_link() -> None:
    st.link_button("Instructor's plan", f"?{PLAN}=1", type="tertiary")


def show_plan(lesson: Lesson) -> None:
    st.html(STYLE)
    st.title(f"Plan: {lesson.title}", anchor=False)
    with st.container(key="plan-tools"):
        with st.container(horizontal=True):
            st.link_button("Present", _link(lesson.steps[0], 1), type="primary")
            _mount(key="plan-print", data={"channel": channel(lesson)}, width="content")
        with_answers = _may_see_answers(lesson)
    scopes = [Scope(step, 0, data_in_use) for step in lesson.steps]
    say(overview(lesson))
    with explained():
        if names := dict.fromkeys(name for scope in scopes for name in data_names(scope)):
            say(". ".join(names) + ".", "caption")
    for scope in scopes:
        with st.container(key=f"plan-step-{scope.step.id}"), explained():
            st.header(scope.step.label, anchor=False)
            st.markdown(step_plan(lesson, scope, with_answers, partial(_link, scope.step)))


def _link(step: Step, screen: int) -> str:
    return f"?{urlencode(address(Position(step.id, screen=screen)))}"


def _may_see_answers(lesson: Lesson) -> bool:
    """There are no accounts, so students can open this page too."""
    settings = Settings.from_environment()
    if not settings.withheld_until(lesson.id):
        return True
    reason = "Solutions are withheld, so this plan leaves out the answers and what to expect."
    if not settings.plan_key:
        say(f"{reason} To see them yourself, start Oddsmith with --plan-key.", "note")
        return False
    given = st.text_input("Plan key", type="password", autocomplete="off", width=320)
    if compare_digest(given.strip().encode(), settings.plan_key.encode()):
        return True
    say("That is not the key." if given else f"{reason} Type the key to see them.", "note")
    return False
