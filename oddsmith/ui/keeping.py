"""Saves a student's work to a file, restores it from one, and clears it from a shared computer."""

from datetime import UTC, datetime

import streamlit as st

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted, listed
from oddsmith.course.reminder import is_copy_due
from oddsmith.course.work_file import CarriedFile, SavedWork, read_work_file, write_work_file
from oddsmith.datasets.upload_cache import upload_cache
from oddsmith.ui.addresses import page_state
from oddsmith.ui.parts import say
from oddsmith.ui.store.buttons import hand_over, pressed
from oddsmith.ui.store.choices import choices
from oddsmith.ui.store.connection import mount, replica
from oddsmith.ui.store.files import KeptFile, Slot, contents, own_shelf
from oddsmith.ui.store.replica import KEPT, TAB
from oddsmith.ui.store.work import saved_work
from oddsmith.ui.workbench.state import workbench_choices

RESTORING = Slot("restore", passing=True)
SAVE = "Save my work to a file"
LAST_SAVED, CLEARED = "last saved", "cleared"


def _times() -> list[str]:
    entries = saved_work().progress.entries.values()
    return [entry.at for entry in entries] + [file.at for file in own_shelf().files()]


def save_button(label: str = SAVE, name: str = "") -> None:
    if not (press := pressed(label, name=name)):
        return
    kept = [file for file in own_shelf().files() if file.state == "ready"]
    try:
        files = [
            CarriedFile(file.name, file.use, file.at, file.reading, raw)
            for file, raw in zip(kept, contents(kept), strict=True)
        ]
    except InputError as error:
        press.reply(note=str(error))
        return
    entries = list(saved_work().progress.entries.values())
    raw, left_out = write_work_file(SavedWork(entries, workbench_choices().packed(), files))
    note = f"It has no room for {listed(left_out)}. Keep your own copy." if left_out else ""
    hand_over(press, raw, "oddsmith-work.json", note)
    choices(lasting=KEPT)[LAST_SAVED] = max(_times(), default="")


def warn_if_unstored() -> None:
    with st.container():
        if replica().cannot_store:
            st.warning(
                "This browser will not store your work, so it will be lost when you close this "
                "tab. Save it to a file, and restore it later from My work."
            )
            save_button(name="unstored")


def ask_for_a_copy() -> None:
    last_saved = choices(lasting=KEPT).usable(LAST_SAVED, "")
    if is_copy_due(_times(), last_saved, datetime.now(UTC)):
        st.info(
            "Some of your work is only in this browser. Browsers can erase it: Safari does after "
            "as little as a week without a visit."
        )
        save_button("Save a copy now")


def say_if_cleared() -> None:
    if choices(lasting=TAB).pop(CLEARED, False):
        page_state()[CLEARED] = True
    if CLEARED in page_state():
        say("Your work has been cleared from this browser.", "note")


def show_keeping() -> None:
    st.header("Save, restore or clear", anchor=False)
    st.markdown(
        "Your work is kept in this browser only. To carry on elsewhere, save it to a file and "
        "restore it there. The file holds your uploads and workbench projects too. Restoring adds "
        "to what is already here, and puts back the saved projects' choices."
    )
    save_button()
    RESTORING.picker("Restore from a saved file")
    news = page_state()
    if picked := RESTORING.picked():
        news["restored"] = _restore(picked)
        RESTORING.shelf.forget(*RESTORING.files())
        st.rerun()
    with st.container():
        if "restored" in news:
            say(*news["restored"])
    if not news.get("is asked"):
        st.button("Clear my work…", on_click=news.__setitem__, args=("is asked", True))
        return
    with st.container(border=True):
        st.markdown(
            "**Clear everything from this browser?** Your answers, code, notes, name, uploads and "
            "projects will go, from every Oddsmith tab, and this cannot be undone. Save to a file "
            "first if you want them later."
        )
        with st.container(horizontal=True):
            st.button("Keep my work", on_click=news.pop, args=("is asked", None), type="primary")
            done = choices(lasting=TAB).key(CLEARED)
            mount("clear", "all", "content", label="Yes, clear it all", done=done)


def _restore(file: KeptFile) -> tuple[str, str]:
    """Gives a sentence and its tone."""
    try:
        saved = read_work_file(contents([file])[0])
    except InputError as error:
        return str(error), "warning"
    added = saved_work().add(saved.entries)
    answers = sum(entry.kind == "answer" for entry in added)
    checks = sum(entry.kind == "check" for entry in added)
    writing = len(added) - answers - checks
    files = sum(map(_restore_file, saved.files))
    are_choices_new = not saved.workbench.items() <= workbench_choices().packed().items()
    _restore_projects(saved)
    found = [
        counted(answers, "answer") * bool(answers),
        counted(checks, "check of code", "checks of code") * bool(checks),
        counted(writing, "piece of writing", "pieces of writing") * bool(writing),
        counted(files, "file") * bool(files),
        "your workbench projects" * are_choices_new,
    ]
    if not any(found):
        return "That file has nothing that is not here already.", "note"
    return f"Restored {listed(list(filter(None, found)))}.", "note"


def _restore_projects(saved: SavedWork) -> None:
    """A saved project comes back whole, and is not mixed with the choices made here."""
    here = workbench_choices()
    for folder in {"/".join(path.split("/")[:2]) + "/" for path in saved.workbench}:
        here.replica.clear(here.prefix + folder)
    here.unpack(saved.workbench)


def _restore_file(file: CarriedFile) -> bool:
    """Of two uploads with one name and use, the later stands."""
    slot = Slot(file.use)
    rivals = [here for here in slot.files("ready", "lost") if here.name == file.name]
    if any(here.state == "ready" and here.at >= file.at for here in rivals):
        return False
    file_id = upload_cache().add(file.content)
    kept = KeptFile(file_id, file.name, len(file.content), file.at, file.use, reading=file.reading)
    slot.accept(kept, rivals)
    return True
