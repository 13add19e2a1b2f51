"""The files that this browser keeps, for My work."""

from functools import partial

import streamlit as st

from oddsmith.basics.limits import MEGABYTE
from oddsmith.ui.kept_files import whereabouts
from oddsmith.ui.parts import say
from oddsmith.ui.store.files import own_shelf
from oddsmith.ui.workbench.source import SLOT, forget_upload

USES = {
    "workbench": "In the workbench.",
    "second file": "A second file, in the workbench.",
    "original": "In the lessons, in place of a stand-in.",
}


def show_kept_files() -> None:
    st.header("Your files", anchor=False)
    shelf = own_shelf()
    with st.container():
        if not (files := shelf.files()):
            st.caption("A file that you upload is kept in this browser, and is listed here.")
        for file in reversed(files):
            with st.container(border=True, horizontal=True, vertical_alignment="center"):
                with st.container(gap=None):
                    say(file.name)
                    use = USES.get(file.use.partition(":")[0], "")
                    use = "Not in use." if file.state == "new" else use
                    say(f"{_size(file.size)}. {use} {whereabouts(file)}", "caption")
                forget = partial(forget_upload if file.use == SLOT.use else shelf.forget, file)
                st.button("Forget this file", f"forget-{file.id}", on_click=forget)


def _size(size: int) -> str:
    return f"{size / MEGABYTE:.1f} MB" if size >= MEGABYTE else f"{max(round(size / 1024), 1)} kB"
