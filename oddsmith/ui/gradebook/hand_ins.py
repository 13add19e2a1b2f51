"""The files that the instructor has dropped in. Each drop adds to those before it."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate

import streamlit as st

from oddsmith.basics.limits import MAX_DROPPED_BYTES, MAX_HAND_INS, MEGABYTE
from oddsmith.basics.wording import counted
from oddsmith.gradebook.submissions import Pile, Remark, open_files
from oddsmith.ui.gradebook.overriding import UNSAVED
from oddsmith.ui.parts import say
from oddsmith.ui.store.choices import Choices, choices
from oddsmith.ui.store.files import KeptFile, Slot, made_from, tab_shelf
from oddsmith.ui.store.replica import TAB

SLOT = Slot("hand-ins", passing=True)
LOST = "It was too large to last through a reload. Add it again."
TOO_MANY = (
    f"That makes over {MAX_HAND_INS:,} files or {MAX_DROPPED_BYTES // MEGABYTE} MB. Grade one "
    "section at a time."
)


def gradebook_choices() -> Choices:
    return choices("gradebook", lasting=TAB)


def take_hand_ins() -> Pile | None:
    """None until there are files."""
    SLOT.picker("Hand-ins: the zip from Canvas's Download Submissions, or .txt and .R files", True)
    st.caption("For everyone's name as Canvas has it, add the CSV from Grades, Export as well.")
    present = SLOT.files("new")
    names = {file.name for file in present}
    SLOT.shelf.forget(*(file for file in SLOT.files("lost") if file.name in names))
    if not SLOT.files():
        return None
    fitting = sum(size <= MAX_DROPPED_BYTES for size in accumulate(f.size for f in present))
    taken = present[: min(fitting, MAX_HAND_INS)]
    pile = made_from(taken, "hand-ins", lambda *contents: _opened(taken, contents))
    unread = [Remark(file.name, TOO_MANY) for file in present[len(taken) :]]
    unread += [Remark(file.name, LOST) for file in SLOT.files("lost")]
    return _without_left_out(replace(pile, unreadable=[*pile.unreadable, *unread]))


def _opened(files: list[KeptFile], contents: tuple[bytes, ...]) -> Pile:
    return open_files(zip((file.name for file in files), contents, strict=True))


def _without_left_out(pile: Pile) -> Pile:
    """Draws the list of files to leave out."""
    named = {f"{one.digest.hex()[:12]} {one.file}": one for one in pile.submissions}
    problems = {f"unread {remark.file}": remark for remark in pile.unreadable}
    labels = {key: each.file for key, each in (named | problems).items()}
    labels |= {f"roster {file}": f"{file} (roster)" for file in pile.rosters}
    with st.expander(f"{counted(len(labels), 'file')} so far"):
        look = {"format_func": _told_apart(labels).get, "placeholder": "None"}
        left_out = gradebook_choices().several("Leave these out", "left out", list(labels), **look)
    submissions = [one for key, one in named.items() if key not in left_out]
    unreadable = [remark for key, remark in problems.items() if key not in left_out]
    rosters = {file: r for file, r in pile.rosters.items() if f"roster {file}" not in left_out}
    return replace(pile, submissions=submissions, unreadable=unreadable, rosters=rosters)


def _told_apart(labels: dict[str, str]) -> dict[str, str]:
    seen: Counter[str] = Counter()
    told = {}
    for key, name in labels.items():
        seen[name] += 1
        told[key] = name + f" (number {seen[name]} of that name)" * (seen[name] > 1)
    return told


def show_files() -> None:
    is_stored = all(file.is_stored for file in SLOT.files("new"))
    until = "close this tab" if is_stored else "close or reload this tab"
    say(
        f"These files are kept until you {until}. Your overrides and other corrections go when you "
        "close it or forget the files, so download the grades first.",
        "caption",
    )
    shelf, kept = tab_shelf(), gradebook_choices()

    def forget() -> None:
        shelf.forget(*shelf.files())
        kept.clear()

    if UNSAVED in kept:
        with st.popover("Forget these files"):
            st.write("You have overrides that are not downloaded. They would go too.")
            st.button("Forget the files and the overrides", on_click=forget)
    else:
        st.button("Forget these files", on_click=forget)
