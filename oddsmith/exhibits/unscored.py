"""A fit without sound estimates gets no score. Every exhibit of scores goes through here."""

from collections.abc import Sequence

from oddsmith.datasets import Model
from oddsmith.errors import InputError
from oddsmith.exhibits.parts import Part, Text

NO_SCORE = (
    "Some logistic estimates do not exist, so that model gets no score: it would depend on where "
    "the fitting stopped."
)


def scorable(models: Sequence[Model]) -> list[Model]:
    return [model for model in models if not model.fit.unsound]


def unscored_warning(models: Sequence[Model]) -> list[Part]:
    return [Text(NO_SCORE, "warning")] if len(scorable(models)) < len(models) else []


def require_scorable(model: Model) -> None:
    if not scorable([model]):
        raise InputError(NO_SCORE)
