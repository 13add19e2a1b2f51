"""Which rows a table or a chart rests on. With a split, every one must say so."""

from collections.abc import Sequence

from oddsmith.basics.wording import counted
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Text
from oddsmith.stats.sample import Sample


def training_note(models: Sequence[Model]) -> list[Part]:
    """For what is worked out from the rows fitted. Without a split there is nothing to say."""
    if not any(model.spec.split for model in models):
        return []
    rows = {model.name: _fitted_rows(model.sample) for model in models}
    if len(set(rows.values())) == 1:
        return [Text(f"From {rows[models[0].name]}.", "caption")]
    return [Text(" ".join(f"{name} is from {text}." for name, text in rows.items()), "caption")]


def _fitted_rows(sample: Sample) -> str:
    if split := sample.spec.split:
        return f"the {counted(len(sample.rows), 'training row')} (seed {split.seed})"
    return f"all {counted(len(sample.rows), 'row')} that it can use"
