"""A separated fit gets no score, and the linear model beside it keeps its own."""

import random
import re

import pytest

from oddsmith.course.practice import own_model_problem, own_model_steps
from oddsmith.course.vocabulary import vocabulary
from oddsmith.datasets import Dataset
from oddsmith.errors import InputError
from oddsmith.exhibits.fits import threshold_panel
from oddsmith.exhibits.report import report_html
from oddsmith.exhibits.unscored import NO_SCORE
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables import read_file
from tests.exhibits.showing import shown, text_of

ROWS = b"x,g,y\n1,a,0\n2,a,0\n3,b,0\n4,b,0\n5,b,1\n6,c,1\n7,b,1\n8,c,1\n"


def fitted(predictor):
    spec = ModelSpec.build(outcome="y", positive=1, predictors=[predictor])
    return Dataset.uploaded(read_file(ROWS, "rows.csv")).both_models(spec)


@pytest.fixture(params=["x", "g"], ids=["complete", "quasi-complete"])
def models(request):
    return fitted(request.param)


@pytest.mark.parametrize(
    "kind",
    [
        *("binned_residuals", "calibration_plots", "confusion_report", "flagged_shares"),
        *("misclassified_rows", "precision_recall_curves", "threshold_panel"),
    ],
)
def test_alone_it_shows_only_the_reason(kind, models):
    assert shown(kind, model=models[1], models=models[1:]) == NO_SCORE


def test_beside_the_linear_model(models):
    (panel,) = threshold_panel(models)
    assert [model["name"] for model in panel.data["models"]] == ["linear"]
    assert NO_SCORE in panel.data["text"]["scope"]
    assert f"Logistic model {NO_SCORE}" in shown("scores", models=models)
    assert "right" not in shown("disputed_rows", models=models, threshold=0.9)
    assert "Deviance" not in shown("coefficient_tables", models=models)
    report = text_of(report_html(models, 0.5, {}).partition("</main>")[0])
    for text in (report, shown("new_file_predictions", models=models, data=models[0].data)):
        assert NO_SCORE in text and "Score Linear No model AUC" in text
        assert text.count("Actual 0 Actual 1") == 1


def test_a_pinned_comparison():
    logistic = shown("pinned_comparison", pinned=fitted("g"), current=fitted("x")).split(
        "Logistic"
    )[1]
    assert logistic.count("no score no score") == 6 and not re.search(r"\d\.\d\d", logistic)


@pytest.mark.parametrize("name", ["confusion", "mse", "auc", "caret_statistics", "residual_groups"])
def test_a_lesson_cannot_quote_one(name, models):
    with pytest.raises(InputError, match="gets no score"):
        vocabulary()[name](models[1])


def test_no_quiz_asks_for_one(models):
    steps = [own_model_steps()[name] for name in ("own-matrix", "own-baseline")]
    assert own_model_problem(models[1], steps, random.Random(0)) is None
