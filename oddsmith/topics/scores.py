"""How good the probabilities are: mean squared error, AUC, Brier score and log loss."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted, fixed, listed, number, percent, plain
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Stat, Stats, Table, Text, model_heading, side_by_side
from oddsmith.display.unscored import separation_note, warnings
from oddsmith.listings import results
from oddsmith.listings.judging import AUC, BRIER, LOG_LOSS
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.r_printing import r_scalar
from oddsmith.listings.scored_rows import actual_lines, edge_cuts, predicted_lines
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, column, comment, joined
from oddsmith.stats.classification import is_impossible
from oddsmith.stats.counts import Counts, how_many
from oddsmith.stats.doubts import PLACES, Predictions, refuse
from oddsmith.stats.sample import Sample
from oddsmith.stats.scores import auc as auc_of
from oddsmith.stats.scores import brier, log_loss
from oddsmith.topics.registry import exhibit, lesson_function, model_code

NO_SCORE = "no score"
ONE_CLASS = "AUC is undefined: the scored rows are all of one class."
SCORE_MEANINGS = {
    "AUC": "How often a positive row gets a higher prediction than a negative one, with a tie "
    "counting half. Higher is better, and 1 is perfect.",
    "Brier score": "The mean squared gap between the prediction and the outcome, as 0 or 1. "
    "Lower is better, and 0 is perfect.",
    "Log loss": "A penalty that climbs steeply for being sure and wrong. Lower is better, and 0 "
    "is perfect.",
}
DOUBTS: dict[str, Callable[[Predictions], str]] = {
    "confusion": Predictions.calls_doubt,
    "mse": Predictions.mse_doubt,
    "auc": Predictions.ranking_doubt,
}


@exhibit
def scores(models: Sequence[Model], threshold: float = 0.5) -> list[Part]:
    """Mean squared error and the number of right calls, on the scored rows."""
    columns: list[list[Part]] = []
    for model in models:
        scored, counts = Predictions.of(model.fit), model.fit.confusion(threshold)
        right = f"{counts.tn + counts.tp:,} of {counts.total:,}"
        stats = [
            Stat("Mean squared error", mse_text(scored), "lower is better"),
            Stat("Right calls", right, f"at a threshold of {plain(threshold)}"),
        ]
        doubts = [scored.mse_doubt(), scored.calls_doubt([threshold])]
        sound = [stat for stat, doubt in zip(stats, doubts, strict=True) if not doubt]
        shown = [Stats(sound)] if sound else []
        columns.append([model_heading(model.kind), *shown, *warnings(doubts)])
    scope = Text(models[0].sample.scope, "caption")
    return [*side_by_side(columns), scope, *separation_note(models)]


def mse_text(scored: Predictions) -> str:
    return fixed(scored.mse, PLACES) if scored.fit.separation else number(scored.mse)


def score_cells(scored: Predictions) -> tuple[list[str], list[str]]:
    """AUC, Brier score and log loss as text, and the reason for each that has no value."""
    doubts = [scored.ranking_doubt(), scored.mse_doubt(), scored.log_loss_doubt()]
    cells, reasons = _cells(
        f"The {scored.fit.kind} model", scored.actual, scored.predicted, scored.counts
    )
    if doubts[-1]:
        reasons = [reason for reason in reasons if reason == ONE_CLASS]
    shown = [NO_SCORE if doubt else cell for cell, doubt in zip(cells, doubts, strict=True)]
    return shown, [*filter(None, doubts), *reasons]


def _cells(
    model: str, actual: np.ndarray, predicted: np.ndarray, counts: Counts
) -> tuple[list[str], list[str]]:
    area, loss = auc_of(actual, predicted, counts), log_loss(actual, predicted, counts)
    reasons = []
    if math.isnan(area):
        reasons.append(ONE_CLASS)
    if math.isnan(loss):
        rows = counted(how_many(is_impossible(predicted), counts), "row")
        reasons.append(
            f"{model} has no log loss: that needs probabilities, and it predicts below 0 or "
            f"above 1 for {rows}."
        )
    elif math.isinf(loss):
        reasons.append(f"{model} has an infinite log loss: it was certain of a row, and wrong.")
    shown = "infinite" if math.isinf(loss) else fixed(loss, 4)
    return [fixed(area, 4), fixed(brier(actual, predicted, counts), 4), shown], reasons


def score_parts(judged: Sequence[Predictions], scope: str) -> list[Part]:
    """The table of scores on any rows, with a column for each model."""
    sample, actual = judged[0].fit.sample, judged[0].actual
    share, counts = sample.share, judged[0].counts
    scored = {each.fit.kind.capitalize(): score_cells(each) for each in judged}
    scored["No model"] = _cells("The no-model guess", actual, np.full(len(actual), share), counts)
    rows = list(zip(SCORE_MEANINGS, *(cells for cells, _ in scored.values()), strict=True))
    caption = (
        f"{scope} “No model” gives every row {percent(share)}, the share of the rows fitted in "
        f"which {sample.event}."
    )
    reasons = dict.fromkeys(reason for _, reasons in scored.values() for reason in reasons)
    return [Table(["Score", *scored], rows, caption), *(Text(text, "note") for text in reasons)]


def scope_with_caution(sample: Sample) -> str:
    flattery = " That tends to flatter a model: a test split is a fairer check."
    return sample.scope + flattery * (sample.spec.split is None)


@exhibit
def probability_scores(models: Sequence[Model]) -> list[Part]:
    """AUC, Brier score and log loss, beside what using no model would score."""
    sample = models[0].sample
    meanings = [Text(f"{name}: {words}", "caption") for name, words in SCORE_MEANINGS.items()]
    lead = Text("These judge the probabilities, so the threshold does not change them.")
    scores = score_parts(
        [Predictions.of(model.fit) for model in models], scope_with_caution(sample)
    )
    return [*side_by_side([scores, [lead, *meanings]]), *separation_note(models)]


@model_code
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


@model_code
def score_code(named: NamedModel) -> Snippet:
    fit, actual = named.model.fit, named.model.sample.actual
    counts = fit.sample.scored_counts
    scores = {
        "auc": (AUC, auc_of(actual, fit.predicted, counts)),
        "brier": (BRIER, brier(actual, fit.predicted, counts)),
        "log_loss": (LOG_LOSS, log_loss(actual, fit.predicted, counts)),
    }
    pieces = [predicted_lines(named, edge_cuts(named)), actual_lines(named)]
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


@model_code
def no_model_code(named: NamedModel) -> Snippet:
    """The scores of giving every row the same share, or of guessing the commoner class."""
    sample, names = named.model.sample, named.names
    fitted = Code(f"model.frame({names.model})[[1]]", column(names.train, names.outcome).python)
    guess = Code(f"predicted <- mean({fitted.r})", f"predicted = {fitted.python}.mean()")
    given = sample.actual, np.full(len(sample.actual), sample.share), sample.scored_counts
    commoner = Code("max(mean(actual), 1 - mean(actual))", "max(actual.mean(), 1 - actual.mean())")
    scores = {
        "accuracy": (commoner, max(sample.scored_share, 1 - sample.scored_share)),
        "brier": (BRIER, brier(*given)),
        "log_loss": (LOG_LOSS, log_loss(*given)),
    }
    return results.figures(
        joined([comment("With no model."), guess, actual_lines(named)]), scores, PLACES
    )


@lesson_function
def has_scores(model: Model, *names: str) -> bool:
    """Whether "confusion", "mse" and "auc", or just those named, have a value for this fit."""
    if not set(names) <= set(DOUBTS):
        raise InputError(f"The scores to ask about are {listed(DOUBTS)}.")
    return not any(DOUBTS[name](Predictions.of(model.fit)) for name in names or DOUBTS)


@lesson_function
def mse(model: Model) -> float:
    """The mean squared error on the scored rows."""
    scored = Predictions.of(model.fit)
    refuse(scored.mse_doubt())
    return scored.mse


@lesson_function
def auc(model: Model) -> float:
    """The area under the ROC curve on the scored rows."""
    refuse(Predictions.of(model.fit).ranking_doubt())
    return auc_of(model.sample.actual, model.fit.predicted, model.sample.scored_counts)
