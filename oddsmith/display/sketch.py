"""Draws a figure of lines, dots or bars as plain HTML, without Plotly's script.

That script takes a browser over a second to load, and longer to redraw than we take to refit. So
curves and histograms, which students see first and change most, are drawn here from the same JSON.

The rule: a figure is drawn here if its exhibit asks for that with `quick_chart`, and its level
names fit under the axis. Every setting in it must be listed in `sketchable.py`, which allows lines,
bands, dots and one set of upright bars, on linear axes. Anything else raises a ValueError.
"""

import math
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import groupby, pairwise
from typing import Any

import numpy as np

from oddsmith.basics.wording import fixed, number, plain
from oddsmith.display.charts import Figure, Trace, picture_name
from oddsmith.display.sketchable import DASHES, check_sketchable

MOST_TICKS = 6
READOUTS = 24
MOST_AXIS_LETTERS = 48
SHORTEST_BAR = 0.5
# The figure's height in pixels, as rem, so that the presenter view enlarges it.
PIXELS_PER_REM = 16
SAVE_LABEL = "Download this chart"


@dataclass(frozen=True)
class _Scale:
    """From data to percentages of the plot's width, or of its height from the top."""

    start: float
    end: float

    def __call__(self, value: float) -> float:
        return round(min(max(100 * (value - self.start) / (self.end - self.start), -1e4), 1e4), 2)

    def ticks(self, axis: dict[str, Any]) -> list[tuple[float, str]]:
        """Their texts are escaped already, as every label in a figure is."""
        if "tickvals" in axis:
            return list(zip(map(self, axis["tickvals"]), axis["ticktext"], strict=True))
        low, high = sorted((self.start, self.end))
        unit = 10.0 ** math.floor(math.log10((high - low) / MOST_TICKS))
        # Long numbers need more room.
        most = MOST_TICKS + 2 if max(abs(low), abs(high)) < 1e5 else 3
        step = axis.get("dtick") or next(
            size * unit for size in (1, 2, 5, 10, 20, 50) if (high - low) / (size * unit) <= most
        )
        steps = range(math.ceil(low / step), math.floor(high / step) + 1)
        return [(self(i * step), plain(i * step)) for i in steps]


def is_crowded(figure: Figure) -> bool:
    """Whether the level names need Plotly, which can tilt them, to fit under the axis."""
    names = figure["layout"]["xaxis"].get("ticktext", ())
    texts = [*names, *figure["data"][0].get("text", ())]
    return len(names) * (max(map(len, texts), default=0) + 1) > MOST_AXIS_LETTERS


def sketch(figure: Figure, alt: str) -> str:
    check_sketchable(figure)
    traces, layout = figure["data"], figure["layout"]
    x = _Scale(*(layout["xaxis"].get("range") or _padded_range(traces)))
    y = _Scale(*reversed(layout["yaxis"]["range"]))
    x_ticks, y_ticks = x.ticks(layout["xaxis"]), y.ticks(layout["yaxis"])
    marks = [
        f'<rect y="{y(zone["y1"])}%" width="100%" height="{y(zone["y0"]) - y(zone["y1"]):.2f}%" '
        f'fill="{zone["fillcolor"]}"/>'
        for zone in layout.get("shapes", ())
    ]
    marks += [f'<rect y="{at}%" width="100%" height="1" fill="#8884"/>' for at, _ in y_ticks]
    marks += [mark for trace in traces for mark in _marks(trace, x, y)]
    picture = f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(marks)}</svg>'
    labels = [f'<span class="od-x" style="left:{at}%">{text}</span>' for at, text in x_ticks]
    labels += [f'<span class="od-y" style="top:{at}%">{text}</span>' for at, text in y_ticks]
    notes = layout.get("annotations", ())
    labels += [f'<span class="od-{note["yanchor"]}">{note["text"]}</span>' for note in notes]
    labels += [note for trace in traces if trace["type"] == "bar" for note in _heights(trace, x, y)]
    widest = max((len(text) for _, text in y_ticks), default=0)
    source = f"data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}"
    key = "".join(
        f'<span class="od-{trace["name"].lower()}">{trace["name"]}</span>'
        for trace in traces
        if "name" in trace
    )
    return (
        f'<div class="od-plot" style="height:{layout["height"] / PIXELS_PER_REM}rem;'
        f'--tick:{100 / len(x_ticks or [0]):.0f}%;--figures:{widest}">'
        f'<div class="od-key">{key}</div>'
        f'<div class="od-y-title">{layout["yaxis"]["title"]["text"]}</div><div class="od-area">'
        f'<img alt="{escape(alt)}" src="{source}" decoding="sync">'
        f'<div aria-hidden="true">{"".join(labels)}{"".join(_readouts(traces, x))}</div></div>'
        f'<div class="od-x-title">{layout["xaxis"]["title"]["text"]}</div>'
        f'<button type="button" data-save="{picture_name(figure)}" title="{SAVE_LABEL}"></button>'
        "</div>"
    )


def _padded_range(traces: list[Trace]) -> tuple[float, float]:
    every = [value for trace in traces for value in trace["x"] if value is not None]
    reach = max(trace.get("width", 0) for trace in traces) / 2
    low, high = min(every) - reach, max(every) + reach
    return low - 0.04 * (high - low or 1), high + 0.04 * (high - low or 1)


def _each(setting: Any, count: int) -> list[Any]:
    return setting if isinstance(setting, list) else [setting] * count


def _marks(trace: Trace, x: _Scale, y: _Scale) -> Iterator[str]:
    points = list(zip(trace["x"], trace["y"], strict=True))
    if trace["type"] == "bar":
        for (left, width), height in zip(_bar_spans(trace, x), trace["y"], strict=True):
            # A lone row beside a tall bar must still be seen.
            tall = max(y(0) - y(height), SHORTEST_BAR) if height else 0
            yield (
                f'<rect x="{left}%" width="{width:.2f}%" y="{y(0) - tall:.2f}%" '
                f'height="{tall:.2f}%" fill="{trace["marker"]["color"]}"/>'
            )
        return
    if trace["mode"] == "markers":
        yield from _dots(trace, points, x, y)
        return
    runs = (run for has_gap, run in groupby(points, lambda point: None in point) if not has_gap)
    path = "".join("M" + " ".join(f"{x(a)},{y(b)}" for a, b in run) for run in runs)
    if trace.get("fill"):
        paint = f'fill="{trace["fillcolor"]}"'
    else:
        style = trace["line"]
        paint = f'fill="none" stroke="{style["color"]}" stroke-width="{style["width"]}"'
        if pattern := DASHES[style["dash"]]:
            paint += f' stroke-dasharray="{pattern}"'
    # The path stretches with the plot, and its stroke does not.
    yield (
        '<svg viewBox="0 0 100 100" preserveAspectRatio="none">'
        f'<path d="{path}" {paint} vector-effect="non-scaling-stroke"/></svg>'
    )


def _bar_spans(trace: Trace, x: _Scale) -> list[tuple[float, float]]:
    """Each bar's left edge and width."""
    half = trace["width"] / 2
    return [(x(centre - half), x(centre + half) - x(centre - half)) for centre in trace["x"]]


def _heights(trace: Trace, x: _Scale, y: _Scale) -> Iterator[str]:
    """The figures over the bars, and strips that show each bar's range when pointed at."""
    for centre, height, text in zip(trace["x"], trace["y"], trace.get("text", ()), strict=False):
        yield f'<span class="od-bar" style="left:{x(centre)}%;top:{y(height)}%">{text}</span>'
    for (left, width), text in zip(_bar_spans(trace, x), trace.get("hovertext", ()), strict=False):
        yield _strip(left, width, text)


def _strip(left: float, width: float, text: str) -> str:
    side = ' class="od-early"' * (left < 30)
    return f'<i{side} style="left:{left:.1f}%;width:{width:.1f}%" data-says="{text}"></i>'


def _dots(trace: Trace, points: list[tuple[Any, Any]], x: _Scale, y: _Scale) -> Iterator[str]:
    marker, bars = trace["marker"], trace.get("error_y")
    colours, sizes = (_each(marker[name], len(points)) for name in ("color", "size"))
    outline = ' stroke="#fff" stroke-width="2"' * bool(marker.get("line", {}).get("width"))
    for index, (a, b) in enumerate(points):
        if a is None or b is None:
            continue
        colour, radius = colours[index], sizes[index] / 2
        if bars and bars["array"][index] is not None:
            top, bottom = y(b + bars["array"][index]), y(b - bars["arrayminus"][index])
            yield (
                f'<line x1="{x(a)}%" x2="{x(a)}%" y1="{top}%" y2="{bottom}%" stroke="{colour}" '
                'stroke-width="2"/>'
            )
        if marker.get("symbol") == "diamond":
            reach = 1.25 * radius
            yield (
                f'<svg x="{x(a)}%" y="{y(b)}%" overflow="visible"><path fill="{colour}"{outline} '
                f'd="M0,-{reach} {reach},0 0,{reach} -{reach},0Z"/></svg>'
            )
        else:
            yield f'<circle cx="{x(a)}%" cy="{y(b)}%" r="{radius}" fill="{colour}"{outline}/>'


def _readouts(traces: list[Trace], x: _Scale) -> Iterator[str]:
    """Strips that show the models' predictions when pointed at."""
    fits = [trace for trace in traces if trace.get("meta") == "fit"]
    if not fits:
        return
    places = fits[0]["x"]
    picks = np.unique(np.linspace(0, len(places) - 1, READOUTS).round().astype(int)).tolist()
    centres = [x(places[index]) for index in picks]
    edges = [0.0, *((a + b) / 2 for a, b in pairwise(centres)), 100.0]
    for index, left, right in zip(picks, edges, edges[1:], strict=False):
        values = (fit["y"][index] for fit in fits)
        text = " and ".join("none" if value is None else fixed(value, 3) for value in values)
        at = f"at {number(places[index])}: " if fits[0]["mode"] == "lines" else ""
        yield _strip(left, right - left, at + text)
