import base64
import re
from xml.etree import ElementTree

import numpy as np
import plotly.graph_objects as go
import pytest
from pytest import approx

from oddsmith.display.charts import axis, dots, line, row_dots
from oddsmith.display.charts import figure as figure_of
from oddsmith.display.sketch import is_crowded, sketch
from oddsmith.stats.curves import Curve
from oddsmith.topics.curves import curve_figure
from oddsmith.topics.distributions import count_figure, histogram_figure

X = np.array([0.0, 5.0, 10.0])
Y = np.array([-0.5, 0.5, 1.0])
SVG = "{http://www.w3.org/2000/svg}"


def drawn(along="x", levels=()):
    curve = Curve(X, levels, Y, Y - 0.1, Y + 0.1)
    figure = curve_figure({"linear": curve}, row_dots(X[:1], np.ones(1)), along, (-1, 1), {})
    go.Figure(figure)
    markup = sketch(figure, 'A "line"')
    return markup, picture_in(markup)


def picture_in(markup):
    return ElementTree.fromstring(base64.b64decode(re.search(r'base64,([^"]+)', markup)[1]))


def test_marks_and_ticks_share_one_scale():
    markup, picture = drawn()
    # x runs from −0.4 to 10.4, and y from 1 at the top to −1 at the bottom.
    across = [100 * (x + 0.4) / 10.8 for x in X]
    (line,) = (path for path in picture.iter(f"{SVG}path") if path.get("stroke-dasharray"))
    points = [tuple(map(float, pair.split(","))) for pair in line.get("d")[1:].split()]
    assert np.array(points) == approx(np.c_[across, [75, 25, 0]], abs=0.01)
    assert f'left:{across[2]:.1f}%">10<' in markup and 'top:25.0%">0.5<' in markup
    assert next(picture.iter(f"{SVG}circle")).get("cy") in ("0.0%", "-0.0%")
    assert 'data-says="at 5.00: 0.500"' in markup


def test_names_stay_text():
    markup, _ = drawn("<b>&", ("<i>", "$a$", "c"))
    assert "<b>" not in markup and "&lt;b&gt;&amp;" in markup and "&lt;i&gt;" in markup
    assert 'alt="A &quot;line&quot;"' in markup


def test_bars_stand_over_their_bins_at_their_counts():
    figure = histogram_figure(np.repeat([0.0, 7.0, 10.0], [1000, 1, 499]), "x", 4)
    go.Figure(figure)
    markup = sketch(figure, "Bars")
    bars = [bar for bar in picture_in(markup).iter(f"{SVG}rect") if bar.get("x")]
    left, width, top, height = (
        np.array([float(bar.get(name).rstrip("%")) for bar in bars])
        for name in ("x", "width", "y", "height")
    )
    # The axis runs to 1,150, and one row is drawn at the least height that shows.
    assert height == approx([100_000 / 1150, 0, 0.5, 50_000 / 1150], abs=0.1)
    assert top + height == approx(100, abs=0.02)
    zero, ten = (float(re.search(rf'left:([\d.]+)%">{tick}<', markup)[1]) for tick in (0, 10))
    assert 10 * (left + width / 2 - zero) / (ten - zero) == approx([1.25, 3.75, 6.25, 8.75], 0.01)
    assert 'data-says="7.50 to 10.0: 499"' in markup and ">1,000</span>" in markup


def test_long_level_names_are_left_to_plotly():
    assert not is_crowded(count_figure(["neutral or dissatisfied", "satisfied"], [2, 1], "x"))
    assert is_crowded(count_figure(["a", "b", "neutral or dissatisfied"], [2, 1, 1], "x"))


@pytest.mark.parametrize("pair", [(0, 0), (1e20, 1e20), (0.1 + 0.2, 0.3), (2**53 - 1, 2**53)])
def test_values_that_all_but_agree_make_one_bar(pair):
    figure = histogram_figure(np.array(pair, float), "x", 31)
    assert figure["data"][0]["y"] == [0] * 15 + [2] + [0] * 15
    assert ">2</span>" in sketch(figure, "One bar")


def plain_figure():
    traces = [line(X, Y, "red"), dots(X, Y, {"color": "red", "size": 5})]
    return figure_of(traces, axis("x"), axis("y", range=[-1, 1]))


@pytest.mark.parametrize(("dash", "pattern"), [("solid", None), ("dash", "9 7"), ("dot", "3 3")])
def test_a_line_keeps_its_pattern_and_width(dash, pattern):
    figure = plain_figure()
    figure["data"][0]["line"] |= {"dash": dash, "width": 1.5}
    (path,) = picture_in(sketch(figure, "A line")).iter(f"{SVG}path")
    assert (path.get("stroke-dasharray"), path.get("stroke-width")) == (pattern, "1.5")


@pytest.mark.parametrize(
    ("place", "settings", "reason"),
    [
        ("layout.xaxis", {"type": "log"}, "xaxis.type"),
        ("layout.yaxis", {"tickformat": ".0%"}, "yaxis.tickformat"),
        ("layout.yaxis", {"range": [1, -1]}, "reversed"),
        ("layout.yaxis", {"tickvals": [0, 1]}, "without their texts"),
        ("layout", {"yaxis": axis("y")}, "without range"),
        ("layout", {"not_yet_invented": 1}, "not_yet_invented"),
        ("layout", {"shapes": [{"type": "line"}]}, "shapes.type"),
        ("layout", {"annotations": [{"text": "here", "x": 3}]}, "annotations.x"),
        ("data.0", {"mode": "lines+markers"}, "a trace of lines"),
        ("data.0", {"type": "scatterpolar"}, "scatterpolar"),
        ("data.0", {"fill": "tozeroy"}, "lines.fill"),
        ("data.0", {"x": ["a", "b", "c"]}, "lines.x"),
        ("data.0", {"name": "Target", "showlegend": True}, "lines.name"),
        ("data.0", {"name": "Linear", "showlegend": True}, "unlike its key"),
        ("data.0.line", {"dash": "dashdot"}, "dashdot"),
        ("data.0.line", {"shape": "vh"}, "line.shape"),
        ("data.1.marker", {"symbol": "square"}, "square"),
        ("data.1.marker", {"color": [1, 2, 3]}, "marker.color"),
        ("data.1", {"error_y": {"array": [1, 1, 1], "color": "red"}}, "without arrayminus"),
    ],
)
def test_refuses_what_it_does_not_understand(place, settings, reason):
    figure = inner = plain_figure()
    for key in place.split("."):
        inner = inner[int(key) if key.isdigit() else key]
    inner |= settings
    with pytest.raises(ValueError, match=reason):
        sketch(figure, "Refused")


def test_refuses_bars_that_would_hide_each_other_or_hang_down():
    figure = count_figure(["a", "b"], [2, 1], "x")
    with pytest.raises(ValueError, match="grouped bars"):
        sketch({**figure, "data": figure["data"] * 2}, "Refused")
    with pytest.raises(ValueError, match="-1"):
        sketch(count_figure(["a", "b"], [2, -1], "x"), "Refused")
