import pytest

from oddsmith.basics.errors import InputError
from oddsmith.listings.script import assemble
from oddsmith.topics.straight_line import regression_line_code, scatter_plot_code
from tests.listings.running import assert_reproduces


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
