"""What every figure shares. A figure is Plotly's own JSON, which is cheap to build and cache."""

import html
import re
from typing import Any

import numpy as np

from oddsmith.display import palette
from oddsmith.stats.counts import Counts, owners, size
from oddsmith.stats.curves import Shares

Figure = dict[str, Any]
Trace = dict[str, Any]
LONGEST_LABEL = 40


def label(text: str) -> str:
    """Users' text for a title, tick or legend. It must never go into a hover template."""
    if len(text) > LONGEST_LABEL:
        text = text[: LONGEST_LABEL - 1] + "…"
    return html.escape(text, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def values(array: object, digits: int = 5) -> list[float | None]:
    """Numbers for a trace, with no more digits than a screen can show of their range."""
    numbers = np.asarray(array, dtype=float)
    finite = np.isfinite(numbers)
    if finite.any() and (span := np.ptp(numbers[finite])) > 0:
        numbers = numbers.round(digits - int(np.ceil(np.log10(span))))
    return np.where(finite, numbers, None).tolist()  # type: ignore[call-overload]


def axis(title: str, **settings: Any) -> dict[str, Any]:
    # A fixed range lets a finger scroll the page instead of dragging the chart.
    return {
        "title": {"text": label(title), "standoff": 8},
        "fixedrange": True,
        "zeroline": False,
        "automargin": True,
        **settings,
    }


def level_axis(title: str, levels: list[str] | tuple[str, ...]) -> dict[str, Any]:
    """An axis on which the levels stand at 0, 1, 2, …"""
    return axis(
        title,
        tickvals=list(range(len(levels))),
        ticktext=[label(level) for level in levels],
        range=[-0.6, len(levels) - 0.4],
        showgrid=False,
    )


def line(x: object, y: object, colour: str, dash: str = "solid", **settings: Any) -> Trace:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": values(x),
        "y": values(y),
        "line": {"color": colour, "dash": dash, "width": 3},
        "hovertemplate": "%{x:,.4~r}: %{y:.3f}<extra></extra>",
        **settings,
    }


def dots(x: object, y: object, marker: dict[str, Any], **settings: Any) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": values(x),
        "y": values(y),
        "marker": marker,
        "hovertemplate": "%{x:,.4~r}: %{y:.3~f}<extra></extra>",
        **settings,
    }


def figure(
    traces: list[Trace], x: dict[str, Any], y: dict[str, Any], height: int = 300, **layout: Any
) -> Figure:
    """Traces with a name go in the legend, which sits above the plot."""
    has_legend = any("name" in trace for trace in traces)
    return {
        "data": [{"showlegend": "name" in trace, **trace} for trace in traces],
        "layout": {
            "xaxis": x,
            "yaxis": y,
            "height": height,
            "margin": {"l": 52, "r": 10, "t": 30 if has_legend else 8, "b": 44},
            "showlegend": has_legend,
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
            "dragmode": False,
            **layout,
        },
    }


def picture_name(figure: Figure) -> str:
    """A file name for the figure, from the titles of its axes."""
    axes = (figure["layout"].get(name, {}) for name in ("yaxis", "xaxis"))
    titles = " ".join(html.unescape(each.get("title", {}).get("text", "")) for each in axes)
    return "_".join(re.findall(r"\w+", titles.lower())) or "chart"


def row_dots(x: np.ndarray, y: np.ndarray) -> Trace:
    return dots(x, y, {"color": palette.faded(palette.DATA, 0.6), "size": 7})


def share_dots(shares: Shares) -> Trace:
    width = 4 + 7 * np.sqrt(shares.count / shares.count.max())
    return dots(
        shares.x,
        shares.share,
        {
            "color": palette.faded(palette.DATA, 0.75),
            "size": values(width, 2),
            "line": {"width": 0},
        },
        customdata=shares.count.tolist(),
        hovertemplate="%{y:.1%} of %{customdata:,} rows<extra></extra>",
    )


MOST_DOTS = 500


def some_rows(count: int) -> np.ndarray:
    """Every position, or as many as can be drawn, picked at random."""
    return np.sort(np.random.default_rng(0).choice(count, min(count, MOST_DOTS), replace=False))


def guide_line(x: object, y: object, name: str) -> Trace:
    trace = line(x, y, palette.DATA, "dot", name=name, hovertemplate=None, hoverinfo="skip")
    trace["line"]["width"] = 1.5
    return trace


def model_line(kind: str, x: object, y: object, **settings: Any) -> Trace:
    return line(x, y, palette.MODEL_COLOUR[kind], palette.MODEL_DASH[kind], **settings)


def model_marker(kind: str, size: int = 10) -> dict[str, Any]:
    return {"color": palette.MODEL_COLOUR[kind], "size": size, "symbol": palette.MODEL_SYMBOL[kind]}


def some_row_dots(
    x: np.ndarray, y: np.ndarray, counts: Counts, most: int, row: str = "row"
) -> tuple[Trace, str]:
    """No more than `most` dots, and a sentence that says what they are."""
    if (total := size(x, counts)) <= most:
        every = owners(np.arange(total), counts)
        return row_dots(x[every], y[every]), f"Each gray dot is a {row}."
    some = owners(np.random.default_rng(0).choice(total, most, replace=False), counts)
    return row_dots(x[some], y[some]), f"The gray dots are {most:,} {row}s picked at random."
