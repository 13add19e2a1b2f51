"""Snippets that judge a model's predictions, on the test rows if there is a split."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from oddsmith.listings import results
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.plan import about_model
from oddsmith.listings.r_printing import r_scalar
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, column, comment, joined, lines, number
from oddsmith.stats.classification import BELOW_ONE, auc, brier, log_loss
from oddsmith.stats.doubts import PLACES, Predictions

# Rounding here makes equal the predictions that classification.ROUNDING takes as equal.
TIE_PLACES = 12


@about_model
def impossible_code(named: NamedModel) -> Snippet:
    fit = named.model.fit
    below, above = fit.impossible
    counts = {
        "below_0": (Code("sum(predicted < 0)", "(predicted < 0).sum()"), below),
        "above_1": (Code("sum(predicted > 1)", "(predicted > 1).sum()"), above),
        "rows": (Code("length(predicted)", "len(predicted)"), len(fit.predicted)),
    }
    return results.figures(predicted_lines(named, _edges(named)), counts)


@about_model
def confusion_code(named: NamedModel, threshold: float = 0.5) -> Snippet:
    matrix, cut = named.model.fit.confusion(threshold), number(threshold)
    r = lines(
        f"called <- ifelse(predicted >= {cut}, 1, 0)",
        "table(predicted = factor(called, levels = 0:1), actual = factor(actual, levels = 0:1))",
    )
    python = lines(
        f"called = (predicted >= {cut}).astype(int)",
        'counts = pd.crosstab(called, actual, rownames=["predicted"], colnames=["actual"])',
        "print(counts.reindex(index=[0, 1], columns=[0, 1], fill_value=0))",
    )
    cells = [[matrix.tn, matrix.fn], [matrix.fp, matrix.tp]]
    width = len(str(max(map(max, cells))))
    r_output = lines(
        "         actual",
        *(
            f"{label:>9} {left:>{width}} {right:>{width}}"
            for label, (left, right) in zip(("predicted", 0, 1), [[0, 1], *cells], strict=True)
        ),
    )
    shown = pd.DataFrame(cells).rename_axis(index="predicted", columns="actual")
    code = joined([predicted_lines(named, (threshold,)), actual_lines(named), Code(r, python)])
    shares = {
        "accuracy": "called == actual",
        "sensitivity": "called[actual == 1] == 1",
        "specificity": "called[actual == 0] == 0",
        "precision": "actual[called == 1] == 1",
    }
    rates = {
        name: (Code(f"mean({test})", f"({test}).mean()"), matrix.rate(name))
        for name, test in shares.items()
    }
    table = Snippet(*code, r_output, shown.to_string())
    snippet = results.followed_by(table, results.figures(Code("", ""), rates, 3))
    return if_calls_hold(named, [threshold], snippet)


@about_model
def mse_code(named: NamedModel) -> Snippet:
    scored = Predictions.of(named.model.fit)
    r, python = "mean((predicted - actual)^2)", "((predicted - actual) ** 2).mean()"
    if scored.fit.separation:
        r, python = f"round({r}, {PLACES})", f"round({python}, {PLACES})"
    show = Code(r, f'print(f"{{{python}:.7g}}")')
    code = joined(
        [comment("Mean squared error."), predicted_lines(named), actual_lines(named), show]
    )
    printed = Snippet(*code, r_scalar(scored.mse), f"{scored.mse:.7g}")
    return results.unless(scored.mse_doubt(), printed)


@about_model
def score_code(named: NamedModel) -> Snippet:
    fit, actual = named.model.fit, named.model.sample.actual
    ranks = Code(
        lines(
            f"ranks <- rank(round(predicted, {TIE_PLACES}))",
            "positives <- sum(actual == 1)",
            "pairs <- as.numeric(positives) * sum(actual == 0)",
        ),
        lines(
            f"ranks = predicted.round({TIE_PLACES}).rank()",
            "positives = (actual == 1).sum()",
            "pairs = positives * (actual == 0).sum()",
        ),
    )
    wins = " - positives * (positives + 1) / 2) / pairs"
    scores = {
        "auc": (
            Code(f"(sum(ranks[actual == 1]){wins}", f"(ranks[actual == 1].sum(){wins}"),
            auc(actual, fit.predicted),
        ),
        "brier": (
            Code("mean((predicted - actual)^2)", "((predicted - actual) ** 2).mean()"),
            brier(actual, fit.predicted),
        ),
        "log_loss": (
            Code(
                "-mean(log(ifelse(actual == 1, predicted, 1 - predicted)))",
                "-np.log(np.where(actual == 1, predicted, 1 - predicted)).mean()",
            ),
            log_loss(actual, fit.predicted),
        ),
    }
    pieces = [predicted_lines(named, _edges(named)), actual_lines(named), ranks]
    if any(fit.impossible):
        del scores["log_loss"]
        pieces.append(comment("Some predictions are below 0 or above 1, so there is no log loss."))
    scored = Predictions.of(fit)
    doubts = {
        "auc": scored.ranking_doubt(),
        "brier": scored.mse_doubt(),
        "log_loss": scored.log_loss_doubt(),
    }
    reasons = list(dict.fromkeys(filter(None, doubts.values())))
    if all(doubts.values()):
        return results.unless(" ".join(reasons), results.figures(joined(pieces), scores, PLACES))
    pieces += [Code(said, said) for said in map(results.remark, reasons)]
    sound = {name: score for name, score in scores.items() if not doubts[name]}
    return results.figures(joined(pieces), sound, PLACES)


def if_calls_hold(named: NamedModel, thresholds: Sequence[float], snippet: Snippet) -> Snippet:
    return results.unless(Predictions.of(named.model.fit).calls_doubt(thresholds), snippet)


def _edges(named: NamedModel) -> tuple[float, ...]:
    return (0, 1) if named.model.kind == "linear" else ()


def predicted_lines(named: NamedModel, cuts: tuple[float, ...] = ()) -> Code:
    """Predictions for the scored rows, rounded if any is within rounding error of a cut."""
    names = named.names
    rows = f", newdata = {names.test}" if named.model.spec.split else ""
    code = Code(
        f'predicted <- predict({names.model}{rows}, type = "response")',
        f"predicted = {names.model}.predict({names.design}({names.test}))",
    )
    fit, pieces = named.model.fit, [code]
    if any((np.abs(fit.predicted - cut) < 1e-10).any() for cut in cuts):
        rounding = Code(
            f"predicted <- round(predicted, {TIE_PLACES})",
            f"predicted = predicted.round({TIE_PLACES})",
        )
        pieces += [comment("Rounding error must not decide a tie."), rounding]
    if fit.separation and 1 in cuts:
        capping = Code(
            f"predicted <- pmin(predicted, {BELOW_ONE})",
            f"predicted = predicted.clip(upper={BELOW_ONE})",
        )
        pieces += [comment("Separated rows approach 1, but never reach it."), capping]
    return joined(pieces)


def actual_lines(named: NamedModel) -> Code:
    names = named.names
    complete = named.r_data == names.train
    r = column(names.test if complete else f"model.frame({names.model})", names.outcome).r
    return Code(f"actual <- {r}", f"actual = {column(names.test, names.outcome).python}")
