"""`oddsmith.compare` against R's lm and glm, and the other work that has a target."""

import shutil
import subprocess
from dataclasses import replace

import pandas as pd

import oddsmith
from benchmarks.grading import grade_class, hand_ins
from benchmarks.measuring import AIRLINE, NOT_PREDICTORS, median, milliseconds, print_table, spread
from oddsmith.datasets.catalog import bundled
from oddsmith.datasets.links import example
from oddsmith.stats.comparison import fit_both
from oddsmith.stats.r_random import shuffled_rows
from oddsmith.stats.repeated_splits import repeat_splits, usual_splits
from oddsmith.stats.splitting import Split
from oddsmith.topics import simulations

R_TIMING = """
arguments <- commandArgs(TRUE)
airline <- read.csv(arguments[1], stringsAsFactors = TRUE)
airline$y <- as.integer(airline$satisfaction == "satisfied")
airline[c("X", "id", "satisfaction")] <- NULL
airline <- do.call(rbind, rep(list(airline), as.integer(arguments[2])))
for (i in 0:as.integer(arguments[3])) {
  took <- system.time({ lm(y ~ ., airline); glm(y ~ ., binomial, airline) })[["elapsed"]]
  if (i) cat(1000 * took, "")
}
"""


def _in_r(copies: int, repeats: int) -> list[float]:
    if not shutil.which("Rscript"):
        print("R is not installed, so it is skipped.")
        return []
    command = ["Rscript", "-e", R_TIMING, str(AIRLINE), str(copies), str(repeats)]
    return list(map(float, subprocess.check_output(command, text=True).split()))


def _fitting(copies: int, repeats: int) -> list[str]:
    table = pd.concat([oddsmith.read_table(AIRLINE)] * copies, ignore_index=True)
    predictors = [name for name in table if name not in NOT_PREDICTORS]

    def fit() -> object:
        fits = oddsmith.compare(
            table, outcome="satisfaction", positive="satisfied", predictors=predictors
        )
        return fits.linear.coefficients, fits.logistic.coefficients

    ours, theirs = milliseconds(fit, repeats + 1)[1:], _in_r(copies, repeats)
    ratio = f"{median(theirs) / median(ours):.1f}×" if theirs else "–"
    return [f"{len(table):,} rows", spread(ours), spread(theirs), ratio]


def _splits(key: str, every_predictor: bool) -> list[float]:
    table, spec = bundled(key).table, example(key).spec
    if every_predictor:
        predictors = [name for name in table if name not in NOT_PREDICTORS]
        spec = replace(spec, predictors=tuple(predictors))
    fit = fit_both(table, spec).logistic

    def repeat() -> None:
        shuffled_rows.cache_clear()
        repeat_splits(fit, Split(), usual_splits(fit.sample), 0.5)

    return milliseconds(repeat, 5)


def run() -> None:
    rows = [_fitting(1, 20), _fitting(10, 5)]
    print_table("Both fits, 22 predictors, ms", ["", "Oddsmith", "R", "faster by"], rows)
    files = hand_ins(300)
    times = {
        "grade and regrade 300 hand-ins": milliseconds(lambda: grade_class(files), 5),
        "repeated splits, rats": _splits("rats", False),
        "repeated splits, airline with 22 predictors": _splits("airline", True),
    }
    for name in ("slope_simulation", "hidden_cause_simulation", "intervention_simulation"):
        uncached = getattr(simulations, name).__wrapped__
        for binary in (False, True):
            label = name.replace("_", " ") + ", binary" * binary
            times[label] = milliseconds(lambda: uncached(binary=binary), 5)  # noqa: B023
    print_table("Uncached, ms", ["", "Oddsmith"], [[k, spread(v)] for k, v in times.items()])
