import re

import pytest

from oddsmith.datasets.catalog import bundled
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.html_report import report_html
from oddsmith.topics.registry import EXHIBITS
from tests.topics.showing import parameters, shown, text_of

# Of 1,470 rows, a split of 20% keeps 294 for testing.
TRAINING, TEST = "1,176 training rows", "294 test rows"
OF_TEST_ROWS = {
    *("calibration_plots", "confusion_report", "disputed_rows", "flagged_shares", "held_out_rows"),
    *("impossible_share", "misclassified_rows", "pinned_comparison", "precision_recall_curves"),
    *("probability_scores", "roc_curves", "scores", "threshold_panel"),
}
OTHERS = {
    "all_rows_note": "all 1,470 rows, training and test alike",
    "class_balance": "of the training rows",
    "first_predictions": "The first 6 test rows",
    "split_luck": "its own test rows",
}
# One shows notes only, and a lesson writes the other's caption.
KINDS = sorted(
    {kind for kind in EXHIBITS if {"model", "models", "current"} & set(parameters(kind))}
    - {"fit_notes", "model_table"}
)


def models(*predictors, **choices):
    spec = ModelSpec.build(outcome="Attrition", positive="Yes", predictors=predictors, **choices)
    return bundled("attrition").both_models(spec)


def text(kind, **choices):
    needs_two = kind in ("level_curves", "level_probabilities", "interaction_plot", "vif_table")
    both = models("Age", *["OverTime"] * needs_two, **choices)
    model = both[kind != "robust_errors"]
    return shown(
        kind,
        **dict.fromkeys(["model", "original", "full"], model),
        **{"models": both, "current": both, "pinned": models("OverTime", **choices)},
        **{"data": model.data, "along": "Age", "at": 30, "intercept": 0, "slope": 1, "splits": 2},
        **{"row": {"Age": 30}, "rows": {"Age": [30]}},
    )


@pytest.mark.parametrize("kind", KINDS)
def test_with_a_split_every_exhibit_names_its_rows(kind):
    assert OTHERS.get(kind, TEST if kind in OF_TEST_ROWS else TRAINING) in text(
        kind, test_share=0.2
    )


@pytest.mark.parametrize("kind", sorted(set(KINDS) - {"held_out_rows", "split_luck"}))
def test_without_one_none_speaks_of_training_or_test_rows(kind):
    assert not re.search("training|test row", text(kind))


def test_models_of_different_rows_are_told_apart():
    whole, split = models("Age")[0], models("Age", test_share=0.2)[1]
    said = shown("coefficient_tables", models=[whole, split])
    assert "linear_model is from all 1,470 rows" in said
    assert f"logistic_model is from the {TRAINING}" in said


def test_every_section_of_the_report_names_its_rows():
    report = report_html(models("Age", "OverTime", test_share=0.2), 0.5, {})
    sections = dict(re.findall(r'<section id="(\w+)">(.*?)</section>', report, re.S))
    for name in ("model", "results", "curves", "coefficients", "meaning", "tests", "levels"):
        assert TRAINING in text_of(sections.pop(name)), name
    assert sections and all(TEST in text_of(section) for section in sections.values())
