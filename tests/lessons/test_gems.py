"""On the course's own file, the lesson shows what the handout prints."""

import shutil

import numpy as np
import pytest
from pytest import approx

from oddsmith.basics.settings import BUNDLE
from tests.lessons.studying import listings, on_screen, scope_of
from tests.listings.running import assert_reproduces

PRINTED = {
    "outcome": ["1,180 ÷ 17,651 = 6.7%"],
    "category": ["11,082 762 6.9% 84", "6,416 413 6.4% 52", "153 5 3.3% 40"],
    "multiplier": ["-0.0007185", "0.9993", "0.996"],
    "report": [
        "(Intercept) -2.5270702 0.0570207 -44.318 <2e-16",
        "price -0.0007185 0.0004030 -1.783 0.0746",
        "room_typePrivate room -0.0334362 0.1072091 -0.312 0.7551",
        "room_typeShared room 1.0986318 1.1278159 0.974 0.3300",
        "price:room_typePrivate room -0.0011336 0.0012941 -0.876 0.3810",
        "price:room_typeShared room -0.0562610 0.0381846 -1.473 0.1406",
        "8663.8 on 17650",
        "8648.6 on 17645",
        "AIC: 8660.6",
        "iterations: 7",
        "b = -0.0007185, SE = 0.000403, Wald z = -1.783, p = 0.075",
    ],
    "probability": [
        *("-4.790232", "-4.448355", "-4.049498", "-4.619293", "-4.106477", "-4.847211"),
        *("0.008242034", "0.011562542", "0.017132489", "0.009763496", "0.016198950", "0.007789092"),
    ],
    "no-gems": ["0 16471 1180 1 0 0"],
    "hit-rate": ["0 11240 854 1 5231 326", "65.5%"],
    "baseline": ["93.3%", "5.9%", "6.7%"],
}


@pytest.mark.parametrize("step", PRINTED)
def test_shows_the_printed_figures(step, originals):
    text = on_screen(scope_of("gems", step))
    assert [figure for figure in PRINTED[step] if figure not in text] == []


def test_the_fit_has_the_printed_deviance_residuals(originals):
    model = scope_of("gems", "report")("gem_model")
    p = model.fit.fitted
    residuals = np.where(model.sample.y, np.sqrt(-2 * np.log(p)), -np.sqrt(-2 * np.log1p(-p)))
    quartiles = np.quantile(residuals, [0, 0.25, 0.5, 0.75, 1])
    assert quartiles == approx([-0.4909, -0.3819, -0.3756, -0.3660, 2.5307], abs=5e-5)


def test_the_verdicts_that_the_prose_relies_on(either_data):
    verdicts = {
        ("report", 1): "weak",
        ("no-gems", 0): "none",
        ("baseline", 0): "rival",
        ("baseline", 2): "useless",
    }
    for (step, question), verdict in verdicts.items():
        scope = scope_of("gems", step)
        assert scope.step.questions[question].answer(scope) == verdict


@pytest.mark.r
def test_the_interaction_code_runs_with_the_controls_moved(tmp_path, run_r):
    (code,) = listings(scope_of("gems", "interaction", crossed=True, scale="probability"))
    shutil.copy(BUNDLE / "data" / code.files[0], tmp_path)
    assert "fitted(logistic.model)" in code.r
    assert_reproduces([code], tmp_path, run_r)


def test_the_r_has_the_handouts_names_and_formula():
    (code,) = listings(scope_of("gems", "report"))
    assert "logistic.model <- glm(gem ~ price * room_type, data = airbnb, family" in code.r
    assert "summary(logistic.model)" in code.r
