"""Draws one screen: the picture under its controls, and beside it the words or the question."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path

import streamlit as st

from oddsmith.basics.errors import InputError
from oddsmith.course.blocks import control_settings, exhibit_parts
from oddsmith.course.content import (
    Block,
    Control,
    ExhibitBlock,
    ExperimentBlock,
    Prose,
    Question,
    Task,
    is_solution,
)
from oddsmith.course.scope import Scope
from oddsmith.course.screen_pictures import Picture, controls_of
from oddsmith.course.screens import Screen
from oddsmith.display.charts import Figure
from oddsmith.display.parts import Chart, Panel, Part, SideBySide
from oddsmith.ui.parts import explained, plotly_figure, show
from oddsmith.ui.question import Sitting
from oddsmith.ui.step import control_value, panel_name, show_controls, show_panel
from oddsmith.ui.store.connection import joined
from oddsmith.ui.threshold_panel import kept_threshold, panel_component

FOCUS_KEYS: dict[type, str] = {
    Question: "slide-question",
    Task: "slide-task",
    ExperimentBlock: "slide-experiment",
}
NO_TOOLBAR = {"displayModeBar": False}
PANEL = panel_component("oddsmith_projected_panel", joined(Path(__file__).parent, "panel.css"))


def bind_controls(scope: Scope, sitting: Sitting) -> None:
    """A control stands where it was left, even on a screen that does not show it."""
    for block in scope.step.blocks:
        with suppress(InputError):
            if sitting.withheld and is_solution(block):
                continue
            if isinstance(block, Control):
                settings = control_settings(block, scope)
                scope.bind(block.name, control_value(block, settings, sitting.controls))
            elif isinstance(block, ExhibitBlock) and block.sets:
                for panel in (p for p in exhibit_parts(block, scope) if isinstance(p, Panel)):
                    name = panel_name(block, panel, scope)
                    scope.bind(block.sets, kept_threshold(sitting.controls, name, panel.threshold))


def chosen_picture(screen: Screen, sitting: Sitting) -> Picture:
    """Beside a question, the presenter can call back any picture that the step has shown."""
    offered = [
        picture
        for picture in screen.pictures
        if not (sitting.withheld and all(map(is_solution, picture.blocks)))
    ]
    if not offered:
        return screen.picture
    usual = offered.index(screen.picture) if screen.picture in offered else len(offered) - 1
    labels = [f"Picture {n}" if n == 1 else str(n) for n in range(1, len(offered) + 1)]
    return offered[switch("Picture", labels, usual, sitting, screen.number)]


def switch(label: str, choices: Sequence[str], usual: int, sitting: Sitting, name: object) -> int:
    if len(choices) < 2:
        return usual
    chosen = sitting.kept.within("switches").remembered(
        st.segmented_control,
        label,
        str(name),
        choices[usual],
        options=choices,
        required=True,
        label_visibility="collapsed",
    )
    return choices.index(chosen)


def show_stage(
    screen: Screen,
    picture: Picture,
    scope: Scope,
    sitting: Sitting,
    show_focus: Callable[[Block], None],
) -> None:
    # Words that shared a column with one picture may not fit with another.
    words = screen.words if picture == screen.picture else ()
    focus = [screen.focus] if screen.focus else []
    controls = controls_of(scope.step, [*words, *picture.blocks, *focus])
    controls = [c for c in controls if not (sitting.withheld and is_solution(c))]
    # A question has its column to itself, so there the words go above the picture.
    are_words_above = isinstance(screen.focus, Question) or not (picture.cuts or focus)
    above, beside = (words, ()) if are_words_above else ((), words)
    if above or picture.cuts or controls:
        with st.container(key="slide-wide" if picture.is_wide else "slide-left"):
            # Controls are drawn first, since the words may read them.
            top = st.container(key="slide-words") if above else nullcontext()
            show_controls(controls, scope, sitting.controls)
            with top:
                _show_words(above, scope)
            with st.container(key="slide-zoomed") if picture.is_zoomed else nullcontext():
                _show_picture(picture.main, scope, sitting)
    if focus or beside or picture.has_aside:
        kind = FOCUS_KEYS.get(type(screen.focus), "slide-talk")
        with st.container(key="slide-right"), st.container(key=kind), explained():
            with st.container(key="slide-words") if beside else nullcontext():
                _show_words(beside, scope)
            if screen.focus:
                show_focus(screen.focus)
            else:
                _show_picture(picture.aside, scope, sitting)


def _show_words(words: Sequence[Prose], scope: Scope) -> None:
    with explained():
        if markdown := "\n\n".join(paragraph.text(scope) for paragraph in words).strip():
            st.markdown(markdown, anchors=False)


def _show_picture(picture: Picture, scope: Scope, sitting: Sitting) -> None:
    for block in picture.blocks:
        if sitting.withheld and is_solution(block):
            continue
        with explained():
            key = f"{scope.step.id}-{scope.step.blocks.index(block)}"
            for index, part in enumerate(picture.parts(block, scope)):
                if isinstance(part, Panel):
                    show_panel(block, part, scope, sitting, PANEL)
                else:
                    _show_part(part, f"{key}-{index}")


def _in_fixed_type(figure: Figure) -> Figure:
    """The style sheet enlarges the whole chart, so its text must not follow the page's as well."""
    small, layout = {"size": 12}, dict(figure["layout"])
    for name in {"xaxis", "yaxis", *(name for name in layout if "axis" in name)}:
        axis = layout.get(name, {})
        title = axis.get("title", {}) | {"font": small}
        layout[name] = axis | {"tickfont": small, "title": title}
    for name in ("legend", "hoverlabel"):
        layout[name] = layout.get(name, {}) | {"font": small}
    return figure | {"layout": layout | {"font": small}}


def _show_part(part: Part, key: str) -> None:
    """Each is an element of its own, so that a chart can take the height that the others leave."""
    match part:
        case Chart(figure, alt):
            with st.container(key=f"slide-chart-{key}"):
                chart = plotly_figure(_in_fixed_type(figure))
                st.plotly_chart(chart, key=key, height="stretch", config=NO_TOOLBAR, alt=alt)
        case SideBySide(columns):
            with st.container(key=f"slide-row-{key}", horizontal=True):
                for index, column in enumerate(columns):
                    with st.container(key=f"slide-column-{key}-{index}"):
                        for place, inner in enumerate(column):
                            _show_part(inner, f"{key}-{index}-{place}")
        case _:
            show([part], key)
