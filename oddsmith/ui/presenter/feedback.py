"""What a projected question says back. There is room for one message, so the latest wins."""

import streamlit as st

from oddsmith.course.grading import Posed, Verdict
from oddsmith.course.progress import Entry
from oddsmith.ui.question import Sitting, say_answer, say_verdict
from oddsmith.ui.store.choices import Choices

ASKED_FOR = "asked for"


def projected_feedback(
    posed: Posed, verdict: Verdict | None, sitting: Sitting, kept: Choices, last: Entry | None
) -> bool:
    """A second press hides a hint or an answer again."""
    moment = [last.id if last else "", kept.get("unreadable")]
    offers = {"Hint": bool(posed.hint), "Show the answer": not sitting.withheld}
    shown = next((o for o in offers if offers[o] and kept.get(ASKED_FOR) == [o, *moment]), "")
    is_right = verdict is not None and verdict.outcome == "right"
    with st.container(horizontal=True, gap="medium", key="slide-offers"):
        for offer in (offer for offer in offers if offers[offer] and not is_right):
            st.button(
                f"Hide the {offer.split()[-1].lower()}" if offer == shown else offer,
                key=kept.key(offer),
                on_click=kept.__setitem__,
                args=(ASKED_FOR, None if offer == shown else [offer, *moment]),
                type="tertiary",
            )
    if shown == "Hint":
        st.info(posed.hint)
    elif shown and posed.options:
        _point_at_answer(posed)
    elif shown:
        say_answer(posed)
    elif verdict:
        say_verdict(posed, verdict, sitting.withheld)
    return True


def _point_at_answer(posed: Posed) -> None:
    """The style sheet letters the options, so the right one need not be written out again."""
    place = list(posed.options).index(str(posed.answer))
    option = f'.st-key-slide .stRadio [role="radiogroup"] > :nth-child({place + 1})'
    st.html(f"<style>{option} {{ outline: 0.15rem solid var(--od-accent); }}</style>")
    st.info(f"**Answer: {chr(ord('A') + place)}.** {posed.explain}")
