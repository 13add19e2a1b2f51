"""Which rows a table or a chart rests on. Every one must own to a split, or to Firth's fit."""

from collections.abc import Sequence

from oddsmith.basics.wording import counted
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Text
from oddsmith.stats.firth import FIRTH_LABEL
from oddsmith.stats.sample import Sample


def training_note(models: Sequence[Model]) -> list[Part]:
    """For what is worked out from the rows fitted. Usually there is nothing to say."""
    return [*_split_note(models), *firth_note(models)]


def firth_note(models: Sequence[Model]) -> list[Part]:
    """For what shows the logistic fit, and has neither `training_note` nor the sample's scope."""
    return [Text(FIRTH_LABEL, "caption")] if any(model.fit.is_firth for model in models) else []


def _split_note(models: Sequence[Model]) -> list[Part]:
    if not any(model.spec.split for model in models):
        return []
    rows = {model.name: _fitted_rows(model.sample) for model in models}
    if len(set(rows.values())) == 1:
        return [Text(f"From {rows[models[0].name]}.", "caption")]
    return [Text(" ".join(f"{name} is from {text}." for name, text in rows.items()), "caption")]


def _fitted_rows(sample: Sample) -> str:
    if split := sample.spec.split:
        return f"the {counted(sample.size, 'training row')} (seed {split.seed})"
    return f"all {counted(sample.size, 'row')} that it can use"
