"""Draws one step's blocks, for a lesson or for practice."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import streamlit as st

from oddsmith.basics.escaping import markdown_text
from oddsmith.course.blocks import control_settings, exhibit_parts, listing
from oddsmith.course.content import (
    Block,
    CodeBlock,
    Control,
    ExhibitBlock,
    Prose,
    Question,
    is_solution,
)
from oddsmith.course.grading import pose
from oddsmith.course.scope import Scope
from oddsmith.display.parts import Panel
from oddsmith.ui.listing import CODE_LABEL, show_listing
from oddsmith.ui.parts import explained, show, when_open
from oddsmith.ui.question import Sitting, ask
from oddsmith.ui.store.choices import Choices
from oddsmith.ui.threshold_panel import threshold_panel

CONTROLS_IN_A_ROW = 3


def show_step(scope: Scope, sitting: Sitting) -> None:
    step = scope.step
    key = f"{sitting.lesson}-{step.id}-{scope.variant}"
    numbered = [
        (index, block)
        for index, block in enumerate(step.blocks)
        if not (sitting.withheld and is_solution(block))
    ]
    for are_controls, run in groupby(numbered, lambda item: isinstance(item[1], Control)):
        if are_controls:
            controls = [block for _, block in run if isinstance(block, Control)]
            _show_controls(controls, scope, sitting.controls)
            continue
        for index, block in run:
            with explained():
                if not _show_block(block, scope, sitting, f"{key}-{index}", index):
                    return


def _show_block(block: Block, scope: Scope, sitting: Sitting, key: str, index: int) -> bool:
    """Gives whether the rest of the step may be seen."""
    match block:
        case Prose(text):
            if markdown := text(scope):
                st.markdown(markdown, anchors=False)
        case ExhibitBlock():
            _show_exhibit(block, scope, sitting.controls, key, index)
        case Question():
            control = scope(block.control) if block.control else None
            dealt_with = ask(pose(block, scope), sitting, scope, control)
            return dealt_with or not block.guess
        case CodeBlock():

            def draw() -> None:
                show_listing(listing(block, scope), key)

            when_open(CODE_LABEL, f"{key}-code", draw)
    return True


def _show_exhibit(block: ExhibitBlock, scope: Scope, kept: Choices, key: str, index: int) -> None:
    runs = groupby(exhibit_parts(block, scope), lambda part: isinstance(part, Panel))
    for run, (_, grouped) in enumerate(runs):
        parts = list(grouped)
        if not isinstance(panel := parts[0], Panel):
            show(parts, f"{key}-{run}")
            continue
        # Where a control sets the start, moving that control moves the handle.
        name = f"threshold {index} from {panel.threshold}"
        threshold = threshold_panel(panel.data, key, kept, name, panel.threshold)
        if block.sets:
            scope.bind(block.sets, threshold)


def _show_controls(controls: Sequence[Control], scope: Scope, kept: Choices) -> None:
    for start in range(0, len(controls), CONTROLS_IN_A_ROW):
        row = controls[start : start + CONTROLS_IN_A_ROW]
        for column, control in zip(
            st.columns(len(row), vertical_alignment="bottom"), row, strict=True
        ):
            with column, explained():
                scope.bind(control.name, _widget(control, control_settings(control, scope), kept))


def _widget(control: Control, settings: dict[str, Any], kept: Choices) -> Any:
    label, name, value = markdown_text(str(settings["label"])), control.name, settings["value"]
    named = {"min": "min_value", "max": "max_value", "step": "step"}
    bounds = {theirs: settings[ours] for ours, theirs in named.items() if ours in settings}
    if control.kind == "slider":
        return kept.remembered(st.slider, label, name, value, format="%g", **bounds)
    if control.kind == "number":
        return kept.number(label, name, value, **bounds)
    if control.kind == "select":
        return kept.menu(label, name, settings["options"], value)
    if control.kind == "toggle":
        return kept.remembered(st.toggle, label, name, bool(value))
    pressed = kept.usable(name, False)
    look: Any = "secondary" if pressed else "primary"
    st.button(label, kept.key(name), on_click=kept.__setitem__, args=(name, True), type=look)
    return pressed
