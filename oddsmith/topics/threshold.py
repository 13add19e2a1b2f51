"""The threshold panel: every number and name that it shows, at each of its 1001 positions."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_COST
from oddsmith.datasets import Model
from oddsmith.display import palette
from oddsmith.display.parts import Panel, Part
from oddsmith.display.unscored import warnings
from oddsmith.stats import classification
from oddsmith.stats.classification import RATE_CELLS, STEPS, Sweep
from oddsmith.stats.counts import Counts, how_many, pick, tally
from oddsmith.stats.doubts import Predictions, refuse
from oddsmith.stats.scores import auc, roc_points
from oddsmith.topics.registry import exhibit, lesson_function

# The rows that each rate is a share of, and what it means when there are none.
RATE_ROWS = {
    "accuracy": ("all rows", "there are no rows"),
    "sensitivity": ("actual {positive}", "no row is actually {positive}"),
    "specificity": ("actual {negative}", "no row is actually {negative}"),
    "precision": ("predicted {positive}", "no row is predicted {positive}"),
}
UNDEFINED = -1
TAIL_BARS = 5
# As a share of the axis.
TAIL_REACH = 0.1
# For a rare outcome, the axis ends at the first of these steps that holds nearly all predictions.
RARE = 0.15
NEARLY_ALL = 0.99
ZOOMS = (20, 40, 100, 200, 400)
ROC_POINTS = 240
NAME_LENGTH = 28
COST_DECIMALS = 6


@exhibit
def threshold_panel(
    models: Sequence[Model],
    threshold: float = 0.5,
    costs: Sequence[float] | None = None,
    show_cheapest: bool = True,
    show_baseline: bool = True,
) -> list[Part]:
    """The draggable threshold. `costs` are those of a false positive and a false negative."""
    sample = models[0].sample
    if any(not np.array_equal(model.sample.actual, sample.actual) for model in models):
        raise InputError("The models in one threshold panel must be scored on the same rows.")
    judged = [Predictions.of(model.fit) for model in models]
    call_doubts = [each.calls_doubt() for each in judged]
    scored = [each for each, doubt in zip(judged, call_doubts, strict=True) if not doubt]
    if not scored:
        return warnings(call_doubts)
    rank_doubts = {each.fit.kind: each.ranking_doubt() for each in scored}
    data = panel_data(
        sample.actual,
        {each.fit.kind: each.predicted for each in scored},
        counts=sample.scored_counts,
        negative=sample.negative,
        positive=sample.positive,
        outcome=sample.spec.outcome,
        scope=" ".join(filter(None, [sample.scope, *call_doubts, *rank_doubts.values()])),
        costs=(costs[0], costs[1]) if costs else None,
        show_cheapest=show_cheapest,
        show_baseline=show_baseline,
        unranked=[kind for kind, doubt in rank_doubts.items() if doubt],
    )
    return [Panel(data, threshold)]


def panel_data(
    actual: np.ndarray,
    predictions: Mapping[str, np.ndarray],
    *,
    counts: Counts = None,
    negative: str,
    positive: str,
    outcome: str = "",
    scope: str = "",
    costs: tuple[float, float] | None = None,
    show_cheapest: bool = True,
    show_baseline: bool = True,
    unranked: Collection[str] = (),
) -> dict[str, Any]:
    """What the panel draws, ready for JSON.

    `predictions` holds "linear", "logistic" or both. `scope` says which rows are scored.
    `costs` are those of one false positive and one false negative. The models named in
    `unranked` get no ROC curve or AUC.
    """
    actual = np.asarray(actual, dtype=bool)
    _check(actual, predictions, costs)
    quoted = {"negative": f"“{_shortened(negative)}”", "positive": f"“{_shortened(positive)}”"}
    chances = {name: np.asarray(predictions[name], dtype=float) for name in sorted(predictions)}
    sweeps = {name: classification.sweep(actual, chances[name], counts=counts) for name in chances}
    reach = max(map(_reach, sweeps.values()))
    models = []
    for name, swept in sweeps.items():
        model = _model(name, actual, chances[name], counts, swept)
        model |= _impossible(actual, chances[name], counts, reach / STEPS * TAIL_REACH)
        if name in unranked:
            model |= {"auc": "undefined", "roc": ""}
        models.append(model | {"cost": costs and _cost(swept, costs, show_cheapest)})
    matrix = swept.at(0)
    majority = quoted["positive" if matrix.prevalence > 0.5 else "negative"]
    subject = f"{_shortened(outcome)} = " if outcome else ""
    return {
        "text": {
            "negative": negative,
            "positive": positive,
            "negativeQuoted": quoted["negative"],
            "positiveQuoted": quoted["positive"],
            "rule": f"Predict {subject}{quoted['positive']} at this probability or above.",
            "scope": scope,
            "zoom": (reach < STEPS)
            * (
                f"Zoomed in for a rare outcome: the gray strip runs from {reach / STEPS} to 1, and "
                "the top and bottom have their own scales."
            ),
            "guess": f"Always guessing {majority}",
            "baseline": f"{_tenths(matrix.baseline) / 10:.1f}%" * show_baseline,
        },
        "colours": {
            **palette.MODEL_COLOUR,
            "positive": palette.POSITIVE,
            "negative": palette.NEGATIVE,
            "warning": palette.WARNING,
        },
        "reach": reach,
        "rows": {"negative": matrix.tn + matrix.fp, "positive": matrix.fn + matrix.tp},
        "metrics": _metrics(quoted, costs),
        "models": models,
    }


def _check(
    actual: np.ndarray, predictions: Mapping[str, np.ndarray], costs: tuple[float, float] | None
) -> None:
    if not predictions or not set(predictions) <= set(palette.MODEL_COLOUR):
        raise ValueError('The predictions must be named "linear" or "logistic".')
    if not len(actual):
        raise InputError("There are no rows to score.")
    if not all(np.isfinite(predicted).all() for predicted in predictions.values()):
        raise InputError("Some rows have no prediction, so they cannot be scored.")
    if not all(0 <= cost <= MAX_COST for cost in costs or ()):
        raise InputError(f"Each cost must be a number from 0 to {MAX_COST:,.0f}.")


def _shortened(name: str) -> str:
    """A name short enough for a sentence. Long names often differ only at their ends."""
    return name if len(name) <= NAME_LENGTH else f"{name[: NAME_LENGTH - 9]}…{name[-8:]}"


def _metrics(quoted: dict[str, str], costs: tuple[float, float] | None) -> list[dict[str, Any]]:
    metrics: list[dict[str, Any]] = []
    for name, (rows, reason) in RATE_ROWS.items():
        part, whole = RATE_CELLS[name]
        metrics.append(
            {
                "name": name,
                "label": name.capitalize(),
                "words": f"Share of {rows.format(**quoted)} it gets right",
                "reason": f"{name.capitalize()} is undefined: {reason.format(**quoted)}.",
                "part": list(part),
                "whole": list(whole),
            }
        )
    if costs:
        fp, fn = (f"{cost:,.{COST_DECIMALS}f}".rstrip("0").rstrip(".") for cost in costs)
        metrics.append(
            {
                "name": "cost",
                "label": "Total cost",
                "words": f"{fp} per false positive, {fn} per false negative",
                "part": ["fp", "fn"],
                "whole": [],
                "prices": {"fp": fp, "fn": fn},
            }
        )
    return metrics


def _model(
    name: str, actual: np.ndarray, predicted: np.ndarray, counts: Counts, swept: Sweep
) -> dict[str, Any]:
    area = auc(actual, predicted, counts)
    roc = np.column_stack(roc_points(actual, predicted, ROC_POINTS, counts))
    return {
        "name": name,
        "label": name.capitalize(),
        # The other two cells are what is left of each class.
        "series": {
            "tn": _packed(swept.tn),
            "fn": _packed(swept.fn),
            **{rate: _packed(_tenths(swept.rate(rate))) for rate in RATE_ROWS},
        },
        "auc": "undefined" if math.isnan(area) else f"{area:.3f}",
        "roc": " ".join(map(str, _tenths(roc).ravel().tolist())),
    }


def _reach(swept: Sweep) -> int:
    """The step at which the axis can end."""
    matrix, below = swept.at(0), swept.tn + swept.fn
    zooms = ZOOMS if 0 < matrix.prevalence < RARE else ()
    return next((step for step in zooms if below[step] >= NEARLY_ALL * matrix.total), STEPS)


def _impossible(
    actual: np.ndarray, predicted: np.ndarray, counts: Counts, least_reach: float
) -> dict[str, Any]:
    """Bars for the predictions beyond each end, counted outwards. The last reaches the furthest."""
    impossible = classification.is_impossible(predicted)
    tails, places = {}, 2 if least_reach >= TAIL_REACH else 3
    for side, beyond in (("below", -predicted), ("above", predicted - 1)):
        chosen = impossible & (beyond > 0)
        distance, positive, rows = beyond[chosen], actual[chosen], pick(counts, chosen)
        reach = distance.max(initial=least_reach)
        bar = np.minimum(distance / reach * TAIL_BARS, TAIL_BARS - 1).astype(int)
        tails[side] = {
            "end": f"−{reach:.{places}f}" if side == "below" else f"{1 + reach:.2f}",
            "stretch": float(reach / least_reach),
            "negative": tally(bar[~positive], pick(rows, ~positive), TAIL_BARS).tolist(),
            "positive": tally(bar[positive], pick(rows, positive), TAIL_BARS).tolist(),
        }
    return {"impossible": how_many(impossible, counts), **tails}


def _cost(swept: Sweep, costs: tuple[float, float], show_cheapest: bool) -> dict[str, Any]:
    """Total costs as multiples of the largest unit that both costs share, which packs small."""
    fp, fn = (round(cost * 10**COST_DECIMALS) for cost in costs)
    unit = math.gcd(fp, fn) or 1
    return {
        "units": _packed(swept.cost(fp // unit, fn // unit)),
        "unit": unit / 10**COST_DECIMALS,
        "decimals": len(f"{unit % 10**COST_DECIMALS:0{COST_DECIMALS}}".rstrip("0")),
        "cheapest": swept.cheapest_step(*costs) if show_cheapest else None,
    }


def _tenths(share: Any) -> np.ndarray:
    """Shares as whole tenths of a percent."""
    return np.where(np.isnan(share), UNDEFINED, np.rint(share * 1000)).astype(int)


def _packed(series: np.ndarray) -> str:
    """Whole numbers as their changes, with no change left blank: 5, 5, 7 is "5,,2"."""
    changes = np.diff(series, prepend=0).tolist()
    return ",".join([str(int(change)) if change else "" for change in changes])


@lesson_function
def cheapest_threshold(model: Model, fp_cost: float, fn_cost: float) -> float:
    """The threshold at which the errors cost least."""
    refuse(Predictions.of(model.fit).calls_doubt())
    actual, predicted, counts = model.sample.actual, model.fit.predicted, model.sample.scored_counts
    return classification.cheapest_threshold(actual, predicted, fp_cost, fn_cost, counts)
