"""How lopsided the outcome is, and what evening it out does to a model."""

from oddsmith.datasets import Model
from oddsmith.errors import InputError
from oddsmith.exhibits.coefficients import require_logistic
from oddsmith.exhibits.cutoffs import only_number
from oddsmith.exhibits.parts import Chart, Part, Stat, Stats, Text
from oddsmith.exhibits.registry import exhibit
from oddsmith.exhibits.row_names import training_note
from oddsmith.figures.balance import shifted_figure
from oddsmith.figures.curves import share_dots
from oddsmith.stats.balance import shifted, shifted_mean
from oddsmith.stats.curves import fitted_curve, observed_shares, positions
from oddsmith.wording import percent, plain


@exhibit
def class_balance(model: Model) -> list[Part]:
    """How many of the fitted rows are in each class."""
    sample = model.sample
    total, positives = len(sample.y), int(sample.y.sum())
    rows = "training rows" if model.spec.split else "rows"
    stats = [
        Stat(f"{model.spec.outcome} is {level}", f"{n:,}", f"{percent(n / total)} of the {rows}")
        for level, n in ((sample.negative, total - positives), (sample.positive, positives))
    ]
    return [Stats(stats)]


@exhibit
def shifted_intercept(model: Model, original: Model, shift: float = 0) -> list[Part]:
    """A resampled model's curve, with `shift` added to its intercept, over the original rows."""
    require_logistic(model)
    along, everyone = only_number(model), original.sample
    if (only_number(original), everyone.event) != (along, model.sample.event):
        raise InputError("The two models must have the same outcome and predictor.")
    x = positions(everyone, along)
    curve = fitted_curve(model.fit, along, {}, (x.min(), x.max()))
    data = share_dots(observed_shares(x, everyone.y))
    average, actual = percent(shifted_mean(model.fit, everyone, shift)), percent(everyone.y.mean())
    alt = f"With {plain(shift)} added to its intercept, the curve averages {average}, for {actual}."
    rows = "training rows" if original.spec.split else "rows"
    stats = [
        Stat("Average prediction", average, f"over all {len(x):,} {rows}"),
        Stat("Actual share", actual, f"where {everyone.event}"),
    ]
    return [
        Chart(shifted_figure(curve, shifted(curve.prediction, shift), data, along), alt),
        Stats(stats),
        Text("Each grey dot is the observed share in a group of the original rows.", "caption"),
        *training_note([model, original]),
    ]
