"""The practice screen: one problem at a time, and how each skill stands."""

import random
from dataclasses import dataclass, field

import streamlit as st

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
from oddsmith.exhibits.parts import Table
from oddsmith.ui.addresses import link_to_step, page
from oddsmith.ui.lesson import start_at_top
from oddsmith.ui.parts import explained, say, show, when_open
from oddsmith.ui.prefetch import prefetch_scripts
from oddsmith.ui.question import Sitting
from oddsmith.ui.step import show_step
from oddsmith.ui.store import Work
from oddsmith.ui.workbench.state import current_bench

MIXED, QUIZ = "(mixed)", "(quiz)"
# A skill is not served again until this many others have been.
GAP = 2
LEVEL_WORDS = {
    "weak": "Worth another go",
    "untried": "Untried",
    "growing": "Getting there",
    "mastered": "Mastered",
}


@dataclass
class _Round:
    """A run of problems from one choice in the menu. `served` has the step ids, latest last.

    `answers` and `model_key` are for the student's own model, and last only as long as the visit.
    """

    served: list[str] = field(default_factory=list)
    variant: int | None = None
    answers: Progress = field(default_factory=Progress)
    model_key: object = None

    def serve(self, problem: Problem) -> None:
        self.served, self.variant = [*self.served, problem.step.id][-GAP:], problem.variant

    def move_on(self) -> None:
        self.variant = None


def show_practice(work: Work) -> None:
    st.title("Practice", anchor=False)
    if not work.is_loaded:
        st.caption("Opening your saved work…")
        return
    with explained():
        focus = _focus()
        _menu(focus, work.progress)
        rounds = st.session_state.setdefault("practice rounds", {})
        current = rounds.setdefault(focus, _Round())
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
    progress, chosen = work.progress, skills().get(focus)
    if not current.served and (
        half_done := unfinished(progress, [chosen] if chosen else skills().values())
    ):
        current.serve(half_done)
    if current.variant is None:
        generator = random.Random()
        skill = chosen or next_skill(progress, current.served, generator)
        current.serve(new_problem(skill, generator))
    problem = Problem(skills()[current.served[-1]], current.variant or 0)
    note = "The story and its numbers are made up."
    _show_problem(problem, note, Sitting(PRACTICE, progress, work.add), current)


def _own_model(current: _Round) -> None:
    bench, steps = current_bench(), own_model_steps()
    if bench.spec is None:
        st.info(
            "There is no model to ask about yet. In the workbench, open your own file or one of "
            "ours, and pick an outcome and a predictor. Then come back, without reloading the page."
        )
        st.page_link(page("workbench"), label="Fit a model in the workbench", width="stretch")
        return
    model = bench.data.model(bench.spec, "logistic")
    if current.variant is None or current.model_key != model.key:
        order = list(steps.values())
        start = list(steps).index(current.served[-1]) + 1 if current.served else 0
        found = own_model_problem(model, order[start:] + order[:start], random.Random())
        if found is None:
            st.info("This model leaves nothing sound to ask about. Try other predictors.")
            return
        current.serve(found)
        current.answers, current.model_key = Progress(), model.key
    problem = Problem(steps[current.served[-1]], current.variant or 0, {OWN_MODEL: model})
    note = (
        f"Your logistic model of {model.spec.outcome}, from {model.data.title}. "
        f"{'The data are simulated. ' * model.data.simulated}These answers are not saved."
    )
    _show_problem(problem, note, Sitting(PRACTICE, current.answers, current.answers.merge), current)
    st.page_link(page("workbench"), label="Back to the workbench", width="stretch")


def _show_problem(problem: Problem, note: str, sitting: Sitting, current: _Round) -> None:
    screen = f"{problem.step.id}-{problem.variant}"
    with st.container(key=f"problem-{screen}"):
        st.subheader(problem.step.title, anchor=False)
        say(note, "caption")
        show_step(problem.scope(), sitting)
        tried = attempt(problem, sitting.progress)
        if tried.has_miss:
            _link_to_teaching(problem.step.taught_in)
        if tried.is_finished and not problem.bound:
            skill = mastery(sitting.progress)[problem.step.id]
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
