"""A coding task: what to do, the editor, the verdict on the code, and help one step at a time."""

from contextlib import suppress
from functools import partial

import streamlit as st

from oddsmith.basics.errors import InputError
from oddsmith.course.code_checks import Check
from oddsmith.course.faults import LessonError
from oddsmith.course.library import library
from oddsmith.course.r_session import Session, session
from oddsmith.course.scope import Scope
from oddsmith.course.tasks import PosedTask, pose_task
from oddsmith.ui.originals import data_in_use
from oddsmith.ui.question import Sitting
from oddsmith.ui.r.mounts import code_editor
from oddsmith.ui.r.sessions import Json, verdict_json
from oddsmith.ui.store.buttons import Press, asked
from oddsmith.ui.store.choices import Choices
from oddsmith.ui.store.connection import replica
from oddsmith.ui.store.work import Work, saved_work

HELP = "help"


def show_task(posed: PosedTask, sitting: Sitting) -> None:
    scope = posed.scope
    kept = sitting.kept.within("tasks", posed.task.id)
    name = _take_checks(posed, sitting.lesson, sitting.work)
    with st.container(key=f"task-{posed.task.id}"):
        st.markdown(f"**Write it in R.** {posed.ask}")
        start = _session(scope, sitting)
        # Its place is kept, since the editor would start afresh if it moved.
        with st.container(key="coding-note"):
            if start.note:
                st.caption(start.note)
        verdict = _verdict(posed, sitting)
        code_editor(sitting.work, sitting.lesson, scope.step.id, start, check=name, verdict=verdict)
        _help(posed, kept, sitting.withheld)


def show_code_box(scope: Scope, sitting: Sitting) -> None:
    """For a step that is handed in but sets no task. Its code can run, and is not checked."""
    code_editor(sitting.work, sitting.lesson, scope.step.id, _session(scope, sitting))


def _session(scope: Scope, sitting: Sitting) -> Session:
    lesson = library().lessons[sitting.lesson]
    return session(lesson, scope.step, sitting.work.progress, scope.sources, sitting.withheld)


def take_checks_left_behind() -> None:
    """A student may press Check and move on before R has finished. The check still counts."""
    for name in {request["button"] for request in replica().requests.values()}:
        if name.startswith(start := _check_name(saved_work())):
            lesson_id, _, rest = name.removeprefix(start).partition("/")
            lesson = library().lessons.get(lesson_id)
            if lesson and (step := lesson.step(rest.partition("/")[0])) and step.task:
                with suppress(InputError, LessonError):
                    posed = pose_task(step.task, Scope(step, 0, data_in_use))
                    _take_checks(posed, lesson_id, saved_work())


def _check_name(work: Work, *parts: str) -> str:
    return f"check/{work.prefix}/{'/'.join(parts)}"


def _take_checks(posed: PosedTask, lesson: str, work: Work) -> str:
    """Gives the name under which the editor asks for one."""
    name = _check_name(work, lesson, posed.scope.step.id, posed.basis)
    while press := asked(name):
        _check(press, posed, lesson, work)
    return name


def _check(press: Press, posed: PosedTask, lesson: str, work: Work) -> None:
    verdict = posed.grade(press.details.get("report"))
    if verdict.outcome == "unreadable":
        press.reply(note=verdict.say)
        return
    press.reply()
    code, scope = str(press.details.get("code")), posed.scope
    check = Check.of(code, verdict.outcome == "right", verdict.mistake, verdict.say)
    if check != _last_check(posed, lesson, work):
        where = {"lesson": lesson, "step": scope.step.id, "question": posed.task.id}
        work.add([check.entry(**where, variant=scope.variant, basis=posed.basis)])
        # The count of what is done, further up the page, left it out.
        st.rerun()


def _last_check(posed: PosedTask, lesson: str, work: Work) -> Check | None:
    """A check on other data says nothing of how the code does on these."""
    entries = work.progress.of("check", lesson, posed.scope.step.id)
    here = [entry for entry in entries if entry.basis == posed.basis]
    return Check.in_entry(here[-1]) if here else None


def _verdict(posed: PosedTask, sitting: Sitting) -> Json | None:
    if not (check := _last_check(posed, sitting.lesson, sitting.work)):
        return None
    code = sitting.work.progress.text("code", sitting.lesson, posed.scope.step.id)
    say = "\n\n".join(filter(None, [check.say, posed.explain * check.right]))
    return verdict_json(check.right, say, code if check.is_about(code) else None)


def _help(posed: PosedTask, kept: Choices, withheld: bool) -> None:
    offered = {
        "a hint": posed.hint,
        "the code with blanks": posed.blanks,
        "the solution": "" if withheld else posed.solution,
    }
    stages = [(name, text) for name, text in offered.items() if text]
    seen = kept.usable(HELP, 0, min_value=0)
    with st.container(gap="xsmall", key="coding-help"):
        for name, text in stages[:seen]:
            if name == "a hint":
                st.markdown(f"**Hint.** {text}")
            else:
                st.markdown(f"**{name.capitalize()}**")
                st.code(text, "r", wrap_lines=True)
    with st.container(horizontal=True, gap="medium", key="coding-offers"):
        button = partial(st.button, on_click=kept.__setitem__, type="tertiary")
        if seen < len(stages):
            button(f"Show {stages[seen][0]}", kept.key("more"), args=(HELP, seen + 1))
        if seen:
            button("Hide the help", kept.key("less"), args=(HELP, 0))
