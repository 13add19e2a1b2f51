"""A separated fit shows the scores that are well defined, on screen and in its listings alike."""

import random
import re

import numpy as np
import pandas as pd
import pytest

from oddsmith.basics.errors import InputError
from oddsmith.course.practice import own_model_problem, own_model_steps
from oddsmith.datasets import Dataset
from oddsmith.listings.script import assemble
from oddsmith.stats.doubts import NO_LIMIT, SURE_AND_WRONG
from oddsmith.stats.r_random import shuffled_rows
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables import read_file
from oddsmith.topics.classification import confusion_code
from oddsmith.topics.confusion_statistics import confusion_report_code
from oddsmith.topics.flagging import flagged_code
from oddsmith.topics.html_report import report_html
from oddsmith.topics.likelihood import fit_measure_code
from oddsmith.topics.registry import FUNCTIONS
from oddsmith.topics.scores import mse_code, score_code
from oddsmith.topics.threshold import threshold_panel
from tests.listings.running import assert_reproduces
from tests.topics.showing import shown, text_of

# With a split, the last four rows are the test rows. In training, g is b only where y is 0. A gap
# runs from 3 to 7 in `gap`, which has a test row there, and in `clear`, which has none.
ROWS = {
    "y": [0, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 1],
    "x": [1, 2, 3, 4, 5, 6, 2, 5, 6, 4, 1, 5],
    "g": list("aaaaaabbabba"),
    "gap": [1, 7, 2, 3, 8, 9, 1, 2, 8, 4, 1, 9],
    "clear": [1, 7, 2, 3, 8, 9, 1, 2, 8, 7, 1, 90],
}
RAW = pd.DataFrame(ROWS).iloc[np.argsort(shuffled_rows(12, 1))].to_csv(index=False).encode()
OF_CALLS = ("confusion_report", "flagged_shares", "misclassified_rows", "threshold_panel")


def fitted(*predictors):
    spec = ModelSpec.build(outcome="y", positive=1, predictors=predictors, test_share=0.3, seed=1)
    return Dataset.uploaded(read_file(RAW, "rows.csv")).both_models(spec)


def scoring_snippets(model):
    cuts = [0, 0.5, 1]
    calls = [*(confusion_code(model, cut) for cut in cuts), flagged_code(model, cuts)]
    return [*calls, confusion_report_code(model), mse_code(model), score_code(model)]


@pytest.mark.parametrize("kind", [*OF_CALLS, "calibration_plots", "precision_recall_curves"])
def test_a_row_in_the_gap_leaves_only_the_reason(kind):
    gap, clear = fitted("gap"), fitted("clear")
    assert shown(kind, model=gap[1], models=gap[1:]) == NO_LIMIT
    assert "gets no" not in shown(kind, model=clear[1], models=clear[1:])


def test_the_linear_model_keeps_its_scores():
    models = fitted("gap")
    (panel,) = threshold_panel(models)
    assert [model["name"] for model in panel.data["models"]] == ["linear"]
    assert NO_LIMIT in panel.data["text"]["scope"]
    assert f"Logistic model {NO_LIMIT}" in shown("scores", models=models)
    assert "right" not in shown("disputed_rows", models=models, threshold=0.9)
    report = text_of(report_html(models, 0.5, {}).partition("</main>")[0])
    for text in (report, shown("new_file_predictions", models=models, data=models[0].data)):
        assert NO_LIMIT in text and text.count("no score") >= 3
        assert text.count("Actual 0 Actual 1") == 1


def test_a_wrong_row_at_a_pure_level_costs_only_the_log_loss_and_the_ranking():
    models = fitted("g", "x")
    (panel,) = threshold_panel(models)
    logistic = panel.data["models"][1]
    assert (logistic["auc"], logistic["roc"]) == ("undefined", "")
    assert "no AUC" in panel.data["text"]["scope"]
    text = shown("probability_scores", models=models[1:])
    assert re.search(r"AUC no score \S+ Brier score 0\.\d{4} \S+ Log loss no score", text)
    assert SURE_AND_WRONG in text
    assert score_code(models[1]).r_output.split()[0::2] == ["brier"]
    has_scores = FUNCTIONS["has_scores"]
    assert has_scores(models[1], "confusion", "mse") and not has_scores(models[1])


def test_a_pinned_comparison():
    text = shown("pinned_comparison", pinned=fitted("gap"), current=fitted("clear"))
    # A perfect fit has a deviance of 0, so its AIC is twice its two terms.
    assert "AUC no score 1.0000" in text and "no score 100.0% AIC 4.00 4.00" in text


@pytest.mark.parametrize("name", ["confusion", "mse", "auc", "caret_statistics"])
def test_a_lesson_can_quote_only_a_sound_score(name):
    FUNCTIONS[name](fitted("clear")[1])
    with pytest.raises(InputError, match="gets no score"):
        FUNCTIONS[name](fitted("gap")[1])


def test_no_quiz_asks_for_a_withheld_score():
    steps = [own_model_steps()[name] for name in ("own-matrix", "own-baseline")]
    assert own_model_problem(fitted("gap")[1], steps, random.Random(0)) is None


def test_listings_withhold_what_the_screen_does():
    for snippet in scoring_snippets(fitted("gap")[1]):
        for output in (snippet.r_output, snippet.python_output):
            assert " ".join(output.replace("#", "").split()) == NO_LIMIT


@pytest.mark.r
def test_listings_print_the_scores_that_are_shown(run_r, tmp_path):
    (tmp_path / "rows.csv").write_bytes(RAW)
    models = [fitted(*predictors)[1] for predictors in (["clear"], ["g"], ["g", "x"])]
    listings = [assemble([*scoring_snippets(m), fit_measure_code(m)]) for m in models]
    assert not any("#" in listing.r_output for listing in listings)
    assert_reproduces(listings, tmp_path, run_r)
