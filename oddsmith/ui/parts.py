"""Draws an exhibit's parts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import groupby
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from oddsmith.basics.errors import InputError
from oddsmith.course.faults import LessonError
from oddsmith.display.charts import Figure
from oddsmith.display.markup import is_static, to_html
from oddsmith.display.parts import Chart, Part, SideBySide, Text


class Markup(str):
    """HTML that `st.html` takes as it is. A plain string is first searched for indentation."""

    def _repr_html_(self) -> str:
        return self


def show(parts: Sequence[Part], key: str) -> None:
    """`key` must be unique on the page. A threshold panel is drawn by whoever keeps its place."""
    for run, (static, group) in enumerate(groupby(parts, is_static)):
        if static:
            st.html(Markup(to_html(group)))
            continue
        for index, part in enumerate(group):
            _show_charts(part, f"{key}-{run}-{index}")


def _show_charts(part: Part, key: str) -> None:
    match part:
        case Chart(figure, alt):
            st.plotly_chart(plotly_figure(figure), key=key, config=part.config, alt=alt)
        case SideBySide(columns):
            for index, column in enumerate(st.columns(len(columns))):
                with column, st.container(gap=None):
                    show(columns[index], f"{key}-{index}")


def plotly_figure(figure: Figure) -> go.Figure:
    """Plotly edits the traces that it is given, and a cached figure is shared by the whole class.

    Validation is left to the tests, since it would cost more than the rest of a rerun.
    """
    return go.Figure([dict(trace) for trace in figure["data"]], figure["layout"], _validate=False)


def say(text: str, tone: Any = "plain") -> None:
    """Plain text, which may hold anything that a user typed or uploaded."""
    st.html(to_html([Text(text, tone)]))


@contextmanager
def explained() -> Iterator[None]:
    """Shows an InputError as a sentence, and lets the rest of the page go on."""
    try:
        yield
    except InputError as error:
        say(error.reason if isinstance(error, LessonError) else str(error), "warning")


def patience(message: str, is_long: bool) -> Any:
    """A spinner, for work that is long enough to need one."""
    return st.spinner(message, show_time=True) if is_long else nullcontext()


def when_open(label: str, key: str, draw: Callable[[], None], **settings: Any) -> None:
    """An expander whose content costs nothing until it is opened."""
    expander = st.expander(label, key=key, on_change="rerun", **settings)
    if expander.open:
        with expander:
            draw()
