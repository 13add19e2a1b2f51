"""The spam lesson shows what its handout prints, and its surprises are real."""

import pytest

from oddsmith.basics.settings import BUNDLE
from oddsmith.course.grading import pose
from tests.lessons.studying import on_screen, scope_of

PRINTED = {
    "notation": [
        "(Intercept) -1.91139 0.06404 -29.846 < 2e-16",
        "exclaim_mess -0.16836 0.02398 -7.021 2.21e-12",
        "2417.5 on 3889",
        "2318.5 on 3888",
        "AIC: 2322.5",
        "iterations: 7",
    ],
    "predict": ["-1.911 - 0.168", "0.02672713", "-3.594985"],
}


def posed(step, question_id, variant=0):
    scope = scope_of("spam", step, variant)
    return pose(next(q for q in scope.step.questions if q.id == question_id), scope)


@pytest.mark.parametrize("step", PRINTED)
def test_shows_the_printed_figures(step):
    text = on_screen(scope_of("spam", step))
    assert [figure for figure in PRINTED[step] if figure not in text] == []


def test_the_probability_by_hand_is_the_handouts():
    question = posed("predict", "probability")
    assert "0.0268, or 2.68%" in " ".join(question.explain.split())
    for entry in ("0.0268", "0.0267", "2.68%", "0.02672713"):
        assert question.grade(entry).outcome == "right"
    assert question.grade("0.0275").mistake == "odds"


def test_the_outliers_change_the_slopes_sign():
    without, back = (on_screen(scope_of("spam", "outliers", put_back=on)) for on in (False, True))
    assert "Emails 3,890 Slope -0.1684" in without
    assert "Emails 3,921 Slope +0.0003" in back
    assert "The 31 that we set aside" in back
    assert "3 of the 31 are spam" in back


@pytest.mark.parametrize("variant", range(3))
def test_the_cheapest_threshold_beats_both_extremes_and_a_half(variant):
    scope = scope_of("spam", "costs", variant)
    fit, miss = scope("filter_model").fit, scope("miss")
    assert all(scope("lowest") < 0.9 * fit.confusion(cut).cost(1, miss) for cut in (0, 0.5, 1))
    question = posed("costs", "cheapest", variant)
    assert question.grade(f"{scope('best') + 0.001:.3f}").outcome == "right"
    assert question.grade("0.5").mistake == "half"
    assert question.grade("0.02").outcome != "right"


def test_the_answers_that_are_written_in_hold_for_the_data():
    assert scope_of("spam", "filter")("half")["tp"] == 0
    costs = scope_of("spam", "costs")
    assert costs("yours") > 0.5 > costs("best")
    influence = scope_of("spam", "influence")
    assert influence("top")["cells"]["spam"] == 1
    assert influence("log_model").fit.coefficients["estimate"].iloc[1] < 0
    shape = scope_of("spam", "linearity")
    assert shape("log_model").fit.summary.aic < shape("spam_model").fit.summary.aic


def test_the_luck_steps_verdict_holds(either_data):
    wins = scope_of("pre-class", "luck")("wins")
    assert wins["mse"]["logistic"] > 0.8 * wins["scored"] and wins["mse"]["linear"] > 0
    assert wins["accuracy"]["linear"] < wins["accuracy"]["logistic"] < 0.6 * wins["scored"]


@pytest.mark.r
def test_a_threshold_is_right_only_within_3_percent_of_the_lowest_cost(run_r, tmp_path):
    printed = run_r(
        f"""
        d <- subset(read.csv("{BUNDLE / "data" / "email.csv"}"), exclaim_mess <= 50)
        p <- fitted(glm(spam ~ exclaim_mess + line_breaks + to_multiple + re_subj + format +
                        attach + winner + password + number, binomial, d))
        cost <- sapply(0:1000 / 1000, function(t) sum(p >= t & !d$spam) + 5 * sum(p < t & d$spam))
        cat(which(cost <= 1.03 * min(cost)) - 1)
        """,
        tmp_path,
    )
    scope = scope_of("spam", "costs")
    posed = pose(scope.step.questions[0], scope)
    right = [step for step in range(1001) if posed.grade(str(step / 1000)).outcome == "right"]
    assert right == list(map(int, printed.split())) and 120 not in right
