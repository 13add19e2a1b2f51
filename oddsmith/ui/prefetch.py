"""Gets Streamlit's larger scripts ready before the student's next click needs them."""

import json
from pathlib import Path, PurePosixPath

import streamlit as st

from oddsmith.ui.assets import NEEDED_LATER
from oddsmith.ui.parts import Markup

_NAMES = json.dumps([PurePosixPath(name).name for name in NEEDED_LATER])
_CODE = Path(__file__).with_name("prefetch.js").read_text(encoding="utf-8")
_SCRIPT = f"<script>{{{_CODE}prefetch({_NAMES})}}</script>"


def prefetch_scripts() -> None:
    with st.container(key="unseen-prefetch"):
        st.html(Markup(_SCRIPT), unsafe_allow_javascript=True)
