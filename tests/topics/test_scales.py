import numpy as np
import pytest

from tests.topics.against_r import Shown, assert_points


def test_log_odds_of_minus_ln_3_are_odds_of_a_third_and_a_chance_of_a_quarter():
    assert Shown("conversion", -np.log(3)).text.splitlines() == [
        "Log-odds | −1.10 | any number",
        "Odds | 0.3333 | exp(−1.10)",
        "Probability | 0.250 | 0.3333 ÷ (1 + 0.3333)",
    ]


@pytest.mark.r
def test_one_line_on_three_scales(in_r):
    exhibit = Shown("three_scales", -1, 0.5, 3, (-4, 6))
    scales = {"Log-odds": "identity", "Odds": "exp", "Probability": "plogis"}
    for (name, scale), figure in zip(scales.items(), exhibit.figures, strict=True):
        (curve, mark), here = figure["data"], in_r(f"{scale}(-1 + 0.5 * 3)")
        assert_points(curve, in_r(f"x <- steps(c(-4, 6)); cbind(x, {scale}(-1 + 0.5 * x))"))
        assert_points(mark, [3, here])
        exhibit.assert_says(f"{name}: {{}}", here)
