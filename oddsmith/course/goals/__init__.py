"""The kinds of thing that a task can ask R code to produce.

Each is a function of R's report and the author's settings, and gives a finding (see findings.py).
"""

from collections.abc import Callable

from oddsmith.course.goals import columns, models, plots, values

PLOTS: dict[str, Callable[..., str]] = {
    "histogram": plots.histogram,
    "scatter": plots.scatter,
    "boxes": plots.boxes,
    "curve": plots.curve,
}
GOALS: dict[str, Callable[..., str]] = {
    "model": models.model,
    "reshaped_model": models.reshaped_model,
    "value": values.value,
    "predictions": values.predictions,
    "confusion": values.confusion,
    "simulated": values.simulated,
    "column": columns.column,
    "each_row": columns.each_row,
    "calls": columns.calls,
    "column_names": columns.column_names,
    **PLOTS,
}
