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
    ExperimentBlock,
    Prose,
    Question,
    Task,
    is_solution,
)
from oddsmith.course.grading import pose
from oddsmith.course.scope import Scope
from oddsmith.course.screen_sizes import CONTROLS_IN_A_ROW
from oddsmith.course.tasks import pose_task
from oddsmith.display.parts import Panel
from oddsmith.ui.experiment import show_experiment
from oddsmith.ui.listing import CODE_LABEL, show_listing
from oddsmith.ui.parts import explained, show, when_open
from oddsmith.ui.question import Sitting, ask
from oddsmith.ui.store.choices import Choices
from oddsmith.ui.task import show_task
from oddsmith.ui.threshold_panel import USUAL_PANEL, threshold_panel


def show_step(scope: Scope, sitting: Sitting) -> None:
    blocks = [block for block in scope.step.blocks if not (sitting.withheld and is_solution(block))]
    for are_controls, run in groupby(blocks, lambda block: isinstance(block, Control)):
        if are_controls:
            controls = [block for block in run if isinstance(block, Control)]
            show_controls(controls, scope, sitting.controls)
            continue
        for block in run:
            with explained():
                if not show_block(block, scope, sitting):
                    return


def _key(block: Block, scope: Scope, sitting: Sitting) -> str:
    return f"{sitting.lesson}-{scope.step.id}-{scope.variant}-{scope.step.blocks.index(block)}"


def show_block(block: Block, scope: Scope, sitting: Sitting) -> bool:
    """Gives whether the rest of the step may be seen."""
    key = _key(block, scope, sitting)
    match block:
        case Prose(text):
            if markdown := text(scope):
                st.markdown(markdown, anchors=False)
        case ExhibitBlock():
            _show_exhibit(block, scope, sitting, key)
        case Question():
            control = scope(block.control) if block.control else None
            dealt_with = ask(pose(block, scope), sitting, scope, control)
            return dealt_with or not block.guess
        case Task():
            show_task(pose_task(block, scope), sitting)
        case ExperimentBlock():
            show_experiment(block, scope, sitting.kept, sitting.withheld)
        case CodeBlock():

            def draw() -> None:
                show_listing(listing(block, scope), key)

            when_open(CODE_LABEL, f"{key}-code", draw)
    return True


def _show_exhibit(block: ExhibitBlock, scope: Scope, sitting: Sitting, key: str) -> None:
    runs = groupby(exhibit_parts(block, scope), lambda part: isinstance(part, Panel))
    for run, (_, grouped) in enumerate(runs):
        parts = list(grouped)
        if isinstance(parts[0], Panel):
            show_panel(block, parts[0], scope, sitting)
        else:
            show(parts, f"{key}-{run}")


def panel_name(block: ExhibitBlock, panel: Panel, scope: Scope) -> str:
    """Where a control sets the start, moving that control moves the handle."""
    return f"threshold {scope.step.blocks.index(block)} from {panel.threshold}"


def show_panel(
    block: ExhibitBlock, panel: Panel, scope: Scope, sitting: Sitting, mount: Any = USUAL_PANEL
) -> None:
    key, name = _key(block, scope, sitting), panel_name(block, panel, scope)
    threshold = threshold_panel(panel.data, key, sitting.controls, name, panel.threshold, mount)
    if block.sets:
        scope.bind(block.sets, threshold)


def show_controls(controls: Sequence[Control], scope: Scope, kept: Choices) -> None:
    for start in range(0, len(controls), CONTROLS_IN_A_ROW):
        row = controls[start : start + CONTROLS_IN_A_ROW]
        for column, control in zip(
            st.columns(len(row), vertical_alignment="bottom"), row, strict=True
        ):
            with column, explained():
                scope.bind(control.name, _widget(control, control_settings(control, scope), kept))


def _bounds(settings: dict[str, Any]) -> dict[str, Any]:
    named = {"min": "min_value", "max": "max_value", "step": "step"}
    return {theirs: settings[ours] for ours, theirs in named.items() if ours in settings}


def control_value(control: Control, settings: dict[str, Any], kept: Choices) -> Any:
    """Where the control stands, without drawing it."""
    start = bool(settings["value"]) if control.kind == "toggle" else settings["value"]
    return kept.usable(control.name, start, options=settings.get("options"), **_bounds(settings))


def _widget(control: Control, settings: dict[str, Any], kept: Choices) -> Any:
    label, name, value = markdown_text(str(settings["label"])), control.name, settings["value"]
    if control.kind == "slider":
        return kept.remembered(st.slider, label, name, value, format="%g", **_bounds(settings))
    if control.kind == "number":
        return kept.number(label, name, value, **_bounds(settings))
    if control.kind == "select":
        return kept.menu(label, name, settings["options"], value)
    if control.kind == "toggle":
        return kept.remembered(st.toggle, label, name, bool(value))
    pressed = kept.usable(name, False)
    look: Any = "secondary" if pressed else "primary"
    st.button(label, kept.key(name), on_click=kept.__setitem__, args=(name, True), type=look)
    return pressed
