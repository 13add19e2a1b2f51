import json

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from oddsmith.basics.errors import InputError
from oddsmith.datasets import Dataset
from oddsmith.tables import read_file
from oddsmith.topics.groups import box_plots
from oddsmith.topics.pairs import pairs_plot


@pytest.fixture(scope="module")
def data():
    rng, count = np.random.default_rng(1), 30_000
    x = rng.standard_t(2, count).round(4)
    columns = {"x": x, "twice": -2 * x, "<b>g</b>": rng.choice(["<i>", "%{x}"], count), "one": 1}
    table = pd.DataFrame({**columns, "many": rng.choice(list("abcdefgh"), count)})
    return Dataset.uploaded(read_file(table.to_csv(index=False).encode(), "simulated.csv"))


def test_large_data_is_light_to_draw_and_its_text_stays_text(data):
    pairs = pairs_plot(data, ["x", "twice", "<b>g</b>", "one"])
    assert pairs[-1].rows == [["x and twice", "−1.00"]]
    for chart in (pairs[0], box_plots(data, "x", "<b>g</b>")[0]):
        text = json.dumps(chart.figure)
        assert go.Figure(chart.figure).data and len(text) < 10_000
        assert "<b>" not in text and "<i>" not in text and '"%{x}"' not in text


@pytest.mark.parametrize(("columns", "cause"), [(["x", "x"], "2 to 4"), (["x", "many"], "many")])
def test_what_cannot_be_drawn_is_explained(data, columns, cause):
    with pytest.raises(InputError, match=cause):
        pairs_plot(data, columns)
