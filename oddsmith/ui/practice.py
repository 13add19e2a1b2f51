"""The practice screen: one problem at a time, and how each skill stands."""

import random
from collections.abc import Mapping
from dataclasses import dataclass

import streamlit as st

from oddsmith.basics.settings import Settings, withheld_sentence
from oddsmith.course.content import Step
from oddsmith.course.library import PRACTICE, library
from oddsmith.course.mastery import (
    RECENT,
    TO_MASTER,
    Mastery,
    attempt,
    mastery,
    next_skill,
    unfinished,
)
from oddsmith.course.practice import (
    OWN_MODEL,
    Problem,
    new_problem,
    own_model_problem,
    own_model_steps,
    skills,
)
from oddsmith.course.progress import Progress
from oddsmith.display.parts import Table
from oddsmith.ui.addresses import link_to_step, page
from oddsmith.ui.lesson import start_at_top
from oddsmith.ui.parts import explained, say, show, when_open
from oddsmith.ui.prefetch import prefetch_scripts
from oddsmith.ui.question import Sitting
from oddsmith.ui.step import show_step
from oddsmith.ui.store.choices import Choices, choices
from oddsmith.ui.store.work import Work, saved_work, scratch_work
from oddsmith.ui.workbench.source import current_model

MIXED, QUIZ = "(mixed)", "(quiz)"
# A skill is not served again until this many others have been.
GAP = 2
LEVEL_WORDS = {
    "weak": "Worth another go",
    "untried": "Untried",
    "growing": "Getting there",
    "mastered": "Mastered",
}


@dataclass(frozen=True)
class _Round:
    """A run of problems from one choice in the menu."""

    kept: Choices

    def served(self, steps: Mapping[str, Step]) -> list[str]:
        """The step ids, latest last."""
        return self.kept.usable("served", [], options=list(steps))

    @property
    def variant(self) -> int | None:
        variant = self.kept.usable("variant", -1)
        return variant if variant >= 0 else None

    def serve(self, problem: Problem, steps: Mapping[str, Step]) -> None:
        others = [name for name in self.served(steps) if name != problem.step.id]
        self.kept.clear()
        self.kept.update(served=[*others, problem.step.id][-GAP:], variant=problem.variant)

    def move_on(self) -> None:
        del self.kept["variant"]


def show_practice() -> None:
    st.title("Practice", anchor=False)
    work = saved_work()
    with explained():
        focus = _focus()
        _menu(focus, work.progress)
        current = _Round(choices("practice", focus))
        if focus == QUIZ:
            _own_model(current)
        else:
            _skill(current, focus, work)
            when_open("All your skills", "practice-skills", lambda: show_mastery(work.progress))


def show_mastery(progress: Progress) -> None:
    """Every skill, with its latest results."""
    rows = [
        [each.skill.title, _ticks(each), LEVEL_WORDS[each.level]]
        for each in mastery(progress).values()
    ]
    rule = (
        f"A tick is a problem that was right at the first try. {TO_MASTER} ticks among your latest "
        f"{RECENT} problems master a skill, so old slips drop away. Hints cost nothing."
    )
    show([Table(["Skill", "Latest", "Standing"], rows, rule, text_columns=[1, 2])], "mastery")


def _ticks(skill: Mastery) -> str:
    return "\N{NO-BREAK SPACE}".join("✓" if right else "○" for right in skill.recent)


def _focus() -> str:
    if st.query_params.get("quiz") == "model":
        return QUIZ
    wanted = st.query_params.get("skill")
    if wanted and wanted not in skills():
        say(f"There is no skill called “{wanted[:60]}”, so here is a mix of them all.", "note")
    return wanted if wanted in skills() else MIXED


def _menu(focus: str, progress: Progress) -> None:
    def choose() -> None:
        chosen = st.session_state["practice-menu"]
        addresses = {MIXED: {}, QUIZ: {"quiz": "model"}}
        st.query_params.from_dict(addresses.get(chosen, {"skill": chosen}))

    labels = {MIXED: "A mix, weakest skills first", QUIZ: "Quiz me on my model"}
    labels |= {name: skill.title for name, skill in skills().items()}
    mastered = sum(each.level == "mastered" for each in mastery(progress).values())
    bar, menu = st.columns(2, vertical_alignment="center")
    bar.progress(mastered / len(skills()), f"{mastered} of {len(skills())} skills mastered")
    st.session_state["practice-menu"] = focus
    menu.selectbox(
        "What to practise",
        list(labels),
        format_func=labels.__getitem__,
        key="practice-menu",
        on_change=choose,
        label_visibility="collapsed",
    )


def _skill(current: _Round, focus: str, work: Work) -> None:
    progress, steps, chosen = work.progress, skills(), skills().get(focus)
    if not current.served(steps) and (
        half_done := unfinished(progress, [chosen] if chosen else steps.values())
    ):
        current.serve(half_done, steps)
    if current.variant is None or not current.served(steps):
        generator = random.Random()
        skill = chosen or next_skill(progress, current.served(steps), generator)
        current.serve(new_problem(skill, generator), steps)
    problem = Problem(steps[current.served(steps)[-1]], current.variant or 0)
    _show_problem(problem, "The story and its numbers are made up.", work, current)


def _own_model(current: _Round) -> None:
    model, steps, answers = current_model(), own_model_steps(), scratch_work("quiz")
    if model is None:
        st.info(
            "There is no model to ask about yet. In the workbench, open your own file or one of "
            "ours, and pick an outcome and a predictor. Then come back."
        )
        st.page_link(page("workbench"), label="Fit a model in the workbench", width="stretch")
        return
    served, about = current.served(steps), [model.data.fingerprint, model.spec.choices()]
    if current.variant is None or not served or current.kept.get("about") != about:
        order = list(steps.values())
        start = list(steps).index(served[-1]) + 1 if served else 0
        found = own_model_problem(model, order[start:] + order[:start], random.Random())
        if found is None:
            st.info("This model leaves nothing sound to ask about. Try other predictors.")
            return
        current.serve(found, steps)
        current.kept["about"] = about
        answers.clear()
    problem = Problem(steps[current.served(steps)[-1]], current.variant or 0, {OWN_MODEL: model})
    note = (
        f"Your logistic model of {model.spec.outcome}, from {model.data.title}. "
        f"{'The data are simulated. ' * model.data.simulated}These answers end with this tab."
    )
    _show_problem(problem, note, answers, current)
    st.page_link(page("workbench"), label="Back to the workbench", width="stretch")


def _show_problem(problem: Problem, note: str, work: Work, current: _Round) -> None:
    screen = f"{problem.step.id}-{problem.variant}"
    until = Settings.from_environment().withheld_until(PRACTICE)
    sitting = Sitting(PRACTICE, work, current.kept.within(screen), withheld=bool(until))
    with st.container(key=f"problem-{screen}"):
        st.subheader(problem.step.title, anchor=False)
        say(note, "caption")
        show_step(problem.scope(), sitting)
        if until:
            st.caption(withheld_sentence(until))
        tried = attempt(problem, work.progress)
        if tried.has_miss:
            _link_to_teaching(problem.step.taught_in)
        if tried.is_finished and not problem.bound:
            skill = mastery(work.progress)[problem.step.id]
            say(
                f"Your latest in this skill: {_ticks(skill)} · {LEVEL_WORDS[skill.level]}",
                "caption",
            )
    st.button(
        "Next problem",
        key="next-problem",
        on_click=current.move_on,
        type="primary" if tried.is_finished else "secondary",
    )
    start_at_top(f"{PRACTICE}/{screen}")
    prefetch_scripts()


def _link_to_teaching(taught_in: str) -> None:
    lesson_id, _, step_id = taught_in.partition("/")
    lesson = library().lessons.get(lesson_id)
    if lesson and (step := lesson.step(step_id)):
        link_to_step(lesson_id, step_id, f"See how this works: {step.title}")
