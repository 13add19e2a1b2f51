"""Gets a lesson's hand-in ready: what is still open, the student's name, and the download."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_NAME_LENGTH
from oddsmith.basics.settings import Settings
from oddsmith.basics.wording import counted, listed
from oddsmith.course.content import Lesson, Step
from oddsmith.course.hand_in import file_name, hand_in_parts, joined, name_part, only_r
from oddsmith.course.hand_in_data import script_with_data, simulation_notes
from oddsmith.course.progress import Progress
from oddsmith.course.r_session import DataFile, data_files
from oddsmith.course.standing import Standing, standing
from oddsmith.ui.originals import data_in_use
from oddsmith.ui.own_work import step_link
from oddsmith.ui.parts import say
from oddsmith.ui.r.mounts import script_tester
from oddsmith.ui.store.buttons import download_button
from oddsmith.ui.store.widgets import tracked
from oddsmith.ui.store.work import writing_box


def show_hand_in(lessons: dict[str, Lesson], progress: Progress) -> None:
    st.header("Hand in", anchor=False)
    st.markdown(
        "Your hand-in is an R script, with your own code and your answers under each question. "
        "Try every one: an attempt counts, right or wrong."
    )
    lesson = _chosen_lesson(lessons, progress)
    with st.container():
        _what_is_open(lesson, standing(progress, lesson))
    first, last = (
        _name_box(column, part, filled_from)
        for column, part, filled_from in zip(
            st.columns(2), ("first", "last"), ("given-name", "family-name"), strict=True
        )
    )
    withheld = bool(Settings.from_environment().withheld_until(lesson.id))
    parts = hand_in_parts(lesson, progress, f"{first} {last}", data_in_use, withheld)
    text, files = joined(parts), data_files(lesson, data_in_use)
    is_named = bool(name_part(first) and name_part(last))
    name = file_name(lesson, first, last)

    def named_text() -> str:
        if not is_named:
            raise InputError("Your first and last name are needed first.")
        return text

    download_button("Download my hand-in", named_text, name, "primary")
    say(
        f"Oddsmith sends nothing in for you. Upload {name} where your instructor asks."
        if is_named
        else "Type your first and last name. They make the file's name.",
        "caption",
    )
    with st.container():
        if any(progress.text("code", lesson.id, step.id) for step in lesson.steps):
            script_tester(only_r(parts), files)
    with st.expander("Preview the file"):
        st.code(text, "r", wrap_lines=True)
    if files:
        _offer_data(lesson, name if is_named else f"{lesson.id}.txt", text, files)


def _offer_data(lesson: Lesson, name: str, text: str, files: list[DataFile]) -> None:
    with st.expander("Run it on your own computer"):
        say(f"The script reads {listed(file.name for file in files)} from its own folder.")
        for note in simulation_notes(files):
            say(note, "note")
        zipped = partial(script_with_data, name, text, files)
        download_button("Download the script with its data", zipped, f"{lesson.id}-with-data.zip")
        st.caption("Unzip it to run it. Your instructor wants the hand-in, not this zip.")


def _name_box(column: DeltaGenerator, part: str, filled_from: str) -> str:
    with column:
        label = f"{part.title()} name"
        return writing_box(
            label, "name", "", part, longest=MAX_NAME_LENGTH, autocomplete=filled_from
        )


def _chosen_lesson(lessons: dict[str, Lesson], progress: Progress) -> Lesson:
    """The one chosen here, or else the one in the link, or else the one last worked on."""
    worked = sorted((e.at, e.lesson) for e in progress.entries.values() if e.lesson in lessons)
    start = worked[-1][1] if worked else next(iter(lessons))
    wanted = st.query_params.get("hand-in") or st.query_params.get("lesson")
    if wanted and wanted not in lessons:
        say(f"This link asks for a lesson, “{wanted[:60]}”, that cannot be handed in here.", "note")
    titles = {lesson.id: lesson.title for lesson in lessons.values()}
    chosen = tracked(
        st.selectbox,
        "Lesson",
        "hand-in lesson",
        wanted if wanted in lessons else start,
        partial(st.query_params.__setitem__, "hand-in"),
        options=list(titles),
        format_func=titles.__getitem__,
    )
    return lessons[chosen]


def _what_is_open(lesson: Lesson, done: Standing) -> None:
    if not done.to_do:
        with_code = ", with R code wherever it is asked for" * bool(done.coded)
        st.success(f"You have answered every question{with_code}: {done.total} of {done.total}.")
    if steps := done.unanswered:
        summary = f"Still unanswered: {len(steps)} of {counted(done.total, 'question')}"
        labels = {step: step.label + done.tick(step) * bool(step.task) for step in steps}
        _links(st.expander(summary, expanded=bool(done.answered)), lesson, labels)
    if steps := [step for step in done.uncoded if step in done.answered]:
        summary = f"Answered, but with no R code yet: {counted(len(steps), 'question')}"
        box = st.expander(summary, expanded=True, icon=":material/warning:")
        box.caption("Each of these asks for R, and your instructor may give no credit without it.")
        _links(box, lesson, {step: step.label for step in steps})


def _links(box: DeltaGenerator, lesson: Lesson, labels: dict[Step, str]) -> None:
    steps, half = list(labels), (len(labels) + 1) // 2
    columns = box.columns(2, gap="xsmall")
    for column, share in zip(columns, (steps[:half], steps[half:]), strict=True):
        with column, st.container(gap="xsmall"):
            for step in share:
                step_link(lesson, step, labels[step])
