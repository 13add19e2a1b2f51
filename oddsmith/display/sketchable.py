"""The Plotly settings that `sketch` understands. It refuses a figure that has any other.

A rule is a value, a set of values, a test, a list of one rule for every item, or a dictionary of
rules. A key that ends in ? may be left out; Plotly's default for the others is not what we draw.
"""

from typing import Any

import numpy as np

from oddsmith.display import palette
from oddsmith.display.charts import Figure

DASHES = {"solid": "", "dash": "9 7", "dot": "3 3"}


def _text(value: Any) -> bool:
    return isinstance(value, str)


def _number(value: Any) -> bool:
    return isinstance(value, int | float | np.number)


def _numbers(value: Any) -> bool:
    return isinstance(value, list) and all(item is None or _number(item) for item in value)


def _ignored(value: Any) -> bool:
    """For spacing, zooming and hover text, which do not change what a picture says."""
    return True


_HOVER = dict.fromkeys(["hovertemplate?", "hoverinfo?", "customdata?"], _ignored)
_TRACE = {"x": _numbers, "y": _numbers, "showlegend": {True, False}, **_HOVER}
# The key has a sample of each model's line, and of nothing else.
_SCATTER = {**_TRACE, "type": "scatter", "meta?": "fit", "name?": {"Linear", "Logistic"}}
_TRACES: dict[str, dict[str, Any]] = {
    "lines": {**_SCATTER, "line": {"color": _text, "dash": set(DASHES), "width": _number}},
    "none": {**_TRACE, "type": "scatter", "fill": "toself", "fillcolor": _text},
    "markers": {
        **_SCATTER,
        "marker": {
            "color": lambda colour: _text(colour) or all(map(_text, colour)),
            "size": lambda size: _number(size) or _numbers(size),
            "symbol?": {"circle", "diamond"},
            "line?": lambda edge: edge in ({"width": 0}, {"color": "white", "width": 2}),
        },
        "error_y?": {"array": _numbers, "arrayminus": _numbers, "color": _text},
        "cliponaxis?": False,
    },
    "bar": {
        **_TRACE,
        "type": "bar",
        "y": [lambda height: _number(height) and height >= 0],
        "width": _number,
        "marker": {"color": _text},
        "text?": [_text],
        "hovertext?": [_text],
        "textposition?": "outside",
        "constraintext?": "none",
        "cliponaxis?": False,
    },
}
_AXIS = {
    "title": {"text": _text, "standoff?": _ignored},
    "zeroline": False,
    "dtick?": _number,
    "tickvals?": [_number],
    "ticktext?": [_text],
    **dict.fromkeys(["fixedrange?", "automargin?"], _ignored),
}
_ZONE = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "layer": "below", "line": {"width": 0}}
_NOTE = {"xref": "paper", "x": 0.5, "showarrow": False, "font?": {"size": _ignored}}
_LAYOUT = {
    "xaxis": {**_AXIS, "range?": [_number], "showgrid?": False},
    "yaxis": {**_AXIS, "range": [_number]},
    "height": _number,
    "showlegend": {True, False},
    "shapes?": [{**_ZONE, "y0": _number, "y1": _number, "fillcolor": _text}],
    "annotations?": [{**_NOTE, "text": _text, "y": _number, "yanchor": {"top", "bottom"}}],
    **dict.fromkeys(["margin?", "legend?", "dragmode?"], _ignored),
}


def check_sketchable(figure: Figure) -> None:
    _check(figure, {"data": [_ignored], "layout": _LAYOUT}, "figure")
    traces, layout = figure["data"], figure["layout"]
    for trace in traces:
        kind = trace.get("mode", trace.get("type"))
        _require(kind in _TRACES, f"a trace of {kind}")
        _check(trace, {**_TRACES[kind], "mode?": kind}, kind)
        _require(trace["showlegend"] == ("name" in trace), "a legend that differs from the names")
        if bars := trace.get("error_y"):
            _require(bars["color"] == trace["marker"]["color"], "error bars in another color")
        if model := trace.get("name", "").lower():
            style = {"dash": palette.MODEL_DASH[model], **trace.get("line", trace.get("marker"))}
            sample = palette.MODEL_COLOUR[model], palette.MODEL_DASH[model]
            _require((style["color"], style["dash"]) == sample, "a trace unlike its key")
    _require(layout["showlegend"] == any("name" in t for t in traces), "a hidden legend")
    _require(sum(trace["type"] == "bar" for trace in traces) < 2, "grouped bars")
    for axis in (layout["xaxis"], layout["yaxis"]):
        low, high = axis.get("range", (0, 1))
        _require(low < high, "a reversed axis")
        _require(("tickvals" in axis) == ("ticktext" in axis), "ticks without their texts")
    ends = dict(zip(("bottom", "top"), layout["yaxis"]["range"], strict=True))
    for note in layout.get("annotations", ()):
        _require(note["y"] == ends[note["yanchor"]], "a note away from the top or bottom")
    for zone in layout.get("shapes", ()):
        _require(zone["y0"] <= zone["y1"], "an upside-down zone")


def _check(value: Any, rule: Any, path: str) -> None:
    if isinstance(rule, dict) and isinstance(value, dict):
        for key, item in value.items():
            _require(key in rule or f"{key}?" in rule, f"{path}.{key}")
            _check(item, rule.get(key, rule.get(f"{key}?")), f"{path}.{key}")
        for key in rule:
            _require(key.endswith("?") or key in value, f"{path} without {key}")
    elif isinstance(rule, list) and isinstance(value, list):
        for item in value:
            _check(item, rule[0], path)
    elif not (rule(value) if callable(rule) else value in _choices(rule)):
        _require(False, f"{path} = {value!r}")


def _choices(rule: Any) -> list[Any]:
    return list(rule) if isinstance(rule, set) else [rule]


def _require(is_drawable: bool, what: str) -> None:
    if not is_drawable:
        raise ValueError(f"A sketch cannot draw {what}. Use a Chart, which Plotly draws.")
