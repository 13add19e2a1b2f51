"""The threshold panel: a browser component that redraws during the drag."""

from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from oddsmith.display.markup import TAKEAWAY_STYLE
from oddsmith.stats.classification import STEPS
from oddsmith.ui.store.choices import Choices
from oddsmith.ui.store.connection import joined

_joined = partial(joined, Path(__file__).parent)
MARKUP = _joined("panel.html")
STYLE = _joined("panel.css", "plot.css", "scores.css") + TAKEAWAY_STYLE
# An inline component is one module, so these files share a scope and import nothing.
SCRIPT = _joined("../store/ready.js", "lookup.js", "plot.js", "scores.js", "control.js", "panel.js")


def panel_component(name: str, style: str = "") -> Any:
    """A page's style sheet cannot reach inside the panel, so another layout is given here."""
    return st.components.v2.component(name, html=MARKUP, css=STYLE + style, js=SCRIPT)


USUAL_PANEL = panel_component("oddsmith_threshold_panel")


def kept_threshold(kept: Choices, name: str, start: float = 0.5) -> float:
    value = kept.usable(name, min(max(float(start), 0.0), 1.0), min_value=0, max_value=1)
    return round(value * STEPS) / STEPS


def threshold_panel(
    data: dict[str, Any],
    key: str,
    kept: Choices,
    name: str,
    start: float = 0.5,
    mount: Any = USUAL_PANEL,
) -> float:
    """Shows `panel_data`, and gives the threshold. The browser itself keeps that under `name`."""
    mount(
        # Streamlit refuses a component key with two underscores in a row.
        key=key.replace("__", "~~"),
        # A drag leaves this unchanged, so Streamlit need not send the panel again.
        data={"panel": data, "keptAs": kept.key(name), "start": start},
    )
    return kept_threshold(kept, name, start)
