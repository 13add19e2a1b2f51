import numpy as np
import pytest

from oddsmith.listings.script import assemble
from oddsmith.topics.simulations import hidden_cause_code, intervention_code, slope_simulation_code
from tests.listings.running import assert_reproduces
from tests.topics.against_r import Shown, assert_points


@pytest.mark.r
def test_r_and_python_print_the_numbers_shown_away_from_the_defaults(tmp_path, run_r):
    snippets = [
        snippet
        for binary in (False, True)
        for snippet in (
            slope_simulation_code(60, 10, 77, binary),
            hidden_cause_code(1.5, "x2", 200, 10, 5, binary),
            intervention_code("x1", -2.5, 3, 50, 9, binary),
            intervention_code("u", 2, 0.5, 50, 9, binary),
        )
    ]
    assert_reproduces([assemble([snippet]) for snippet in snippets], tmp_path, run_r)


@pytest.mark.r
@pytest.mark.parametrize("binary", [False, True])
def test_the_simulated_slopes_are_those_that_r_draws(binary, in_r):
    exhibit = Shown("slope_simulation", 60, 30, 5, binary)
    fit = "glm(rbinom(60, 1, plogis(f)) ~ x, binomial)" if binary else "lm(f + rnorm(60) ~ x)"
    slopes = in_r(f"""set.seed(5)
        replicate(30, {{ x <- runif(60); f <- 1 - 2 * x; coef({fit})[[2]] }})""")
    exhibit.assert_says("Average slope | {}\nSpread | {}", np.mean(slopes), np.std(slopes, ddof=1))
    exhibit.assert_says(
        "30 samples of 60 rows, from seed 5. The first sample's slope is {}", slopes[0]
    )
    (bars,) = exhibit.figures[0]["data"]
    counts, edges = np.histogram(slopes, len(bars["y"]))
    assert_points(bars, np.c_[(edges[1:] + edges[:-1]) / 2, counts])
    assert exhibit.figures[0]["layout"]["shapes"][0]["x0"] == -2
