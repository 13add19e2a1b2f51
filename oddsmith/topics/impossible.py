"""Predictions below 0 or above 1."""

from collections.abc import Sequence

from oddsmith.basics.wording import percent
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Stat, Stats
from oddsmith.display.row_names import firth_note
from oddsmith.listings import results
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.scored_rows import edge_cuts, predicted_lines
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code
from oddsmith.topics.registry import exhibit, lesson_function, model_code


@exhibit
def impossible_share(models: Sequence[Model]) -> list[Part]:
    """How many of the scored rows get a prediction outside 0 to 1."""
    stats = []
    for model in models:
        (below, above), rows = model.fit.impossible, model.sample.scored_size
        note = f"{below:,} below 0 and {above:,} above 1, of {model.sample.scored}"
        share = percent((below + above) / rows)
        stats.append(Stat(f"Impossible {model.kind} predictions", share, note))
    return [Stats(stats), *firth_note(models)]


@model_code
def impossible_code(named: NamedModel) -> Snippet:
    fit = named.model.fit
    below, above = fit.impossible
    counts = {
        "below_0": (Code("sum(predicted < 0)", "(predicted < 0).sum()"), below),
        "above_1": (Code("sum(predicted > 1)", "(predicted > 1).sum()"), above),
        "rows": (Code("length(predicted)", "len(predicted)"), fit.sample.scored_size),
    }
    return results.figures(predicted_lines(named, edge_cuts(named)), counts)


@lesson_function
def impossible(model: Model) -> int:
    """How many scored rows get a prediction below 0 or above 1."""
    return sum(model.fit.impossible)


@lesson_function
def highest_prediction(model: Model) -> float:
    """The largest prediction among the scored rows."""
    return model.fit.predicted.max()
