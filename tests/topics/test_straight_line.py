import pytest

from oddsmith.basics.errors import InputError
from oddsmith.listings.script import assemble
from oddsmith.topics.straight_line import regression_line_code, scatter_plot_code
from tests.listings.running import assert_reproduces
from tests.topics.against_r import Shown, assert_cells, assert_points, loans


@pytest.mark.r
def test_r_and_python_print_our_line(upload, table, tmp_path, run_r):
    data = upload(table.rename(columns={"gappy": "a gap"}))
    snippets = [
        regression_line_code(data, "leak", "x"),
        regression_line_code(data, "age", "a gap"),
        scatter_plot_code(data, "a gap", "y", jitter=0.1),
    ]
    assert_reproduces([assemble([snippet]) for snippet in snippets], tmp_path, run_r)


@pytest.mark.parametrize(
    ("predictor", "reason"), [("group", "does not hold numbers"), ("same", "to vary")]
)
def test_says_why_there_is_no_line(predictor, reason, upload, table):
    with pytest.raises(InputError, match=reason):
        regression_line_code(upload(table.assign(same=3)), "x", predictor)


@pytest.mark.r
def test_a_scatter_plot_has_every_complete_pair(in_r):
    exhibit = Shown("scatter_plot", loans(), "age", "income")
    pairs = "pairs <- na.omit(loans[c('age', 'income')]);"
    assert_points(exhibit.figures[0]["data"][0], in_r(f"{pairs} as.matrix(pairs)"))
    ranges = in_r(f"{pairs} c(range(pairs$income), range(pairs$age))")
    exhibit.assert_says("income, from {} to {}, against age, from {} to {}", ranges)


@pytest.mark.r
def test_the_regression_line_is_rs_lm(in_r):
    exhibit = Shown("regression_line", loans(), "income", "age", 80)
    fit = "m <- lm(income ~ age, loans); x <- c(min(m$model$age), 80); s <- summary(m);"
    assert_cells(exhibit.tables[0].rows, in_r(f"{fit} rows(rownames(coef(s)), coef(s))"))
    ends = in_r(f"{fit} cbind(x, predict(m, rows(age = x)))")
    _, line, mark = exhibit.figures[0]["data"]
    assert_points(line, ends)
    assert_points(mark, ends[1])
    exhibit.assert_says("marks a prediction of {}", ends[1][1])
    exhibit.assert_says("R² {}", in_r(f"{fit} s$r.squared"))
