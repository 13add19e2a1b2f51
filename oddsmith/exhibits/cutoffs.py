"""Which rows a cutoff flags, and how many."""

from collections.abc import Sequence

import numpy as np

from oddsmith.datasets import Model
from oddsmith.errors import InputError
from oddsmith.exhibits.parts import Chart, Part, Stat, Stats, Table, Text
from oddsmith.exhibits.registry import exhibit
from oddsmith.exhibits.row_names import training_note
from oddsmith.exhibits.unscored import scorable
from oddsmith.figures.curves import share_dots
from oddsmith.figures.cutoffs import flagged_figure, matched_figure
from oddsmith.stats.classification import is_positive
from oddsmith.stats.curves import fitted_curve, observed_shares, positions
from oddsmith.stats.flagging import USUAL_CUTOFFS, flagged_share
from oddsmith.wording import counted, fixed, percent, plain

GRID = np.arange(201) / 200


def only_number(model: Model) -> str:
    """The name of the model's one predictor, which must be a number."""
    first, *others = model.sample.design.variables
    if others or first.levels or first.transform:
        raise InputError("This needs a model with one predictor: a number, not transformed.")
    return first.column


def _check_pair(models: Sequence[Model]) -> None:
    kinds = {model.kind for model in models}
    if len(kinds) < len(models) or len({(m.data.key, m.spec) for m in models}) != 1:
        raise InputError("This takes a linear model, a logistic one, or both on the same rows.")


@exhibit
def matched_cutoffs(models: Sequence[Model], at: float) -> list[Part]:
    """With one predictor: the cutoff at which each model divides the rows at this value."""
    _check_pair(models)
    if any(model.fit.unsound for model in models):
        raise InputError(models[0].fits.warning)
    along, sample = only_number(models[0]), models[0].sample
    curves = {str(m.kind): fitted_curve(m.fit, along, {}, [at]) for m in models}
    cutoffs = {str(m.kind): float(m.fit.predict({along: at})[0]) for m in models}
    stats = []
    for model in models:
        cutoff = cutoffs[model.kind]
        flagged = int(is_positive(model.fit.predicted, cutoff).sum())
        rows = counted(flagged, "test row" if sample.spec.split else "row")
        stats.append(Stat(f"{model.kind.capitalize()} cutoff", fixed(cutoff, 3), f"flags {rows}"))
    data = share_dots(observed_shares(positions(sample, along), sample.y))
    alt = f"Each model's predictions along {along}, cut where it is {plain(at)}."
    caption = f"Each grey dot is the share of a group of rows in which {sample.event}."
    drawn = matched_figure(curves, cutoffs, data, along, at)
    return [Chart(drawn, alt), Stats(stats), Text(caption, "caption"), *training_note(models)]


@exhibit
def flagged_shares(models: Sequence[Model], cutoffs: Sequence[float] = USUAL_CUTOFFS) -> list[Part]:
    """The share of the scored rows that each cutoff calls positive."""
    _check_pair(models)
    sample = models[0].sample
    models, warning = scorable(models, lambda p: p.calls_doubt([*cutoffs, *GRID]))
    if not models:
        return warning
    shares = {str(m.kind): flagged_share(m.fit.predicted, GRID) for m in models}
    marks = {
        str(m.kind): dict(zip(cutoffs, flagged_share(m.fit.predicted, cutoffs), strict=True))
        for m in models
    }
    rows = [[plain(cut), *(percent(marks[kind][cut]) for kind in marks)] for cut in cutoffs]
    headers = ["Cutoff", *(f"Flagged by the {kind} model" for kind in marks)]
    caption = (
        f"A row is flagged when its prediction is at or above the cutoff. {sample.event} in "
        f"{percent(sample.actual.mean())} of these {sample.scored}."
    )
    alt = "The share of rows flagged never rises as the cutoff goes from 0 to 1."
    return [
        *warning,
        Chart(flagged_figure(GRID, shares, marks), alt),
        Table(headers, rows, caption),
    ]
