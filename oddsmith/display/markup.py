"""Parts as HTML, for the screen and for the report. This is where users' text is escaped."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from oddsmith.display import palette
from oddsmith.display.parts import Chart, Panel, Part, SideBySide

TAKEAWAY_STYLE = Path(__file__).with_name("takeaway.css").read_text(encoding="utf-8")
STYLE = (
    f":root{{--linear:{palette.LINEAR};--logistic:{palette.LOGISTIC};--warning:{palette.WARNING}}}"
    + Path(__file__).with_name("parts.css").read_text(encoding="utf-8")
    + TAKEAWAY_STYLE
)
DrawLive = Callable[[Chart | Panel], str]


def macros(template: Path) -> Any:
    """A template's macros, which escape all that they are given. Its line breaks are dropped."""
    source = re.sub(r"\n *", "", template.read_text(encoding="utf-8"))
    return Environment(autoescape=True, undefined=StrictUndefined).from_string(source).module


_PARTS = macros(Path(__file__).with_name("parts.html"))


def is_static(part: Part) -> bool:
    if isinstance(part, SideBySide):
        return all(is_static(inner) for column in part.columns for inner in column)
    return not isinstance(part, Chart | Panel)


def to_html(parts: Iterable[Part], draw_live: DrawLive = lambda part: "") -> str:
    """`draw_live` supplies the HTML for the parts that need a script to draw them."""
    return str(_PARTS.column(parts, draw_live))
