"""Each seat's result against R, which draws and fits for itself."""

import json

import numpy as np
import pytest

from oddsmith.course.experiments import set_up
from oddsmith.listings.script import assemble
from oddsmith.stats.r_random import r_resample
from oddsmith.stats.resampling import large_sample_coverage
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.experiments import EXPERIMENTS
from tests.lessons.conftest import either_data, originals  # noqa: F401
from tests.lessons.studying import lesson, scope_of
from tests.listings.running import assert_reproduces
from tests.live.test_polls import dots, words

SEATS = dict.fromkeys(range(1, 41), "")


def fitted(data, **choices):
    choices = {"outcome": "y", "positive": 1, "predictors": ["x"], **choices}
    return data.model(ModelSpec.build(**choices), "logistic", "model")


@pytest.fixture
def data(table, upload):
    return upload(table.assign(n=table["age"] % 4))


@pytest.fixture
def with_table(in_r, tmp_path, data):
    path = json.dumps(str(tmp_path / "table.csv"))
    return lambda code: in_r(f"local({{ d <- read.csv({path}); suppressWarnings({{ {code} }}) }})")


@pytest.mark.r
@pytest.mark.parametrize("n", [1, 2, 100, 128, 129, 32768, 32769, 65537, 500_000])
def test_rows_are_drawn_as_r_draws_them(in_r, n):
    expected = in_r(f"set.seed({n % 97}); sample({n}, 50, replace = TRUE)")
    assert (r_resample(n, 50, n % 97) + 1).tolist() == expected


@pytest.mark.r
@pytest.mark.parametrize("size", [60, 160])
def test_slopes_and_intervals(data, with_table, size):
    truth, *found = with_table(f"""
        d <- na.omit(d[c("y", "x", "gappy", "sex")])
        c(coef(glm(y ~ ., binomial, d))[["x"]], sapply(1:40, function(seed) {{
          set.seed(seed)
          m <- glm(y ~ ., binomial, d[sample(nrow(d), {size}, replace = TRUE), ])
          c(coef(m)[["x"]], confint.default(m)["x", ])
        }}))""")
    slopes, lower, upper = np.reshape(found, (40, 3)).T
    model = fitted(data, predictors=["x", "gappy", "sex"], test_share=0.3)
    piled, covered = (EXPERIMENTS[kind](model, size) for kind in ("slopes", "intervals"))
    ours = [list(vars(piled.slope(seed)).values()) for seed in SEATS]
    assert np.ravel(ours) == pytest.approx(found, rel=1e-6)
    assert piled.truth == pytest.approx(truth)
    shown = piled.html(SEATS, 7)
    assert f"40 slopes, with mean {slopes.mean():.3f} and standard deviation " in words(shown)
    assert f"That is above {sum(slopes < slopes[6])} of the 39 others." in words(shown)
    assert dots(shown) == 40
    hits = sum((lower <= truth) & (truth <= upper))
    assert f"{hits} covered the truth" in words(covered.html(SEATS))
    assert f"{40 - hits} missed it" in words(covered.html(SEATS))


@pytest.mark.r
def test_a_separated_sample_is_left_out_and_counted(data, with_table):
    separated = with_table("""which(sapply(1:40, function(seed) {
        set.seed(seed)
        s <- d[sample(nrow(d), 10, replace = TRUE), ]
        with(s, max(x[y == 0]) <= min(x[y == 1]) || max(x[y == 1]) <= min(x[y == 0]))
    }))""")
    for kind in ("slopes", "intervals"):
        experiment = EXPERIMENTS[kind](fitted(data), 10)
        assert [seed for seed in SEATS if not experiment.slope(seed)] == separated
        shown = words(experiment.html(SEATS, separated[0]))
        assert f"Left out: {len(separated)} with no slope" in shown
        assert "so it gives no slope" in shown
        assert "Left out: 1 " in words(experiment.html({separated[0]: ""}))


@pytest.mark.r
def test_coverage_is_that_of_the_sandwich(data, with_table):
    expected = with_table("""
        m <- glm(y ~ x + age, binomial, d)
        real <- vcov(m) %*% crossprod(model.matrix(m) * (d$y - fitted(m))) %*% vcov(m)
        2 * pnorm(qnorm(0.975) * sqrt(vcov(m)[2, 2] / real[2, 2])) - 1""")
    fit = fitted(data, predictors=["x", "age"]).fit
    assert large_sample_coverage(fit, "x") == pytest.approx(expected)


def test_intervals_that_would_not_cover_95_percent_say_so():
    experiment = EXPERIMENTS["intervals"](scope_of("attrition", "sampling")("everyone"), 300)
    covered = np.mean([experiment.slope(seed).covers(experiment.truth) for seed in range(1, 401)])
    assert covered == pytest.approx(0.89, abs=0.035)
    assert "about 89% would cover it, not 95%" in words(experiment.html(SEATS))


def test_the_bundled_intervals_keep_their_promise(either_data):  # noqa: F811
    scope = scope_of("passing", "odds-ratio")
    experiment = set_up(scope.step.experiments[0], scope)
    covered = np.mean([experiment.slope(seed).covers(experiment.truth) for seed in range(1, 501)])
    assert covered == pytest.approx(0.95, abs=0.02)


@pytest.mark.r
def test_splits_count_wins_and_ties(data, with_table):
    lead = with_table("""c(sapply(1:40, function(seed) {
        set.seed(seed)
        s <- d[sample(nrow(d)), ]
        test <- s[121:160, ]
        p <- sapply(c(gaussian, binomial), function(family) {
          predict(glm(y ~ x, family, s[1:120, ]), test, type = "response")
        })
        c(-diff(colMeans((p - test$y)^2)), diff(colMeans((p >= 0.4) == test$y)))
    }))""")
    mse, accuracy = (
        [sum(np.sign(each) == sign) for sign in (-1, 0, 1)] for each in np.reshape(lead, (40, 2)).T
    )
    assert accuracy[1] > 5
    shown = EXPERIMENTS["splits"](fitted(data, test_share=0.25), "accuracy", 0.4).html(SEATS)
    assert "{} won by the linear model {} tied {} won by".format(*accuracy) in words(shown)
    assert "On mean squared error: linear {}, tied {}, logistic {}.".format(*mse) in words(shown)
    middle = shown.partition('"odc-column" style="left:50.0%')[2].partition("</div>")[0]
    assert middle.count("<i ") == middle.count("odc-other") == accuracy[1]


@pytest.mark.r
def test_picks_are_priced(data, with_table):
    costs = np.array(
        with_table("""p <- fitted(glm(y ~ x, binomial, d))
        sapply(0:100 / 100, function(t) sum(p >= t & d$y == 0) + 4 * sum(p < t & d$y == 1))""")
    )
    experiment = EXPERIMENTS["thresholds"](fitted(data), [1, 4])
    picks = {seat: f"{seat / 20:.2f}" for seat in range(1, 21)}
    shown = words(experiment.html(picks | {21: "0.123", 22: "<b>", 23: "1.5", 24: "nan"}, 10))
    assert f"Cheapest: {costs.argmin() / 100:.2f}, at a cost of {costs.min()}" in shown
    assert f"cost {costs[50]}. {sum(costs[5::5] < costs[50])} of the 19 others cost less." in shown
    assert f"{sum(costs[5::5] <= 1.05 * costs.min())} came within 5%" in shown


@pytest.mark.r
def test_the_code_prints_a_students_result(data, tmp_path, run_r):
    models = [
        fitted(data),
        fitted(data, predictors=["group", "gappy"], outcome="answer", positive="Yes"),
        fitted(data, predictors=["huge"], test_share=0.25),
        fitted(data, weights="n", keep=[["age", ">", 20]]),
        fitted(data, predictors=["age"], squared=["age"]),
    ]
    snippets = []
    for model in models:
        snippets.append(EXPERIMENTS["slopes"](model, 120).code(345, ""))
        snippets.append(EXPERIMENTS["splits"](model).code(345, ""))
        snippets.append(EXPERIMENTS["thresholds"](model, [1.5, 4]).code(345, "0.35"))
    assert_reproduces([assemble([snippet]) for snippet in snippets], tmp_path, run_r)


def test_the_lessons_use_every_kind_and_label_a_simulated_room(either_data):  # noqa: F811
    kinds = set()
    for name in ("pre-class", "attrition", "passing"):
        for step in lesson(name).steps:
            for block in step.experiments:
                kinds.add(block.kind)
                experiment = set_up(block, scope_of(name, step.id))
                entry = "0.50" * experiment.is_pick
                alone = words(experiment.alone_html(345, entry))
                assert experiment.own(345, entry) in alone and "Simulated room." in alone
                assert ("a computer's, not people's" in alone) == experiment.is_pick
                assert "Simulated" not in words(experiment.html({1: entry}, 1))
    assert kinds == set(EXPERIMENTS)
