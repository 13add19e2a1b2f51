"""Leaves out the models whose score is in doubt, and says why."""

from collections.abc import Callable, Iterable, Sequence

from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Text
from oddsmith.stats.doubts import Predictions

SEPARATED = (
    "The rows that the logistic model was fitted to are separated, so some of its estimates do not "
    "exist. A score is left out if it would depend on where the fitting stopped."
)


def warnings(doubts: Iterable[str]) -> list[Part]:
    return [Text(doubt, "warning") for doubt in dict.fromkeys(doubts) if doubt]


def scorable(
    models: Sequence[Model], doubt: Callable[[Predictions], str]
) -> tuple[list[Model], list[Part]]:
    """The models that are free of this doubt, and a warning for the others."""
    doubts = [doubt(Predictions.of(model.fit)) for model in models]
    sound = [model for model, found in zip(models, doubts, strict=True) if not found]
    return sound, warnings(doubts)


def separation_note(models: Sequence[Model]) -> list[Part]:
    """A perfect score must not pass for a good model."""
    scored = any(m.fit.separation and not Predictions.of(m.fit).doubt for m in models)
    return [Text(SEPARATED, "note")] if scored else []
