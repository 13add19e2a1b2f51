"""An experiment for a student on her own: her draw or pick, in a simulated room."""

import random

import streamlit as st

from oddsmith.course.content import ExperimentBlock
from oddsmith.course.experiments import set_up
from oddsmith.course.scope import Scope
from oddsmith.listings.script import assemble
from oddsmith.topics.experiments.experiment import SIMULATED_SEATS, Experiment
from oddsmith.ui.listing import CODE_LABEL, show_listing
from oddsmith.ui.parts import Markup, say, when_open
from oddsmith.ui.store.choices import Choices

# Few enough that a class working alone shares many of its cached results.
SEEDS = range(SIMULATED_SEATS + 1, 1000)


def show_experiment(block: ExperimentBlock, scope: Scope, kept: Choices, withheld: bool) -> None:
    experiment, kept = set_up(block, scope), kept.within("experiments", block.id)
    with st.container(key=f"question-{block.id}"):
        say(experiment.ask)
        seed = kept.usable("seed", 0, min_value=SEEDS[0], max_value=SEEDS[-1])
        entry = kept.usable("entry", "")
        has_result = bool(seed) and experiment.accepts(entry)
        again = "Change my pick" if experiment.is_pick else "Draw again"
        if (taken := take_part(experiment, kept, again * has_result)) is not None:
            kept["entry"] = taken
            kept["seed"] = random.choice([other for other in SEEDS if other != seed])
            # The button above has changed its label.
            st.rerun()
        if not has_result:
            return
        st.html(Markup(experiment.alone_html(seed, entry)), width=600)
        if not withheld:

            def draw() -> None:
                show_listing(assemble([experiment.code(seed, entry)]), kept.key("listing"))

            when_open(f"{CODE_LABEL} for my result", kept.key("code"), draw)


def take_part(experiment: Experiment, kept: Choices, label: str = "") -> str | None:
    """Draws the button, and the slider for a pick. Gives the entry on the run after a press."""
    entry = ""
    if experiment.is_pick:
        settings = {"min_value": 0.0, "max_value": 1.0, "step": 0.01}
        entry = f"{kept.remembered(st.slider, 'Your threshold', 'pick', 0.5, **settings):.2f}"
    pressed = st.button(
        label or experiment.button, kept.key("take part"), type="secondary" if label else "primary"
    )
    return entry if pressed else None
