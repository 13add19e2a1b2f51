"""Shows a code listing in R and in Python, each with its output."""

from collections.abc import Callable

import streamlit as st

from oddsmith.basics.wording import listed
from oddsmith.display.parts import Printout, Text
from oddsmith.listings.script import Listing
from oddsmith.ui.parts import show

CODE_LABEL = "Show the R and Python code"


def show_listing(listing: Listing, key: str, above_r: Callable[[], None] | None = None) -> None:
    versions = [
        (listing.r, listing.r_output, "r"),
        (listing.python, listing.python_output, "python"),
    ]
    for tab, (code, output, language) in zip(st.tabs(["R", "Python"]), versions, strict=True):
        with tab:
            if above_r and language == "r":
                above_r()
            st.code(code, language=language, wrap_lines=True)
            if output:
                show([Text("Output", "caption"), Printout(output)], f"{key}-{language}")
    if listing.files:
        show([Text(f"Run it in the folder that holds {listed(listing.files)}.", "caption")], key)
