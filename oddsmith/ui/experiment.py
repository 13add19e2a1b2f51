"""An experiment for a student on her own: her draw or pick, in a simulated room."""

import random
from typing import Any

import streamlit as st

from oddsmith.course.content import ExperimentBlock
from oddsmith.course.experiments import set_up
from oddsmith.course.scope import Scope
from oddsmith.listings.script import assemble
from oddsmith.stats.threshold_picks import PICK_STEPS
from oddsmith.topics.experiments.experiment import SIMULATED_SEATS, Experiment
from oddsmith.ui.listing import CODE_LABEL, show_listing
from oddsmith.ui.parts import Markup, say, when_open
from oddsmith.ui.store.choices import Choices

# Few enough that a class working alone shares many of its cached results.
SEEDS = range(SIMULATED_SEATS + 1, 1000)


def show_experiment(block: ExperimentBlock, scope: Scope, kept: Choices, withheld: bool) -> None:
    experiment, kept = set_up(block, scope), kept.within("experiments", block.id)
    seed = kept.usable("seed", 0, min_value=SEEDS[0], max_value=SEEDS[-1])
    entry = kept.usable("entry", "")
    has_result = bool(seed) and experiment.accepts(entry)
    with st.container(key=f"question-{block.id}", horizontal=True, gap="medium"):
        with st.container(key=f"experiment-ask-{block.id}"):
            say(experiment.ask)
            if (taken := _take_part(experiment, kept, has_result)) is not None:
                kept["entry"] = taken
                kept["seed"] = random.choice([other for other in SEEDS if other != seed])
                # The button has changed its label.
                st.rerun()
        if has_result:
            with st.container(key=f"experiment-room-{block.id}"):
                st.html(Markup(experiment.alone_html(seed, entry)))
    if has_result and not withheld:

        def draw() -> None:
            show_listing(assemble([experiment.code(seed, entry)]), kept.key("listing"))

        with st.container(key=f"experiment-code-{block.id}"):
            when_open(f"{CODE_LABEL} for my result", kept.key("code"), draw)


def _take_part(experiment: Experiment, kept: Choices, has_result: bool) -> str | None:
    """Draws the button, and the slider for a pick. Gives the entry on the run after a press."""
    entry, again = "", "Draw again"
    if experiment.is_pick:
        settings = {"min_value": 0.0, "max_value": 1.0, "step": 1 / PICK_STEPS}
        pick = kept.remembered(st.slider, "Your threshold", "pick", 0.5, **settings)
        entry, again = f"{pick:.2f}", "Change my pick"
    label = again if has_result else experiment.button
    look: Any = "secondary" if has_result else "primary"
    return entry if st.button(label, kept.key("take part"), type=look) else None
