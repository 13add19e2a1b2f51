"""How lopsided the outcome is, and what evening it out does to a model."""

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import percent, plain
from oddsmith.datasets import Model
from oddsmith.display import palette
from oddsmith.display.charts import axis, figure, line, share_dots
from oddsmith.display.parts import Chart, Part, Stat, Stats, Text
from oddsmith.display.row_names import training_note
from oddsmith.stats import balance
from oddsmith.stats.balance import shifted, shifted_mean
from oddsmith.stats.counts import how_many
from oddsmith.stats.curves import fitted_curve, positions, shares_along
from oddsmith.topics.coefficients import require_logistic
from oddsmith.topics.flagging import only_number
from oddsmith.topics.registry import exhibit, lesson_function


@exhibit
def class_balance(model: Model) -> list[Part]:
    """How many of the fitted rows are in each class."""
    sample = model.sample
    total, positives = sample.size, how_many(sample.y, sample.counts)
    rows = "training rows" if model.spec.split else "rows"
    stats = [
        Stat(sample.clause(level), f"{n:,}", f"{percent(n / total)} of the {rows}")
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
    traces = [
        share_dots(shares_along(everyone, along)),
        line(curve.x, curve.prediction, palette.LOGISTIC, "dot", name="As fitted"),
        line(curve.x, shifted(curve.prediction, shift), palette.LOGISTIC, name="Intercept moved"),
    ]
    average, actual = percent(shifted_mean(model.fit, everyone, shift)), percent(everyone.share)
    alt = f"With {plain(shift)} added to its intercept, the curve averages {average}, for {actual}."
    rows = "training rows" if original.spec.split else "rows"
    stats = [
        Stat("Average prediction", average, f"over all {everyone.size:,} {rows}"),
        Stat("Actual share", actual, f"where {everyone.event}"),
    ]
    return [
        Chart(figure(traces, axis(along), axis("Probability", range=[-0.03, 1], dtick=0.25)), alt),
        Stats(stats),
        Text("Each gray dot is the observed share in a group of the original rows.", "caption"),
        *training_note([model, original]),
    ]


@lesson_function
def intercept_correction(model: Model, original: Model) -> float:
    """What to add to an undersampled model's intercept, to suit the original model's rows."""
    return balance.intercept_correction(model.sample, original.sample)
