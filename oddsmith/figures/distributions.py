"""Histograms and bar charts of one column."""

from itertools import pairwise
from typing import Any

import numpy as np

from oddsmith.figures import palette
from oddsmith.figures.base import Figure, axis, figure, level_axis, values
from oddsmith.wording import number

BAR = {"color": palette.faded(palette.DATA, 0.8)}
MOST_LABELLED_BARS = 6


def histogram_figure(numbers: np.ndarray, title: str, bins: int, height: int = 260) -> Figure:
    low, high = numbers.min(), numbers.max()
    # Values that differ only in their last digits cannot be cut into bins.
    if high - low <= (blur := 1e-9 * max(abs(low), abs(high))):
        low, high = low - max(blur, 0.5), high + max(blur, 0.5)
    counts, edges = np.histogram(numbers, bins, (low, high))
    # Enough digits to tell one edge from the next.
    digits = max(3, 2 + int(np.log10(np.abs(edges).max() / (edges[1] - edges[0]))))
    bars = {
        "type": "bar",
        "x": values((edges[:-1] + edges[1:]) / 2),
        "y": counts.tolist(),
        "width": float(edges[1] - edges[0]) * 0.94,
        "marker": BAR,
        "hovertext": [
            f"{number(low, digits)} to {number(high, digits)}: {count:,}"
            for (low, high), count in zip(pairwise(edges), counts, strict=True)
        ],
        "hoverinfo": "text",
    }
    if np.count_nonzero(counts) <= MOST_LABELLED_BARS:
        heights = [f"{count:,}" if count else "" for count in counts]
        bars |= {
            "text": heights,
            "textposition": "outside",
            "cliponaxis": False,
            "constraintext": "none",
        }
    return figure([bars], axis(title), _rows_axis(int(counts.max())), height)


def count_figure(levels: list[str], counts: list[int], title: str, height: int = 260) -> Figure:
    bars = {
        "type": "bar",
        "x": list(range(len(levels))),
        "y": counts,
        "marker": BAR,
        "width": 0.8,
        "text": [f"{count:,}" for count in counts],
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    return figure([bars], level_axis(title, levels), _rows_axis(max(counts)), height)


def _rows_axis(most: int) -> dict[str, Any]:
    return axis("Rows", range=[0, 1.15 * most], **({"dtick": 1} if most < 6 else {}))
