import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from oddsmith.basics.errors import InputError
from oddsmith.stats.groups import box, grouped, welch


@pytest.mark.r
def test_welch_and_the_boxes_are_rs(tmp_path, run_r):
    rng = np.random.default_rng(2)
    x = np.r_[rng.standard_t(2, 60), rng.lognormal(size=13), np.nan]
    table = pd.DataFrame({"x": x, "g": ["b"] * 60 + ["a"] * 14})
    table.to_csv(tmp_path / "t.csv", index=False)
    code = """
        d <- na.omit(read.csv("t.csv")); t <- t.test(x ~ g, d)
        b <- ggplot2::layer_data(ggplot2::ggplot(d, ggplot2::aes(g, x)) + ggplot2::geom_boxplot())
        cat(jsonlite::toJSON(digits = NA, list(
          c(t$statistic, t$parameter, t$p.value, t$conf.int, t$estimate),
          as.matrix(b[c("ymin", "lower", "middle", "upper", "ymax")]), lengths(b$outliers))))
    """
    figures, boxes, outliers = json.loads(run_r("pdf(NULL)\n" + code, tmp_path))
    t = welch(table, "x", "g")
    assert [t.statistic, t.df, t.p_value, t.lower, t.upper, *t.means] == approx(figures)
    ours = [box(*values) for values in grouped(table, "x", "g").values()]
    for b, expected in zip(ours, boxes, strict=True):
        assert [b.low, b.lower_quartile, b.median, b.upper_quartile, b.high] == approx(expected)
    assert [len(b.beyond) for b in ours] == outliers


@pytest.mark.parametrize(
    ("x", "g", "cause"),
    [
        ([1, 2, 3], list("abc"), "two groups"),
        ([1, 2, 3], list("aab"), "at least two"),
        ([1, 1, 2, 2], list("aabb"), "does not vary"),
        (list("pqrs"), list("aabb"), "does not hold numbers"),
        (range(30), range(30), "up to 20"),
        ([1, np.nan], [None, "a"], "No row"),
    ],
)
def test_what_cannot_be_tested_is_explained(x, g, cause):
    with pytest.raises(InputError, match=cause):
        welch(pd.DataFrame({"x": x, "g": g}), "x", "g")
