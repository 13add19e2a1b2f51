"""Says where a file is kept, and forgets it at a click."""

from collections.abc import Callable

import streamlit as st

from oddsmith.ui.store.files import KeptFile


def whereabouts(file: KeptFile) -> str:
    if file.state == "lost":
        return "No longer in this browser."
    if not file.is_stored:
        return "This browser would not store it, so it lasts until you reload."
    return "Kept in this browser."


def forget_button(file: KeptFile, forget: Callable[[], None], is_in_use: bool = True) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if is_in_use:
            st.caption(whereabouts(file), width="content")
        label = "Forget this file" if is_in_use else "Remove this file"
        st.button(label, f"forget-{file.id}", on_click=forget)
