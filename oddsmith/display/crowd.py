"""Pictures of what a room answered, as HTML that needs no script and carries its own style.

They are drawn for a box of about 560 by 340 pixels, and scale with their parent's width.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from oddsmith.display import palette
from oddsmith.display.markup import macros

# As a percentage of the width, like every length in these pictures.
HEIGHT = 60.0
KEY_LINE = 4.5
AXIS = 6.0

DRAW = macros(Path(__file__).with_name("crowd.html"))
_STYLE = (
    f".od-crowd{{--linear:{palette.LINEAR};--logistic:{palette.LOGISTIC};"
    f"--warning:{palette.WARNING};--plain:{palette.DATA}}}"
) + re.sub(r"\s+", " ", Path(__file__).with_name("crowd.css").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class KeyLine:
    """A line under a plot: its mark, a count for each round, and what those students did."""

    look: str
    counts: Sequence[int]
    text: str
    badge: str = ""
    value: str = ""


def picture(*pieces: str) -> str:
    """Joins pieces that `DRAW` has made, and so has escaped."""
    return f'<div class="od-crowd"><style>{_STYLE}</style><div>{"".join(pieces)}</div></div>'


def curve_image(points: Sequence[tuple[float, float]], color: str) -> str:
    """A line through points given in percent from the bottom left, as an image's address.

    Streamlit removes SVG from HTML, but not from an image.
    """
    path = " ".join(f"{x:g},{100 - y:g}" for x, y in points)
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" preserveAspectRatio="none">'
        f'<polyline points="{path}" fill="none" stroke="{color}" stroke-width="3" '
        'stroke-linejoin="round" vector-effect="non-scaling-stroke"/></svg>'
    )
    return f"data:image/svg+xml,{quote(svg, safe=',')}"
