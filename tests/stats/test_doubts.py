"""A separated fit's score is given exactly when it does not depend on where the fitting stops."""

import json
from collections import Counter
from dataclasses import astuple

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from oddsmith import InputError, compare
from oddsmith.stats import doubts, separation_limit
from oddsmith.stats.doubts import Predictions, measures_doubt
from oddsmith.stats.new_rows import predict_new_rows
from oddsmith.stats.scores import auc, log_loss

GAP = {"x": [1, 2, 3, 6, 7, 8], "y": [0, 0, 0, 1, 1, 1]}
TIE = {"x": [1, 2, 3, 3, 4, 5], "y": [0, 0, 0, 1, 1, 1]}
RARE = {"g": list("aaaaaabb"), "x": [1, 2, 3, 4, 5, 6, 2, 5], "y": [0, 1, 0, 0, 1, 1, 0, 0]}
# Level b of g goes to 0, and level v of h to 1.
OPPOSED = {"g": list("aaaabbaa"), "h": list("uuuuuuvv"), "y": [0, 1, 0, 1, 0, 0, 1, 1]}
ALL = {"calls", "mse", "log_loss", "ranking"}


def judged(training, **rows):
    predictors = [name for name in training if name != "y"]
    fits = compare(pd.DataFrame(training), outcome="y", positive=1, predictors=predictors)
    new = predict_new_rows(fits, pd.DataFrame(rows))
    return new.judged(fits.logistic, new.has_prediction)


def withheld(scored):
    return {name for name in ALL if getattr(scored, f"{name}_doubt")()}


@pytest.mark.parametrize(
    ("training", "rows", "expected"),
    [
        (GAP, {"x": [0, 2.5, 3, 6, 99], "y": [0, 0, 0, 1, 1]}, set()),
        (GAP, {"x": [1, 3.001, 8], "y": [0, 0, 1]}, ALL),
        (GAP, {"x": [1, 8], "y": [1, 0]}, {"log_loss"}),
        (TIE, {"x": [2, 3, 3, 4], "y": [0, 0, 1, 1]}, set()),
        # This row is heading for 1, but is still near a half when R stops.
        (TIE, {"x": [2, 3.001], "y": [0, 1]}, {"calls", "mse", "log_loss"}),
        (RARE, {"g": list("aab"), "x": [1, 6, 7], "y": [0, 1, 0]}, set()),
        # The two rows at b are ranked on the way, and tie at the limit.
        (RARE, {"g": list("abb"), "x": [6, 1, 4], "y": [1, 0, 1]}, {"log_loss", "ranking"}),
        (RARE, {"g": list("abb"), "x": [6, 4, 4], "y": [1, 0, 1]}, {"log_loss"}),
        (OPPOSED, {"g": list("ba"), "h": list("uv"), "y": [0, 1]}, set()),
        (OPPOSED, {"g": list("ba"), "h": list("vu"), "y": [0, 1]}, ALL),
    ],
)
def test_which_scores_are_withheld(training, rows, expected):
    assert withheld(judged(training, **rows)) == expected


def test_a_matrix_is_judged_at_its_own_threshold():
    scored = judged(TIE, x=[2, 3.001], y=[0, 1])
    assert not scored.calls_doubt([0, 0.5, 1]) and "0.9" in scored.calls_doubt([0.9])


def test_every_row_reaches_a_threshold_of_0_and_none_reaches_1():
    fit = judged(GAP, **GAP).fit
    assert [astuple(fit.confusion(cut)) for cut in (0, 1)] == [(0, 3, 0, 3), (3, 0, 3, 0)]


def test_the_search_is_bounded_and_says_so(monkeypatch):
    monkeypatch.setattr(separation_limit, "MAX_SEPARATION_WORK", 0)
    assert judged(GAP, **GAP).doubt == doubts.TOO_MANY


def test_no_score_without_convergence(monkeypatch):
    monkeypatch.setattr("oddsmith.stats.fisher_scoring.MOST_ITERATIONS", 2)
    scored = judged(RARE, **RARE)
    assert scored.doubt == measures_doubt(scored.fit) == doubts.NOT_CONVERGED


R_SCORES = """
    score <- function(case) {
      fit <- suppressWarnings(glm(y ~ x + g, binomial, as.data.frame(case$train)))
      p <- predict(fit, as.data.frame(case$test), type = "response"); y <- case$test$y
      list(
        calls = sapply(c(0, 0.001, 0.437, 0.999, 1), function(cut) sum(p >= cut)),
        mse = mean((p - y)^2),
        log_loss = -mean(log(ifelse(y == 1, p, 1 - p))),
        ranking = mean(sign(outer(round(p[y == 1], 12), round(p[y == 0], 12), "-")) + 1) / 2,
        deviance = deviance(fit)
      )
    }
    cases <- jsonlite::fromJSON("cases.json", simplifyDataFrame = FALSE)
    cat(jsonlite::toJSON(lapply(cases, score), digits = NA, auto_unbox = TRUE, na = "string"))
"""


def separated_fits():
    random = np.random.default_rng(0)
    for seed in range(150):
        x, g = random.normal(size=50).round(2), random.choice(list("abc"), 50, p=[0.1, 0.5, 0.4])
        y = (x * random.choice([1, 8]) + random.logistic(size=50) > 2 * (g == "a")).astype(int)
        split = {"test_share": 0.3, "seed": seed} if seed % 3 else {}
        table = pd.DataFrame({"x": x, "g": g, "y": y})
        try:
            fit = compare(table, outcome="y", positive=1, predictors=["x", "g"], **split).logistic
        except InputError:
            continue
        if fit.unsound:
            yield fit


@pytest.mark.r
def test_every_score_given_is_rs(run_r, tmp_path):
    fits, seen = list(separated_fits()), Counter()
    cases = [
        {
            "train": fit.sample.table.iloc[fit.sample.rows].to_dict("list"),
            "test": fit.sample.table.iloc[fit.sample.scored_rows].to_dict("list"),
        }
        for fit in fits
    ]
    (tmp_path / "cases.json").write_text(json.dumps(cases))
    for fit, in_r in zip(fits, json.loads(run_r(R_SCORES, tmp_path)), strict=True):
        scored = Predictions.of(fit)
        matrices = map(fit.confusion, (0, 0.001, 0.437, 0.999, 1))
        ours = {
            "calls": [matrix.tp + matrix.fp for matrix in matrices],
            "mse": scored.mse,
            "log_loss": log_loss(scored.actual, scored.predicted),
            "ranking": auc(scored.actual, scored.predicted),
        }
        for name in ALL - withheld(scored):
            assert ours[name] == approx(in_r[name], abs=1e-4), name
        assert not measures_doubt(fit)
        assert fit.summary.deviance == approx(in_r["deviance"], abs=1e-4)
        seen.update(withheld(scored))
    assert all(0 < seen[name] < len(fits) / 2 for name in ALL)


@pytest.mark.r
def test_no_score_where_r_overshoots_and_runs_away(run_r, tmp_path):
    rows = {
        "x": [-1.45, -0.15, 0.35, -0.24, 0.29, -1.26, 0.03, 1.49, -0.67, 0.05],
        "z": [0, 1, 0, 32, 2, 0, 0, 44, 1, 0],
        "h": list("uvuuuuuuuu"),
        "y": [0, 0, 1, 0, 1, 0, 0, 1, 0, 1],
    }
    pd.DataFrame(rows).to_csv(tmp_path / "rows.csv")
    code = 'cat(deviance(glm(y ~ x + z + h, binomial, read.csv("rows.csv"))))'
    # The rows are completely separated, so the best deviance is 0.
    assert float(run_r(code, tmp_path)) > 1
    assert judged(rows, **rows).doubt == doubts.NOT_CONVERGED
