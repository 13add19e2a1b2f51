"""Both fits at a glance: their curves, beside a short table of their coefficients."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain

from oddsmith.basics.wording import number, p_value
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, SideBySide, Table, Text
from oddsmith.stats.level_probabilities import levels_of
from oddsmith.stats.sample import Sample
from oddsmith.topics.curves import fit_curves


def usual_axis(sample: Sample) -> str:
    """A measurement, or else a category. A 0/1 number has nothing between its values."""
    variables = sample.design.variables
    amounts = (v for v in variables if not levels_of(sample, v.column))
    return next(chain(amounts, (v for v in variables if v.levels), variables)).column


def first_view(
    models: Sequence[Model], along: str, held: Mapping[str, float | str]
) -> tuple[Part, Text]:
    """The pictures and their caption. `models` is the linear, then the logistic."""
    curves, *captions = fit_curves(models, along, held)
    assert isinstance(curves, SideBySide)
    words = [caption.text for caption in captions if isinstance(caption, Text)]
    caption = "Simulated data. " * models[0].data.simulated + " ".join(words)
    return SideBySide([*curves.columns, [_digest(models)]]), Text(caption, "caption")


def _digest(models: Sequence[Model]) -> Table:
    linear, logistic = (model.fit.coefficients.to_numpy().tolist() for model in models)
    rows = [
        [name, _estimate(slope), _estimate(log_odds), "–" if math.isnan(p) else p_value(p)]
        for name, (slope, *_), (log_odds, _, _, p) in zip(
            models[0].sample.design.names, linear, logistic, strict=True
        )
    ]
    return Table(["Coefficient", "Linear", "Logistic", "Logistic p"], rows)


def _estimate(value: float) -> str:
    return "none" if math.isnan(value) else number(value)
