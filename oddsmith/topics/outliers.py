"""One predictor's curve with and without the rows that were set aside."""

import numpy as np
import pandas as pd

from oddsmith.basics.wording import counted, fixed
from oddsmith.datasets import Model
from oddsmith.display import palette
from oddsmith.display.charts import Trace, axis, dots, figure, line, row_dots, share_dots, some_rows
from oddsmith.display.parts import Chart, Heading, Part, SideBySide, Text
from oddsmith.display.row_names import training_note
from oddsmith.stats.counts import how_many
from oddsmith.stats.curves import fitted_curve, positions, shares_along
from oddsmith.stats.effects import typical_row
from oddsmith.topics.curves import default_axis
from oddsmith.topics.registry import exhibit


@exhibit
def outlier_pull(model: Model, full: Model, put_back: bool = True) -> list[Part]:
    """The rows of `full` beyond the range of `model`, and what they do to its curve."""
    along, held = default_axis(model.sample), typical_row(model.sample)
    kept = positions(model.sample, along)
    x, y = positions(full.sample, along), full.sample.y
    beyond = (x < kept.min()) | (x > kept.max())

    def distinct(rows: np.ndarray) -> np.ndarray:
        points = pd.DataFrame({"x": x[rows], "y": y[rows]}).drop_duplicates()
        return points.to_numpy(float)[some_rows(len(points))].T

    colour = palette.WARNING if put_back else palette.DATA
    marker = {"color": colour, "size": 9, "symbol": "square" if put_back else "square-open"}
    far_x, far_y = distinct(beyond)
    outliers = dots(far_x, far_y, marker, name="Put back" if put_back else "Set aside")
    before = fitted_curve(model.fit, along, held)
    after = full.fit.predict({**held, along: before.x})
    shares = shares_along(model.sample, along)
    curves: list[Trace] = [
        line(before.x, before.prediction, palette.MODEL_COLOUR[model.kind], name="Without them"),
        *[line(before.x, after, palette.WARNING, "dot", name="With them")] * put_back,
    ]
    rows = figure(
        [row_dots(*distinct(~beyond)), outliers],
        axis(along),
        axis(full.spec.outcome, tickvals=[0, 1], range=[-0.15, 1.15]),
    )
    close_up = figure(
        [share_dots(shares), *curves], axis(along), axis("Probability", rangemode="tozero")
    )
    ends = (after if put_back else before.prediction)[[0, -1]]
    rows_alt = (
        f"{counted(how_many(beyond, full.sample.counts), 'row')} lie beyond the rest on {along}."
    )
    curve_alt = (
        f"Over the other rows, the fit runs from {fixed(ends[0], 3)} to {fixed(ends[1], 3)}."
    )
    columns: list[list[Part]] = [
        [Heading("Where the outliers are"), Chart(rows, rows_alt)],
        [Heading("The fit, close up"), Chart(close_up, curve_alt)],
    ]
    caption = "In the close-up, each gray dot is the observed share in a group of the other rows."
    return [SideBySide(columns), Text(caption, "caption"), *training_note([model, full])]
