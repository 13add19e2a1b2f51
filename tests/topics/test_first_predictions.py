import pytest

from oddsmith.basics.errors import InputError
from oddsmith.listings.script import assemble
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.first_predictions import first_predictions_code
from tests.listings.running import assert_reproduces
from tests.topics.against_r import Shown, assert_cells, split_models


def spec(**choices):
    return ModelSpec.build(outcome="y", positive="1", **choices)


@pytest.mark.r
def test_r_and_python_print_our_predictions(upload, table, tmp_path, run_r):
    data = upload(table)
    specs = [
        spec(predictors=["gappy", "group"]),
        spec(predictors=["x", "huge"], transforms={"x": "log"}, test_share=0.2),
    ]
    snippets = [first_predictions_code(data.model(s, "logistic"), 12, [0.4, 0.6]) for s in specs]
    assert_reproduces([assemble([snippet]) for snippet in snippets], tmp_path, run_r)


def test_a_linear_model_has_no_log_odds(upload, table):
    with pytest.raises(InputError, match="Only a logistic model"):
        first_predictions_code(upload(table).model(spec(predictors=["x"]), "linear"))


@pytest.mark.r
def test_the_first_test_rows_on_each_scale_and_at_a_cutoff(in_r):
    model, top = split_models()[1], "top <- head(test, 5); z <- predict(logistic, top);"
    scales = in_r(f"{top} rows(rownames(top), z, exp(z), plogis(z), top$default)")
    assert_cells(Shown("first_predictions", model, 5).tables[0].rows, scales)
    calls = in_r(f"{top} rows(rownames(top), plogis(z), yes_no(plogis(z) >= 0.4), top$default)")
    assert_cells(Shown("first_predictions", model, 5, [0.4]).tables[0].rows, calls)
