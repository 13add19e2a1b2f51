"""Lets the instructor put a grade of their own in place of the one that the rules give."""

from functools import partial

import streamlit as st

from oddsmith.basics.limits import MAX_REPLY_LENGTH
from oddsmith.basics.wording import percent
from oddsmith.course.hand_in_lines import one_line
from oddsmith.gradebook.mark import Mark, Override
from oddsmith.ui.store.choices import Choices
from oddsmith.ui.store.widgets import tracked


def overrides(kept: Choices) -> dict[str, Override]:
    """`kept` is one lesson's."""
    given = kept.within("overrides")
    found = {key: Override.from_json(stored) for key, stored in given.items()}
    notes = kept.within("notes")
    return {
        key: Override(one.grade, one.digest, one_line(notes.usable(key, "")))
        for key, one in found.items()
        if one
    }


def _give(given: Choices, key: str, digest: str, in_percent: float | None) -> None:
    if in_percent is None:
        del given[key]
    else:
        given[key] = {"grade": in_percent / 100, "digest": digest}


def override_form(mark: Mark, penalty: float, kept: Choices) -> None:
    given = kept.within("overrides")
    save = partial(_give, given, mark.key, mark.submission.digest.hex())
    grade, why = st.columns([1, 2])
    with grade:
        tracked(
            st.number_input,
            "Override the grade (%)",
            given.key(mark.key),
            round(100.0 * mark.override.grade, 9) if mark.override else None,
            save,
            min_value=0.0,
            max_value=100.0,
            step=5.0,
            format="%g",
            placeholder="No override",
        )
    with why:
        label, settings = "Your reason, for the plain CSV", {"max_chars": MAX_REPLY_LENGTH}
        kept.within("notes").remembered(st.text_input, label, mark.key, "", **settings)
    with st.container():
        if mark.override:
            back = percent(mark.earned(penalty)) if mark.has_script else "no grade"
            st.button(f"Undo the override, back to {back}", on_click=save, args=(None,))
        st.caption("An override is the final grade: no late penalty comes off it.")
