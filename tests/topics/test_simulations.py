import numpy as np
import pytest

from oddsmith.listings.script import assemble
from oddsmith.topics.simulations import hidden_cause_code, intervention_code, slope_simulation_code
from tests.listings.running import assert_reproduces
from tests.topics.against_r import Shown, assert_cells, assert_points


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


@pytest.mark.parametrize(
    ("settings", "weights"),
    [
        ({"pull": 2}, ["2", "−7", "−1", "−2"]),
        ({"pull": 0, "binary": True}, ["−1", "−1", "−2"]),
        ({"pull": 2, "target": "x1"}, ["−7", "−1", "−2"]),
    ],
)
def test_the_diagram_has_the_worlds_coefficients(settings, weights):
    """In the order u to x1, u to x2, x1 to y, x2 to y. Setting x1 cuts the arrow into it."""
    exhibit = Shown("hidden_cause_diagram", **settings)
    notes = exhibit.figures[0]["layout"]["annotations"]
    assert [note["text"] for note in notes[1::2]] == [f"× {weight}" for weight in weights]
    (nodes,) = exhibit.figures[0]["data"]
    names = dict(zip(zip(nodes["x"], nodes["y"], strict=True), nodes["text"], strict=True))
    arrows = [(names[a["ax"], a["ay"]], names[a["x"], a["y"]]) for a in notes[::2]]
    assert arrows == [("u", "x1"), ("u", "x2"), ("x1", "y"), ("x2", "y")][-len(weights) :]
    assert ("drives x1 and x2" in exhibit.text) == (len(weights) == 4)


@pytest.mark.r
@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize(("term", "truth"), [("x1", -1), ("x2", -2)])
def test_slopes_with_and_without_the_other_predictor(term, truth, binary, in_r):
    exhibit = Shown("hidden_cause_simulation", 2, term, 200, 15, 3, binary)
    slopes = in_r(f"""set.seed(3); replicate(15, {{
        world <- hidden_world(200, 2, {str(binary).upper()})
        slope <- function(f) coef(glm(f, {"binomial" if binary else "gaussian"}, world))[["{term}"]]
        c(slope(y ~ x1 + x2), slope(y ~ {term}))
    }})""")
    for formula, figure, found in zip(("x1 + x2", term), exhibit.figures, slopes, strict=True):
        exhibit.assert_says(
            f"y ~ {formula}\nHistogram of simulated slopes. "
            "They average {}, and the truth is {}.\nAverage slope | {}\nSpread | {}",
            np.mean(found),
            truth,
            np.mean(found),
            np.std(found, ddof=1),
        )
        counts = figure["data"][0]["y"]
        assert counts == np.histogram(found, len(counts))[0].tolist()


@pytest.mark.r
@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("target", ["x1", "u"])
def test_the_averages_before_and_after_an_intervention(target, binary, in_r):
    (table,) = Shown("intervention_simulation", target, 1.5, 2, 200, 3, binary).tables
    expected = in_r(f"""
        means <- function(value) {{
          set.seed(3); world <- hidden_world(200, 2, {str(binary).upper()}, list({target} = value))
          with(world, c(mean(x1), mean(x2), mean({"plogis(f)" if binary else "y"})))
        }}
        rows(c("x1", "x2", "{"Probability that y is 1" if binary else "y"}"),
             means(0), means(1.5), means(1.5) - means(0))""")
    assert_cells(table.rows, expected)
