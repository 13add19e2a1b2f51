"""Lets the instructor put a grade of their own in place of the one that the rules give."""

from collections.abc import Iterable
from functools import partial

import streamlit as st

from oddsmith.basics.limits import MAX_REPLY_LENGTH
from oddsmith.basics.wording import counted, percent
from oddsmith.course.content import Lesson
from oddsmith.course.hand_in_lines import one_line
from oddsmith.gradebook.mark import Mark, Override
from oddsmith.ui.parts import say
from oddsmith.ui.store.choices import Choices
from oddsmith.ui.store.widgets import tracked

# While this is stored, notices.js has the browser ask before the tab closes.
UNSAVED = "unsaved"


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


def note_downloaded(marks: Iterable[Mark], kept: Choices) -> None:
    """`kept` is one lesson's."""
    kept.within("downloaded").update({m.key: m.override.grade for m in marks if m.override})


def undownloaded(kept: Choices) -> int:
    """How many of one lesson's overrides are on no sheet, and so would end with the tab."""
    saved = kept.within("downloaded")
    return sum(saved.get(key) != one.grade for key, one in overrides(kept).items())


def warn_of_loss(kept: Choices, lessons: Iterable[Lesson]) -> None:
    """Call it last, once any download of this run is known."""
    counts = {lesson: undownloaded(kept.within(lesson.id)) for lesson in lessons}
    for lesson, count in counts.items():
        if count:
            say(
                f"Not downloaded yet: {counted(count, 'override')} for “{lesson.title}”. Overrides "
                "are kept only in this tab, so download a sheet from Grades before you close it.",
                "note",
            )
    if any(counts.values()):
        kept.setdefault(UNSAVED, True)
    else:
        kept.pop(UNSAVED, None)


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
