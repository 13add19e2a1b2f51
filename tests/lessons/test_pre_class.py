"""On the course's own files, the lesson shows what the handout prints."""

import pytest
from pytest import approx

from oddsmith.basics.settings import BUNDLE
from oddsmith.stats.r_random import r_sample
from tests.lessons.studying import lesson, on_screen, scope_of

PRINTED = {
    "q2": [
        "-0.49174 -0.21301 -0.02665 0.15364 0.73748",
        "(Intercept) 0.56044 0.05812 9.643 7.21e-16",
        "distance -0.10907 0.01374 -7.940 3.40e-12",
        "0.2889 on 98",
        "0.3915",
        "0.3853",
        "63.05 on 1 and 98",
    ],
    "q3": ["0 0.560 1 0.451 6 -0.094"],
    "q4": [
        "(Intercept) 2.8001 0.9715 2.882 0.003949",
        "distance -2.5101 0.7139 -3.516 0.000438",
        "87.934 on 99",
        "30.340 on 98",
        "AIC: 34.34",
        "iterations: 8",
    ],
    "q5": ["0.943", "0.572", "0.000"],
    "odds-to-probability": ["16.44", "94.3%"],
    "coefficients": ["0.081", "91.9%"],
    "q7": ["0.4389821", "25,976"],
    "q8": ["Arrival.Delay.in.Minutes number 83", "31 to 4983; median 849.0, mean 1,194"],
    "q12": ["0.86667 0.05611 15.45", "-0.83137 0.06086 -13.66", "0.6557", "0.867 0.867 0.035"],
    "q13": [
        "(Intercept) 3.0339 1.1768 2.578 0.00993",
        "distance -2.5553 0.8314 -3.074 0.00211",
        "71.007 on 79",
        "26.341 on 78",
        "AIC: 30.341",
        "0.03454432",
    ],
    "q14": [
        "(Intercept) 0.56308 0.06713 8.388 1.66e-12",
        "distance -0.10996 0.01605 -6.853 1.50e-09",
        "0.3758",
        "0.06913223",
    ],
}


@pytest.mark.parametrize("step", PRINTED)
def test_shows_the_printed_figures(step, originals):
    text = on_screen(scope_of("pre-class", step))
    assert [figure for figure in PRINTED[step] if figure not in text] == []


def test_the_cap_and_the_line_predict_as_printed(originals):
    text = on_screen(scope_of("pre-class", "q12", how="cap"))
    for figure in ("1.17150 0.09542 12.28", "-1.10536 0.10069 -10.98", "1.171 0.066 0.066"):
        assert figure in text
    line = scope_of("pre-class", "q3")("linear").fit
    assert line.predict({"distance": [0, 1, 6]}) == approx([0.56044316, 0.45137074, -0.09399136])


def test_the_split_verdict(either_data):
    scope = scope_of("pre-class", "q14")
    assert vars(scope("trained_logit").fit.confusion()) == {"tn": 16, "fp": 1, "fn": 0, "tp": 3}
    assert vars(scope("trained_linear").fit.confusion()) == {"tn": 17, "fp": 0, "fn": 0, "tp": 3}
    assert scope.step.questions[0].answer(scope) == "split"


def test_the_test_rows_are_the_handouts():
    rows = "59 48 24 45 81 68 88 98 44 10 56 11 55 37 2 28 74 35 52 1"
    assert (r_sample(100, 123)[80:] + 1).tolist() == list(map(int, rows.split()))


def test_the_questions_are_numbered_as_in_the_handout():
    numbered = lesson("pre-class").numbered
    assert [(step.number, step.id) for step in numbered] == [(n, f"q{n}") for n in range(1, 15)]
    assert [step.number for step in numbered if step.extra] == [12, 13, 14]


@pytest.mark.r
def test_seed_66_leaves_a_test_row_between_the_classes_and_gets_no_score(run_r, tmp_path):
    overlap = f"""
        d <- read.csv("{BUNDLE / "data" / "airbnb_logistic_simulated.csv"}")
        set.seed(66); train <- d[sample(100)[1:80], ]
        low <- max(train$distance[train$rats == 1]); high <- min(train$distance[train$rats == 0])
        cat(any(d$distance > low & d$distance < high))
    """
    assert run_r(overlap, tmp_path) == "TRUE"
    text = on_screen(scope_of("pre-class", "q13", seed=66))
    assert "Complete separation" in text and "gets no score" in text
    assert "there is no **mean squared error**" in text and "test predictions is" not in text
    assert "accuracy" not in text and "Drag the threshold" not in text
    text = on_screen(scope_of("pre-class", "q14", seed=66))
    assert text.count("Mean squared error") == 1 and "gets no score" in text
